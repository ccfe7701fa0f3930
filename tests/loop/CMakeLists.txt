find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(loop_tests ${sources})
target_link_libraries(loop_tests PRIVATE gyre::loop GTest::gmock GTest::gtest_main)
