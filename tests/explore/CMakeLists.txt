find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(explore_tests ${sources})
target_link_libraries(explore_tests PRIVATE gyre_explore GTest::gtest_main)
