#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "engine/binding.h"
#include "host/browser/browser_host.h"
#include "host/browser/tabs/mailbox.h"
#include "host/browser/tabs/packets.h"
#include "loop/browser_loop.h"

namespace gyre::host {

// A renderer process's side of the browser process. Its tabs share one isolate and one loop.
class Renderer {
 public:
  // Returns when the tabs have ended.
  static void run(Page page, engine::Library& library, Surroundings surroundings, world::Link& browser);

  explicit Renderer(world::Link& browser) : browser_(browser) {}

  // Any thread may call these. The client's events wake `reactor`, which belongs to its thread.
  void print(int descriptor, std::string text);
  std::unique_ptr<world::HttpClient> make_http_client(loop::Reactor& reactor);

  // Returns the id of the source at which the browser process's packets arrive.
  loop::Id attach(loop::BrowserLoop& loop, loop::Reactor& reactor);
  // For a loop that has nothing left to do. Returns false when the tabs are to end.
  bool report_idle();

  static engine::NativeModule natives();

 private:
  class Client;
  using Tab = std::tuple<int, std::string, std::string, bool, engine::OwnedBytes>;
  using Mail = std::tuple<std::string, std::vector<engine::OwnedBytes>>;

  void receive(world::Packet packet);
  void stop();
  void watch(engine::Agent* agent);
  std::optional<world::Packet> await_order(loop::Reactor& reactor);

  std::vector<Tab> take_tabs();
  std::vector<Mail> take_relayed();
  void relay(std::vector<std::string> fields) { browser_.send(say(Say::Relay, 0, std::move(fields))); }
  void report_load() { browser_.send(say(Say::Loaded)); }
  [[nodiscard]] bool have_all_loaded() const { return have_all_loaded_; }

  world::Link& browser_;
  // Configure and Open come before there is a loop.
  Mailbox<world::Packet> orders_;
  Mailbox<world::Packet> mail_;
  std::vector<std::string> tabs_;
  std::uint64_t taken_ = 0;
  std::optional<std::uint64_t> idle_after_;
  bool have_all_loaded_ = false;
  bool is_finished_ = false;

  // Guards what follows.
  std::mutex mutex_;
  engine::Agent* agent_ = nullptr;
  bool is_stopped_ = false;
  std::map<std::uint32_t, Mailbox<world::HttpEvent>*> clients_;
  std::uint32_t last_client_ = 0;
};

}  // namespace gyre::host
