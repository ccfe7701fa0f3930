# libFuzzer needs clang, so each fuzzer is compiled apart from the rest of the build, with the sources that it tests.
find_program(CLANG_PROGRAM clang++-22 REQUIRED)
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-sysroot OUTPUT_VARIABLE sysroot OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-libgcc-file-name OUTPUT_VARIABLE libgcc)
cmake_path(GET libgcc PARENT_PATH gcc_folder)
cmake_path(GET CLANG_PROGRAM PARENT_PATH programs)
set(clang ${CLANG_PROGRAM} -std=c++20 -O1 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
  --sysroot=${sysroot} --gcc-install-dir=${gcc_folder})

add_custom_target(fuzzers)

function(add_fuzzer name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/)
  foreach(source ${CMAKE_CURRENT_SOURCE_DIR}/parsers/${name}.cc ${ARGN})
    list(LENGTH objects index)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}_${index}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
      COMMAND ${clang} -D_GLIBCXX_ASSERTIONS -I${PROJECT_SOURCE_DIR}/src -isystem ${programs}/../include
              -isystem ${NODE_INCLUDE} -MD -MF ${object}.d -c ${source} -o ${object})
    list(APPEND objects ${object})
  endforeach()
  set(fuzzer ${PROJECT_BINARY_DIR}/fuzz_${name})
  add_custom_command(OUTPUT ${fuzzer} DEPENDS ${objects} VERBATIM
    COMMAND ${clang} ${objects} -L${programs}/../lib -Wl,-rpath,${programs}/../lib -licuuc -o ${fuzzer})
  add_custom_target(${name}_fuzzer DEPENDS ${fuzzer})
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()

add_fuzzer(token explore/token.cc)
add_fuzzer(packets world/links/packet_stream.cc host/browser/tabs/packets.cc)
add_fuzzer(printed_text explore/text.cc trace/terminal.cc)
add_fuzzer(saved_text cli/saved_text.cc)
