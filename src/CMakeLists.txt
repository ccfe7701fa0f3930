# Node, libuv and ICU all come from the prefix in CMAKE_PREFIX_PATH.
find_program(NODE_PROGRAM node REQUIRED)
find_path(NODE_INCLUDE v8.h PATH_SUFFIXES node REQUIRED)
find_library(NODE_LIBRARY libnode.so.147 REQUIRED)
find_library(UV_LIBRARY uv REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cc)
  add_library(gyre_${name} STATIC ${sources})
  target_link_libraries(gyre_${name} PUBLIC ${ARGN})
endfunction()

add_layer(world gyre::loop ${UV_LIBRARY})
add_layer(explore gyre::loop)
target_link_libraries(gyre_explore PRIVATE nlohmann_json::nlohmann_json)
add_layer(engine gyre::loop ${NODE_LIBRARY} crypto)
target_include_directories(gyre_engine SYSTEM PUBLIC ${NODE_INCLUDE})
# V8 has no type information for the classes that gyre derives from.
target_compile_options(gyre_engine PRIVATE -fno-rtti)
# libnode has loaded these already, so they add nothing to start-up.
add_layer(host gyre_engine gyre_world ICU::uc z brotlienc brotlidec zstd ssl crypto)
add_layer(trace gyre_engine nlohmann_json::nlohmann_json ICU::uc)

set(library ${PROJECT_BINARY_DIR}/library.bin)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *.js ../tools/*.js)
add_custom_command(OUTPUT ${library}
  COMMAND ${CMAKE_COMMAND} -E env --unset=NODE_OPTIONS
          ${NODE_PROGRAM} --expose-internals --no-warnings ${PROJECT_SOURCE_DIR}/tools/pack_library.js ${library}
  DEPENDS ${scripts} ../package-lock.json
  COMMENT "Packing the JavaScript library" VERBATIM)

set(image ${PROJECT_BINARY_DIR}/image.bin)
add_executable(build_image ../tools/build_image.cc)
target_link_libraries(build_image PRIVATE gyre_host)
add_custom_command(OUTPUT ${image} COMMAND build_image ${library} ${PROJECT_SOURCE_DIR}/tools ${image}
  DEPENDS build_image ${library} ../tools/rehearsal.html
  COMMENT "Building the start-up snapshot" VERBATIM)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cc)
add_executable(gyre ${commands})
target_link_libraries(gyre PRIVATE gyre_host gyre_explore gyre_trace CLI11::CLI11)
target_compile_definitions(gyre PRIVATE GYRE_VERSION="${PROJECT_VERSION}" GYRE_IMAGE="${image}")
set_source_files_properties(cli/image.cc PROPERTIES OBJECT_DEPENDS ${image})
# Link-time optimization cannot see the labels that this file defines in assembly.
set_source_files_properties(cli/image.cc PROPERTIES COMPILE_OPTIONS -fno-lto)

set(viewer ${PROJECT_BINARY_DIR}/viewer)
file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS ../viewer/* ../examples/*)
add_custom_command(OUTPUT ${viewer}/viewer.html ${viewer}/serve.js
  COMMAND ${CMAKE_COMMAND} -E env --unset=NODE_OPTIONS ${NODE_PROGRAM} ${PROJECT_SOURCE_DIR}/viewer/build/bundle.ts ${viewer}
  DEPENDS ${viewer_sources} ../package-lock.json
  COMMENT "Bundling the viewer and the playground" VERBATIM)
set_source_files_properties(cli/viewer_files.cc PROPERTIES COMPILE_DEFINITIONS GYRE_VIEWER="${viewer}"
  OBJECT_DEPENDS "${viewer}/viewer.html;${viewer}/serve.js" COMPILE_OPTIONS -fno-lto)
