#include "host/common/conclusion.h"

#include "engine/source_location.h"

namespace gyre::host {

Conclusion::Conclusion(engine::Agent& agent, world::World& world, const Ending& ending)
    : agent_(agent), turns_(world.turns()), ending_(ending) {
  agent.provide(*this);
  if (turns_ == nullptr) return;
  turns_->supervise({
      .locate = [&agent] { return engine::running_line(agent.isolate()); },
      .break_in = [&agent](std::function<void()> call) { agent.break_in(std::move(call)); },
      .stop =
          [&agent, &ending](std::string_view cause) {
            ending.stop_at_limit(cause);
            agent.halt();
          },
  });
}

Conclusion::~Conclusion() {
  if (turns_ != nullptr) turns_->supervise({});
}

void Conclusion::exit(int code) {
  if (!agent_.is_halted()) ending_.exit(code);
  agent_.halt();
  agent_.unwind_if_halted();
}

}  // namespace gyre::host
