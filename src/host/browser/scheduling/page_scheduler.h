#pragma once

#include "engine/binding.h"
#include "host/browser/network/network.h"
#include "loop/browser_loop.h"

namespace gyre::host {

// Joins a BrowserLoop to the glue that holds its callbacks.
class PageScheduler final : public loop::TaskRunner {
 public:
  PageScheduler(engine::Agent& agent, loop::BrowserLoop& loop, const Network& network);

  bool run_tasks() override;
  bool has_background_work() override;
  bool awaits_agents() override;

  static engine::NativeModule natives();

 private:
  engine::Agent& agent_;
  const Network& network_;
};

}  // namespace gyre::host
