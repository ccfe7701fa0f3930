#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "host/common/threads/port_link.h"

namespace gyre::host {

// What a program's first thread shares with all its workers. Any of them may call.
class Family {
 public:
  // Some worker may still do something, for as long as one of these lives.
  class Work {
   public:
    explicit Work(Family& family) : family_(family) { ++family_.work_; }
    Work(const Work&) = delete;
    Work& operator=(const Work&) = delete;
    ~Work() {
      if (--family_.work_ == 0) family_.on_rest_();
    }

   private:
    Family& family_;
  };

  explicit Family(std::function<void()> on_rest) : on_rest_(std::move(on_rest)) {}

  int take_thread_id() { return ++last_thread_id_; }
  [[nodiscard]] bool has_work() const { return work_ > 0; }

  // The result gets what others broadcast under that name, until it is destroyed.
  std::shared_ptr<PortLink> join(const std::string& name);
  // To all members but the sender, if any, in the order that they joined. The parcel has no ports and no transferred
  // buffers.
  void broadcast(const std::string& name, const PortLink* sender, const Parcel& parcel);

 private:
  std::function<void()> on_rest_;
  std::atomic<int> last_thread_id_ = 0;
  std::atomic<std::size_t> work_ = 0;
  std::mutex mutex_;
  std::multimap<std::string, std::shared_ptr<PortLink::Queue>> audiences_;
};

}  // namespace gyre::host
