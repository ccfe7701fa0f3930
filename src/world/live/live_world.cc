#include "world/live/live_world.h"

#include <thread>

#include "world/http/curl_client.h"

namespace gyre::world {
namespace {

class LiveAgent final : public AgentThread {
 public:
  LiveAgent(std::shared_ptr<Files> files, std::string name, std::function<void(World&)> body)
      : world_(std::move(files)), thread_([this, name = std::move(name), body = std::move(body)] {
          uv_thread_setname(name.c_str());
          body(world_);
        }) {}

  // The engine's own termination ends Atomics.wait, and no other wait is long.
  void interrupt() override {}

 private:
  LiveWorld world_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<HttpClient> LiveWorld::make_http_client() { return make_curl_client(); }

std::unique_ptr<AgentThread> LiveWorld::start_agent(std::string name, std::function<void(World&)> body) {
  return std::make_unique<LiveAgent>(files_, std::move(name), std::move(body));
}

}  // namespace gyre::world
