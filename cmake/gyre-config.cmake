# find_package(gyre) gives the target gyre::loop, which is built from source along with the project that asks for it.

if(TARGET gyre::loop)
  return()
endif()

get_filename_component(gyre_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
file(GLOB gyre_LOOP_SOURCES "${gyre_PREFIX}/share/gyre/loop/*.cc")
add_library(gyre_loop STATIC EXCLUDE_FROM_ALL ${gyre_LOOP_SOURCES})
target_compile_features(gyre_loop PUBLIC cxx_std_20)
target_include_directories(gyre_loop SYSTEM PUBLIC "${gyre_PREFIX}/include/gyre")

# Unlike an alias, an imported target may be named in what that project exports.
add_library(gyre::loop INTERFACE IMPORTED GLOBAL)
target_link_libraries(gyre::loop INTERFACE gyre_loop)
