#include "host/common/threads/worker.h"

namespace gyre::host {

Worker::Worker(Surroundings parent, Family& family, int id, std::shared_ptr<PortLink> to_parent,
               std::shared_ptr<PortLink> life, Body body)
    : family_(family), id_(id), to_parent_(std::move(to_parent)), life_(std::move(life)), work_(std::in_place, family) {
  const std::string name = "worker " + std::to_string(id);
  loop::Observer* observer = parent.observer != nullptr ? parent.observer->agent_started(name) : nullptr;
  thread_ = parent.world.start_agent(
      name, [this, chooser = parent.chooser, observer, body = std::move(body)](world::World& world) {
        run({.world = world, .chooser = chooser, .observer = observer, .worker = this}, body);
      });
}

void Worker::run(Surroundings surroundings, const Body& body) {
  try {
    body(surroundings, {.exit = [this](int code) { outcome_.exit_code = code; },
                        .stop_at_limit = [this](std::string_view) { outcome_.end = End::OutOfMemory; }});
  } catch (const std::exception& error) {
    outcome_ = {.end = End::Failed, .failure = error.what()};
  }
  to_parent_.reset();
  life_.reset();
  work_.reset();
}

void Worker::stop() {
  const std::scoped_lock lock(mutex_);
  is_stopped_ = true;
  if (agent_ != nullptr) agent_->halt();
  thread_->interrupt();
}

Worker::Outcome Worker::join() {
  thread_.reset();
  return outcome_;
}

void Worker::attach(engine::Agent& agent) {
  work_.reset();
  const std::scoped_lock lock(mutex_);
  agent_ = &agent;
  if (is_stopped_) agent.halt();
}

void Worker::detach() {
  work_.emplace(family_);
  const std::scoped_lock lock(mutex_);
  agent_ = nullptr;
}

}  // namespace gyre::host
