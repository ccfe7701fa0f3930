#pragma once

#include <map>
#include <string>
#include <vector>

#include "explore/schedule.h"

namespace gyre::explore {

// Such as "20 ms" or "0.05 ms".
std::string in_milliseconds(Duration duration);
// Such as "a timer's start".
std::string name_of(ChoicePoint point, std::string_view subject);

// Puts a run into words.
class Narrator {
 public:
  // `site` is the program's running line, if it has one.
  void asked(const loop::Question& question, const std::string& site, std::int64_t answer, Duration now);
  void noted(const loop::Timing& timing);

  // One for each answer. Each follows the word "needs".
  [[nodiscard]] const std::vector<std::string>& needs() const { return needs_; }
  // The callbacks, in the order that they ran.
  [[nodiscard]] const std::vector<std::string>& callbacks() const { return callbacks_; }

 private:
  struct Cause {
    std::string name;
    std::string site;
  };

  [[nodiscard]] std::string describe(const loop::Question& question, std::int64_t answer, Duration now) const;
  void start(loop::Task task);

  std::vector<std::string> needs_;
  std::vector<std::string> callbacks_;
  // What the last question was about.
  Cause asked_;
  std::string site_of_task_;
  std::map<std::tuple<loop::Id, loop::TaskKind, loop::Id>, Cause> awaited_;
  loop::Id agent_ = 0;
  // The needs that will name the next callback.
  std::vector<std::size_t> stalls_;
};

}  // namespace gyre::explore
