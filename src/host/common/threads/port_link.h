#pragma once

#include <array>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "engine/structured_clone.h"
#include "loop/task.h"

namespace gyre::host {

class PortLink;

// What V8 has serialized, or else the bytes of plain_wire.js.
struct Cargo {
  engine::Serialized value;
  // Describes the host's objects in the value, if it has any.
  std::shared_ptr<const Cargo> objects;
  std::vector<std::shared_ptr<PortLink>> ports;
  std::string plain;
};

// A message on its way to another thread: a cargo, or else a few plain bytes. It fills one line of the cache.
struct Parcel {
  std::shared_ptr<const Cargo> cargo;
  std::array<char, 48> plain{};
};

// One end of a channel between threads. One thread uses it at a time, and it keeps its parcels when it moves to
// another. Destroying it hangs up.
class PortLink {
 public:
  // Is told, on the sender's thread, that a link has news. It is not told again until `take_news`.
  class Listener {
   public:
    Listener() = default;
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    virtual ~Listener() = default;
    virtual void has_news(loop::Id link) = 0;
  };

  // The parcels for one end. Any thread may add to it.
  class Queue {
   public:
    void add(Parcel parcel);
    void hang_up();

   private:
    friend class PortLink;
    void tell_listener();

    std::mutex mutex_;
    std::vector<Parcel> parcels_;
    Listener* listener_ = nullptr;
    loop::Id link_ = 0;
    bool has_told_ = false;
    bool is_hung_up_ = false;
    bool is_abandoned_ = false;
  };

  struct News {
    std::size_t parcels = 0;
    bool is_hung_up = false;
  };

  // It has no other end, and gets only what is added to its queue.
  PortLink() = default;
  PortLink(const PortLink&) = delete;
  PortLink& operator=(const PortLink&) = delete;
  ~PortLink();

  static std::pair<std::shared_ptr<PortLink>, std::shared_ptr<PortLink>> pair();

  void send(Parcel parcel) const { outgoing_->add(std::move(parcel)); }
  [[nodiscard]] const std::shared_ptr<Queue>& queue() const { return incoming_; }

  // A new listener hears of all parcels that are still there. Null ends the listening.
  void listen(Listener* listener, loop::Id link);
  News take_news();
  [[nodiscard]] bool has_parcel() const { return counted_ > 0; }
  // One of those that `take_news` has counted.
  Parcel take();
  [[nodiscard]] const Parcel& next() const { return arrived_.front(); }
  void put_first(Parcel parcel) { arrived_.push_front(std::move(parcel)); }

 private:
  std::shared_ptr<Queue> incoming_ = std::make_shared<Queue>();
  std::shared_ptr<Queue> outgoing_;
  std::vector<Parcel> batch_;
  std::deque<Parcel> arrived_;
  std::size_t counted_ = 0;
};

}  // namespace gyre::host
