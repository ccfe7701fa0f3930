#pragma once

#include "engine/agent.h"
#include "engine/binding.h"
#include "host/common/program.h"

namespace gyre::host {

// Ends an agent's run when the program says so, or when the world finds it stuck.
class Conclusion {
 public:
  Conclusion(engine::Agent& agent, world::World& world, const Ending& ending);
  Conclusion(const Conclusion&) = delete;
  Conclusion& operator=(const Conclusion&) = delete;
  ~Conclusion();

  // For natives. No further line of JavaScript runs.
  void exit(int code);

 private:
  engine::Agent& agent_;
  world::Turns* turns_;
  const Ending& ending_;
};

}  // namespace gyre::host
