// Facts about this process, and its end.

#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include <array>
#include <climits>

#include "host/common/conclusion.h"
#include "host/node/natives.h"
#include "world/entropy.h"

namespace gyre::host {
namespace {

using engine::bind;

std::tuple<int, int, std::string> identity() {
  std::array<char, PATH_MAX> path{};
  std::size_t size = path.size();
  if (uv_exepath(path.data(), &size) != 0) size = 0;
  return {world::process_id(), world::parent_process_id(), std::string(path.data(), size)};
}

std::tuple<unsigned, unsigned, unsigned, unsigned, std::vector<gid_t>> credentials() {
  std::vector<gid_t> groups(std::max(getgroups(0, nullptr), 0));
  groups.resize(std::max(getgroups(static_cast<int>(groups.size()), groups.data()), 0));
  return {getuid(), geteuid(), getgid(), getegid(), groups};
}

std::vector<double> resource_usage(bool thread_only) {
  uv_rusage_t usage{};
  (thread_only ? uv_getrusage_thread : uv_getrusage)(&usage);
  const auto microseconds = [](uv_timeval_t time) {
    return static_cast<std::uint64_t>((time.tv_sec * 1'000'000) + time.tv_usec);
  };
  const std::array fields{microseconds(usage.ru_utime),
                          microseconds(usage.ru_stime),
                          usage.ru_maxrss,
                          usage.ru_ixrss,
                          usage.ru_idrss,
                          usage.ru_isrss,
                          usage.ru_minflt,
                          usage.ru_majflt,
                          usage.ru_nswap,
                          usage.ru_inblock,
                          usage.ru_oublock,
                          usage.ru_msgsnd,
                          usage.ru_msgrcv,
                          usage.ru_nsignals,
                          usage.ru_nvcsw,
                          usage.ru_nivcsw};
  return {fields.begin(), fields.end()};
}

std::vector<std::size_t> memory_usage(engine::Agent& agent) {
  std::size_t resident = 0;
  uv_resident_set_memory(&resident);
  v8::HeapStatistics heap;
  agent.isolate()->GetHeapStatistics(&heap);
  // V8 counts nothing but array buffers as external here.
  return {resident,
          heap.total_heap_size(),
          heap.used_heap_size(),
          heap.external_memory(),
          heap.external_memory(),
          heap.heap_size_limit()};
}

std::tuple<std::uint64_t, std::uint64_t> memory_limits() {
  return {uv_get_constrained_memory(), uv_get_available_memory()};
}

int send_signal(int process, int signal) { return world::send_signal(process, signal); }

std::uint32_t swap_umask(mode_t mask) { return umask(mask); }

constexpr std::array kFunctions{
    bind<&Conclusion::exit>("exit"),        bind<&identity>("identity"),        bind<&credentials>("credentials"),
    bind<&resource_usage>("resourceUsage"), bind<&memory_usage>("memoryUsage"), bind<&memory_limits>("memoryLimits"),
    bind<&send_signal>("sendSignal"),       bind<&swap_umask>("swapUmask"),
};

}  // namespace

engine::NativeModule process_natives() { return {"host/node/process/process", kFunctions}; }

}  // namespace gyre::host
