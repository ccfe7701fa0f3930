#include "host/common/threads/threads.h"

#include <pthread.h>

#include <algorithm>
#include <bit>
#include <system_error>

#include "engine/probes.h"

namespace gyre::host {
namespace {

// For V8 and the natives, past the point at which a script overflows.
constexpr std::uintptr_t kStackReserve = 256 << 10U;
// A frame with probes in it is up to this much larger.
constexpr double kTracedFrameGrowth = 2.5;

}  // namespace

void use_stack(engine::Agent& agent, double bytes) {
  if (agent.optional_service<engine::Probes>() != nullptr) bytes *= kTracedFrameGrowth;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
  void* bottom = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  const auto here = std::bit_cast<std::uintptr_t>(__builtin_frame_address(0));
  const auto room = static_cast<double>(here - std::bit_cast<std::uintptr_t>(bottom) - kStackReserve);
  agent.isolate()->SetStackLimit(here - static_cast<std::uintptr_t>(std::min(bytes, room)));
}

Threads::Threads(engine::Agent& agent, Surroundings surroundings, PostOffice::Door door, BodyMaker make_body)
    : surroundings_(surroundings),
      make_body_(std::move(make_body)),
      own_family_(door.ring),
      family_(is_worker() ? surroundings.worker->family() : own_family_),
      post_office_(family_, is_worker(), surroundings.world.turns(), std::move(door)) {
  agent.provide(*this);
  agent.provide(post_office_);
  if (is_worker()) surroundings.worker->attach(agent);
}

Threads::~Threads() {
  if (is_worker()) surroundings_.worker->detach();
  for (const auto& [id, worker] : workers_) worker->stop();
}

std::optional<std::tuple<int, loop::Id>> Threads::take_lineage() {
  if (!is_worker()) return std::nullopt;
  return std::tuple(surroundings_.worker->id(), post_office_.add(surroundings_.worker->take_link()));
}

std::variant<loop::Id, std::string> Threads::start(int id, loop::Id link, std::optional<std::size_t> heap_limit,
                                                   engine::Value settings) {
  auto [watched, life] = PortLink::pair();
  try {
    workers_.emplace(id, std::make_unique<Worker>(surroundings_, family_, id, post_office_.remove(link),
                                                  std::move(life), make_body_(settings, heap_limit)));
  } catch (const std::system_error& error) {
    return error.what();
  }
  return post_office_.add(std::move(watched));
}

std::tuple<Worker::End, int, std::string> Threads::join(int id) {
  auto [end, exit_code, failure] = workers_.at(id)->join();
  workers_.erase(id);
  return {end, exit_code, std::move(failure)};
}

engine::NativeModule Threads::natives() {
  using engine::bind;
  static constexpr std::array kFunctions{
      bind<&Threads::take_lineage>("takeLineage"), bind<&Threads::take_thread_id>("takeThreadId"),
      bind<&Threads::start>("startWorker"),        bind<&Threads::stop>("stopWorker"),
      bind<&Threads::join>("joinWorker"),          bind<&use_stack>("useStack"),
  };
  return {"host/common/threads/threads", kFunctions};
}

}  // namespace gyre::host
