cmake_minimum_required(VERSION 3.25)
project(embedding LANGUAGES CXX)

# Uses an installed gyre if CMAKE_PREFIX_PATH leads to one, and otherwise the source tree in GYRE_SOURCE.
set(GYRE_SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/../.." CACHE PATH "A checkout of gyre")
include(FetchContent)
FetchContent_Declare(gyre SOURCE_DIR "${GYRE_SOURCE}" FIND_PACKAGE_ARGS 0.1)
FetchContent_MakeAvailable(gyre)

add_executable(embedding main.cc)
target_link_libraries(embedding PRIVATE gyre::loop)
