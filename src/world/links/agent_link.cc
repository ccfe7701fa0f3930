#include "world/links/agent_link.h"

#include <mutex>
#include <optional>
#include <utility>

namespace gyre::world {
namespace {

// One direction. The sender calls the listener, whose call of `Reactor::wake` is then part of the schedule.
class Pipe {
 public:
  void listen(Link::Listener listener) {
    const std::scoped_lock lock(mutex_);
    listener_ = std::move(listener);
    for (Packet& packet : std::exchange(early_, {})) listener_.received(std::move(packet));
    if (cause_) listener_.closed(*cause_);
  }

  void send(Packet packet) {
    const std::scoped_lock lock(mutex_);
    if (cause_) return;
    listener_.received ? listener_.received(std::move(packet)) : early_.push_back(std::move(packet));
  }

  void close(const std::string& cause) {
    const std::scoped_lock lock(mutex_);
    if (cause_) return;
    cause_ = cause;
    if (listener_.closed) listener_.closed(cause);
  }

 private:
  std::mutex mutex_;
  Link::Listener listener_;
  std::vector<Packet> early_;
  std::optional<std::string> cause_;
};

class End : public Link {
 public:
  End(Pipe& incoming, Pipe& outgoing) : incoming_(incoming), outgoing_(outgoing) {}

  void listen(Listener listener) override { incoming_.listen(std::move(listener)); }
  void send(Packet packet) override { outgoing_.send(std::move(packet)); }

 private:
  Pipe& incoming_;
  Pipe& outgoing_;
};

struct Pipes {
  Pipe to_parent;
  Pipe to_child;
};

class ParentEnd final : private Pipes, public End {
 public:
  ParentEnd(World& world, const std::string& name, AgentBody body)
      : End(to_parent, to_child),
        agent_(world.start_agent(name, [this, body = std::move(body)](World& own) { run(own, body); })) {}

  ~ParentEnd() override {
    to_child.close("has ended");
    agent_->interrupt();
  }

 private:
  void run(World& world, const AgentBody& body) {
    End parent(to_child, to_parent);
    try {
      body(world, parent);
      to_parent.close("has ended");
    } catch (const std::exception& error) {
      to_parent.close(std::string("has failed: ") + error.what());
    }
  }

  std::unique_ptr<AgentThread> agent_;
};

}  // namespace

std::unique_ptr<Link> launch_agent(World& world, const std::string& name, AgentBody body) {
  // What processes say to each other is not in the tasks that a Chooser hears of.
  if (world.chooser() != nullptr) world.chooser()->note({loop::Timing::Kind::Untold});
  return std::make_unique<ParentEnd>(world, name, std::move(body));
}

}  // namespace gyre::world
