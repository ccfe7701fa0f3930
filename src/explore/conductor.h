#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "explore/dice.h"
#include "explore/moment.h"
#include "explore/narrator.h"
#include "explore/schedule.h"

namespace gyre::explore {

enum class Caller : std::uint8_t { Program, TestRunner, Runtime };

// How a Conductor sees the script that is running.
struct Inspector {
  // The program's own innermost line, as FILE:LINE, or nothing.
  std::function<std::string()> running_line;
  // Who starts this timer or reads the clock.
  std::function<Caller()> caller;
};

// The Chooser of one run. It follows a Plan, and keeps every answer within the slack.
class Conductor final : public loop::Chooser {
 public:
  Conductor(Plan plan, Inspector inspector);

  Duration delay(const loop::Question& question) override;
  std::size_t pick(const loop::Question& question, std::size_t options) override;
  void attach(loop::Clock& clock) override { clock_ = &clock; }
  void note(const loop::Timing& timing) override;
  Duration injected() override;
  Duration reprieve(const void* queue, loop::Id timer) override;
  Duration concealed() override;

  // Called at once for each answer other than zero.
  std::function<void(const Answer&)> on_answer;
  // Called with the reason when the schedule turns out not to fit the program. The order is the default from then on.
  std::function<void(const std::string&)> on_misfit;

  void printed();
  // The program has ended. A schedule with more to it does not fit.
  void finish();

  [[nodiscard]] const Schedule& schedule() const { return plan_.schedule; }
  [[nodiscard]] Fingerprint fingerprint() const;
  // Cut off at kMostMoments.
  [[nodiscard]] const std::vector<Moment>& moments() const { return moments_; }
  // In a narrated run, the first few readings at each of the program's lines, as answers that delay them.
  [[nodiscard]] const std::vector<Answer>& readings() const { return readings_; }
  [[nodiscard]] bool has_read_clock() const { return has_read_clock_; }
  [[nodiscard]] bool has_started_agent() const { return has_started_agent_; }
  [[nodiscard]] const Narrator& narrator() const { return narrator_; }

 private:
  Answer begin(const loop::Question& question);
  std::int64_t listed_value(const Answer& asked, const loop::Question& question);
  std::optional<std::int64_t> next_target(ChoicePoint point);
  void end(const Answer& answer, const loop::Question& question, std::size_t options);
  void check_fingerprint();
  void misfit(std::uint32_t step, const std::string& reason);
  [[nodiscard]] Duration most_for(const loop::Question& question) const;
  void spend(ChoicePoint point, Duration delay);
  void keep(Moment moment);

  Plan plan_;
  Inspector inspector_;
  std::optional<Dice> dice_;
  loop::Clock* clock_ = nullptr;

  Position position_;
  std::uint64_t checksum_ = 0;
  std::vector<std::uint8_t> checksums_;
  std::unordered_map<std::uint64_t, std::uint64_t> times_asked_;
  std::unordered_map<std::uint64_t, std::int64_t> loose_answers_;
  std::size_t next_answer_ = 0;
  std::size_t next_target_ = 0;
  std::size_t turns_ = 0;
  bool is_misfit_ = false;

  unsigned readings_in_task_ = 0;
  bool has_read_clock_ = false;
  // Of the slack that is shared by the stalls between two callbacks, and by readings and the next delay.
  Duration spent_on_stalls_{};
  Duration spent_on_readings_{};
  std::optional<Duration> wait_start_;
  // Delays that overlap count once.
  Duration injected_{};
  Duration injected_until_{};

  bool has_test_runner_ = false;
  bool starts_runner_timer_ = false;
  // When each of the runner's timers is due, on a clock that leaves out what was injected.
  std::map<std::pair<const void*, loop::Id>, Duration> runner_timers_;
  bool has_started_agent_ = false;

  std::vector<Moment> moments_;
  std::vector<Answer> readings_;
  std::unordered_map<std::string, int> readings_by_line_;
  Narrator narrator_;
};

}  // namespace gyre::explore
