#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/agent.h"
#include "engine/binding.h"
#include "engine/platform.h"
#include "loop/node_loop.h"
#include "world/world.h"

namespace gyre::host {

// Joins a NodeLoop to the glue in this folder, which holds the callbacks.
class Scheduler final : public loop::TaskRunner {
 public:
  Scheduler(engine::Agent& agent, loop::NodeLoop& loop, world::World& world, engine::EngineTasks& engine_tasks);

  bool run_tasks() override;
  bool has_background_work() override { return agent_.isolate()->HasPendingBackgroundTasks(); }

  // Runs `work` in the pool. When the request's task runs, `takeResult` gives the glue what it returned.
  template <typename Work>
  loop::Id start_request(Work work) {
    const auto result = std::make_shared<std::optional<std::invoke_result_t<Work>>>();
    const loop::Id request = await_result(result);
    world_.run_in_pool(request, [result, work = std::move(work)] { *result = work(); });
    return request;
  }

  // For a request whose work is started in another way.
  template <typename Result>
  loop::Id await_result(const std::shared_ptr<std::optional<Result>>& result) {
    const loop::Id request = loop_.start_request();
    if (request >= results_.size()) results_.resize(request + 1);
    results_[request] = [result](v8::Isolate* isolate) { return engine::to_script(isolate, std::move(**result)); };
    return request;
  }

  [[nodiscard]] world::FilePool* file_pool() const { return world_.file_pool(); }

  static engine::NativeModule natives();

 private:
  loop::Id connect(engine::HeldBytes drain_flags);
  std::int32_t next_task();
  engine::Value take_result(loop::Id request);

  engine::Agent& agent_;
  loop::NodeLoop& loop_;
  world::World& world_;
  engine::EngineTasks& engine_tasks_;
  v8::Global<v8::Function> pump_;
  // Whether ticks wait, and whether rejections do. The glue writes them.
  engine::HeldBytes drain_flags_;
  std::vector<std::function<engine::Value(v8::Isolate*)>> results_;
};

}  // namespace gyre::host
