#pragma once

#include <map>
#include <memory>
#include <optional>

#include "engine/binding.h"
#include "host/common/threads/post_office.h"
#include "host/common/threads/worker.h"

namespace gyre::host {

// Lets scripts take this much more of the calling thread's stack, or all that it has.
void use_stack(engine::Agent& agent, double bytes);

// An agent's place among a program's threads: its post office, the workers that it has started, and its own parent.
// Destroying this stops those workers.
class Threads {
 public:
  // Makes the body of a worker of the agent's host. No value leaves the limit of its heap as the parent's.
  using BodyMaker = std::function<Worker::Body(engine::Value settings, std::optional<std::size_t> heap_limit)>;

  Threads(engine::Agent& agent, Surroundings surroundings, PostOffice::Door door, BodyMaker make_body);
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  ~Threads();

  PostOffice& post_office() { return post_office_; }
  [[nodiscard]] bool is_worker() const { return surroundings_.worker != nullptr; }
  // Whether any of the program's workers may still do something without being asked.
  [[nodiscard]] bool workers_have_work() const { return family_.has_work(); }

  static engine::NativeModule natives();

 private:
  std::optional<std::tuple<int, loop::Id>> take_lineage();
  int take_thread_id() { return family_.take_thread_id(); }
  std::variant<loop::Id, std::string> start(int id, loop::Id link, std::optional<std::size_t> heap_limit,
                                            engine::Value settings);
  void stop(int id) { workers_.at(id)->stop(); }
  std::tuple<Worker::End, int, std::string> join(int id);

  Surroundings surroundings_;
  BodyMaker make_body_;
  // Used only on a program's first thread.
  Family own_family_;
  Family& family_;
  PostOffice post_office_;
  std::map<int, std::unique_ptr<Worker>> workers_;
};

}  // namespace gyre::host
