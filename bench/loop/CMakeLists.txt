find_package(benchmark REQUIRED)

add_executable(loop_bench seams.cc)
target_link_libraries(loop_bench PRIVATE gyre::loop benchmark::benchmark_main)
