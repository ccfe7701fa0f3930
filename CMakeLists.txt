cmake_minimum_required(VERSION 3.25)
project(gyre VERSION 0.1.0 LANGUAGES CXX)

option(GYRE_BUILD_PROGRAM "Build the gyre program, which needs V8, and not only gyre::loop" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install_loop.cmake)
endif()
if(NOT GYRE_BUILD_PROGRAM)
  add_subdirectory(src/loop)
  return()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-maybe-uninitialized)

# A task passes through the glue, the host and the loop, and should not pay for a call at each border.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)

add_subdirectory(src/loop)
add_subdirectory(src)
include(cmake/install_program.cmake)
add_subdirectory(tests/loop EXCLUDE_FROM_ALL)
add_subdirectory(tests/fuzz EXCLUDE_FROM_ALL)
add_subdirectory(tests/explore EXCLUDE_FROM_ALL)
add_subdirectory(bench/loop EXCLUDE_FROM_ALL)
