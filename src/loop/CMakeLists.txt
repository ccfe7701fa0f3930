add_library(gyre_loop STATIC
  browser_loop.cc frame_clock.cc task_queues.cc
  clock.cc handles.cc immediates.cc node_loop.cc node_ports.cc node_timers.cc timer_lists.cc virtual_reactor.cc)
add_library(gyre::loop ALIAS gyre_loop)
target_compile_features(gyre_loop PUBLIC cxx_std_20)
target_include_directories(gyre_loop PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
