#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/binding.h"
#include "host/common/threads/family.h"
#include "loop/slots.h"
#include "world/agents.h"

namespace gyre::host {

// The links that one agent holds, and the parcels that it is packing. The glue names both by ids.
class PostOffice final : private PortLink::Listener {
 public:
  // How the post office reaches the agent's loop.
  struct Door {
    // Has the loop call `collect`. It is called on any thread.
    std::function<void()> ring;
    std::function<void(loop::Id port, PortLink::News news)> deliver;
  };

  // A worker's post office counts as the family's work until `rest`, and again from its next news.
  PostOffice(Family& family, bool is_of_worker, world::Turns* turns, Door door);
  ~PostOffice() override;

  void collect() {
    if (has_mail_.load(std::memory_order_relaxed)) deliver_news();
  }
  // Something other than a parcel has come for the agent. Any thread may call this.
  void rouse() { has_news(loop::kNoId); }
  // The agent has nothing left to do.
  void rest();

  loop::Id add(std::shared_ptr<PortLink> link) { return links_.add({std::move(link)}); }
  std::shared_ptr<PortLink> remove(loop::Id link);

  static engine::NativeModule natives();

 private:
  using Function = v8::Local<v8::Function>;

  struct Held {
    std::shared_ptr<PortLink> link;
    // The loop's, while it listens.
    loop::Id port = loop::kNoId;
  };

  void has_news(loop::Id link) override;
  void deliver_news();
  void poll();

  std::tuple<loop::Id, loop::Id> create_links();
  void close(loop::Id link) { remove(link); }
  void listen(loop::Id link, std::optional<loop::Id> port);
  bool has_parcel(loop::Id link) { return links_[link].link->has_parcel(); }
  loop::Id join(const std::string& name) { return add(family_.join(name)); }

  loop::Id pack(engine::Agent& agent, engine::Value value, engine::Value transfers, engine::Value host_brand,
                Function refuse, Function describe);
  loop::Id pack_plain(std::size_t size);
  engine::Value plain_buffer(engine::Agent& agent);
  bool take_plain(loop::Id link);
  Parcel take_packed(loop::Id parcel);
  void send(loop::Id link, loop::Id parcel);
  void drop(loop::Id parcel) { take_packed(parcel); }
  void put_first(loop::Id link, loop::Id parcel) { links_[link].link->put_first(take_packed(parcel)); }
  void broadcast(std::optional<loop::Id> sender, const std::string& name, loop::Id parcel);
  engine::Value unpack(engine::Agent& agent, loop::Id link, Function revive);
  void collect_at_once(loop::Id link) { links_[link].link->take_news(); }
  engine::Value read(engine::Agent& agent, const Cargo& cargo, Function revive);

  Family& family_;
  bool is_of_worker_;
  world::Turns* turns_;
  Door door_;
  loop::Slots<Held> links_;
  loop::Slots<Parcel> packed_;
  std::vector<loop::Id> collected_;
  std::unique_ptr<std::array<char, 4096>> plain_ = std::make_unique<std::array<char, 4096>>();

  std::atomic<bool> has_mail_ = false;
  // Guards what follows.
  std::mutex mutex_;
  std::vector<loop::Id> with_news_;
  std::optional<Family::Work> work_;
};

}  // namespace gyre::host
