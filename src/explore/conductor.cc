#include "explore/conductor.h"

#include <algorithm>
#include <bit>
#include <format>
#include <utility>

#include "explore/hash.h"

namespace gyre::explore {
namespace {

using Kind = loop::Timing::Kind;

// Later readings are no choice, so that a busy-wait is not a million of them.
constexpr unsigned kReadingsAskedInTask = 16;
constexpr int kReadingsKeptForLine = 3;
// Finding a line takes longer than most callbacks do.
constexpr std::uint32_t kStepsNarrated = 50'000;

// The subject of a pick may hold a temporary name.
std::uint64_t sort_of(const loop::Question& question) {
  return mix_text(static_cast<int>(question.point), is_pick(question.point) ? "" : question.subject);
}

}  // namespace

Conductor::Conductor(Plan plan, Inspector inspector) : plan_(std::move(plan)), inspector_(std::move(inspector)) {
  plan_.keeps_moments &= plan_.schedule.slack > Duration::zero();
  if (plan_.schedule.roll) dice_.emplace(plan_.schedule.seed, *plan_.schedule.roll);
  if (!plan_.is_loose) return;
  for (const Answer& answer : plan_.schedule.answers) loose_answers_[answer.likeness] = answer.value;
}

Duration Conductor::delay(const loop::Question& question) {
  const ChoicePoint point = question.point;
  if (point == ChoicePoint::ClockReading) {
    if (++readings_in_task_ > kReadingsAskedInTask) return {};
    const Caller caller = inspector_.caller();
    has_test_runner_ |= caller == Caller::TestRunner;
    has_read_clock_ |= caller != Caller::Runtime;
    if (caller != Caller::Program) return {};
  }
  has_started_agent_ |= point == ChoicePoint::AgentStart;
  starts_runner_timer_ = point == ChoicePoint::TimerStart && inspector_.caller() == Caller::TestRunner;
  const Duration now = clock_->now();
  if (std::exchange(wait_start_, std::nullopt).value_or(now) < now) spent_on_stalls_ = spent_on_readings_ = {};

  const Duration least = question.may_be_early ? -question.latency : Duration::zero();
  const Duration most = most_for(question);
  Answer answer = begin(question);
  Duration wanted(listed_value(answer, question));
  if (dice_ && !is_misfit_) wanted = dice_->delay(point, sort_of(question), answer.position, least, most);
  if (point == ChoicePoint::FrameArrival && plan_.route.hurries_frames) wanted = least;
  if (const auto target = next_target(point)) wanted = Duration(*target) - now - question.latency;

  const Duration delay = std::clamp(wanted, least, most);
  answer.value = delay.count();
  end(answer, question, 0);
  spend(point, delay);
  return delay;
}

std::size_t Conductor::pick(const loop::Question& question, std::size_t options) {
  if (question.latency > plan_.schedule.slack || plan_.schedule.slack == Duration::zero()) return 0;
  Answer answer = begin(question);
  std::size_t option = listed_value(answer, question);
  if (option >= options && !plan_.is_loose)
    misfit(answer.position.step, "it has fewer options than the schedule needs");
  if (dice_ && !is_misfit_) option = dice_->pick(answer.position, options);
  if (const auto target = next_target(question.point)) option = *target;
  if (question.point == ChoicePoint::NextAgent && turns_ < plan_.route.agents.size()) {
    option = std::ranges::find(question.agents, plan_.route.agents[turns_]) - question.agents.begin();
  }
  answer.value = static_cast<std::int64_t>(option < options ? option : 0);
  end(answer, question, options);
  return answer.value;
}

Duration Conductor::most_for(const loop::Question& question) const {
  Duration most = plan_.schedule.slack - spent_on_readings_;
  if (question.point == ChoicePoint::BetweenTasks) most -= spent_on_stalls_;
  if (question.may_be_early) most -= question.latency;
  return std::max(most, Duration::zero());
}

void Conductor::spend(ChoicePoint point, Duration delay) {
  if (point == ChoicePoint::BetweenTasks) spent_on_stalls_ += spent_on_readings_ + delay;
  if (moves_clock(point))
    spent_on_readings_ = point == ChoicePoint::ClockReading ? spent_on_readings_ + delay : Duration();

  const Duration now = clock_->now();
  const Duration start = std::max(injected_until_, now);
  injected_until_ = std::max(start, now + delay);
  injected_ += injected_until_ - start;
}

Duration Conductor::injected() { return injected_ - std::max(injected_until_ - clock_->now(), Duration::zero()); }

// Counts the question, and returns its answer with no value yet.
Answer Conductor::begin(const loop::Question& question) {
  const std::uint64_t sort = sort_of(question);
  Answer answer{.position = position_, .point = question.point, .likeness = mix(sort, times_asked_[sort]++)};
  if (question.point == ChoicePoint::ClockReading) {
    ++position_.reading;
  } else {
    answer.position.reading = 0;
    position_ = {.step = position_.step + 1};
    checksum_ = mix(checksum_, sort);
    if (std::has_single_bit(position_.step)) checksums_.push_back(checksum_);
    check_fingerprint();
  }
  answer.checksum = checksum_;
  return answer;
}

std::int64_t Conductor::listed_value(const Answer& asked, const loop::Question& question) {
  if (plan_.is_loose) {
    const auto found = loose_answers_.find(asked.likeness);
    return found != loose_answers_.end() ? found->second : 0;
  }
  if (is_misfit_ || next_answer_ == plan_.schedule.answers.size()) return 0;
  const Answer& listed = plan_.schedule.answers[next_answer_];
  if (asked.position.step < listed.position.step) return 0;
  if (asked.point == ChoicePoint::ClockReading && (listed.point != asked.point || listed.position != asked.position)) {
    return 0;
  }
  if (listed.point != asked.point) {
    const std::string line = inspector_.running_line();
    misfit(listed.position.step,
           std::format("the schedule expects {}, but the program has come to {}{}{}", name_of(listed.point, ""),
                       name_of(asked.point, question.subject), line.empty() ? "" : " at ", line));
  } else if (listed.checksum != asked.checksum) {
    misfit(listed.position.step, "the program has come to it by other timers or operations than before");
  }
  ++next_answer_;
  return is_misfit_ ? 0 : listed.value;
}

std::optional<std::int64_t> Conductor::next_target(ChoicePoint point) {
  const bool is_routed = point != ChoicePoint::ClockReading && point != ChoicePoint::NextAgent;
  if (!is_routed || next_target_ == plan_.route.targets.size()) return std::nullopt;
  return plan_.route.targets[next_target_++];
}

void Conductor::end(const Answer& answer, const loop::Question& question, std::size_t options) {
  if (answer.value != 0 && on_answer) on_answer(answer);
  const bool is_reading = question.point == ChoicePoint::ClockReading;
  if (!is_reading && question.point != ChoicePoint::NextAgent) {
    keep({.type = Moment::Type::Question,
          .point = question.point,
          .may_be_early = question.may_be_early,
          .latency = question.latency,
          .options = static_cast<std::uint32_t>(options),
          .answer = answer.value});
  }
  if (!plan_.is_narrated || (position_.step > kStepsNarrated && answer.value == 0)) return;
  const std::string line = inspector_.running_line();
  loop::Question told = question;
  const std::string agent = question.agents.empty() || question.agents[answer.value] == 0
                                ? "the main thread"
                                : std::format("agent {}", question.agents[answer.value]);
  if (!question.agents.empty()) told.subject = agent;
  narrator_.asked(told, line, answer.value, clock_->now());
  if (is_reading && !line.empty() && ++readings_by_line_[line] <= kReadingsKeptForLine) {
    readings_.push_back(answer);
    readings_.back().value = plan_.schedule.slack.count();
  }
}

void Conductor::note(const loop::Timing& timing) {
  if (plan_.is_narrated && position_.step <= kStepsNarrated) narrator_.noted(timing);
  switch (timing.kind) {
    case Kind::TaskStart:
      spent_on_stalls_ = {};
      if (dice_ && timing.task.kind == loop::TaskKind::Timer) dice_->count_timer();
      if (timing.task.kind != loop::TaskKind::Drain) readings_in_task_ = 0;
      break;
    case Kind::Deadline:
    case Kind::WholeDeadline:
      // The search must not look for a way to reach such a timer.
      if (std::exchange(starts_runner_timer_, false)) {
        has_test_runner_ = true;
        runner_timers_[{timing.queue, timing.task.id}] = timing.time - injected();
        return;
      }
      runner_timers_.erase({timing.queue, timing.task.id});
      break;
    case Kind::Drop:
    case Kind::Linger:
      runner_timers_.erase({timing.queue, timing.task.id});
      break;
    case Kind::Look:
      spent_on_readings_ = {};
      break;
    case Kind::Wait:
      wait_start_ = clock_->now();
      break;
    case Kind::Turn:
      ++turns_;
      break;
    default:
      break;
  }
  keep({.type = Moment::Type::Timing, .timing = timing});
}

Duration Conductor::reprieve(const void* queue, loop::Id timer) {
  const auto found = runner_timers_.find({queue, timer});
  if (found == runner_timers_.end()) return {};
  const Duration owed = found->second + injected() - clock_->now();
  if (owed <= Duration::zero()) runner_timers_.erase(found);
  return std::max(owed, Duration::zero());
}

Duration Conductor::concealed() {
  return has_test_runner_ && injected_ > Duration::zero() && inspector_.caller() == Caller::TestRunner ? injected()
                                                                                                       : Duration();
}

void Conductor::printed() { keep({.type = Moment::Type::Output}); }

void Conductor::keep(Moment moment) {
  if (!plan_.keeps_moments || moments_.size() == kMostMoments) return;
  moment.now = clock_->now();
  moments_.push_back(moment);
}

Fingerprint Conductor::fingerprint() const {
  Fingerprint fingerprint{position_.step, checksums_};
  fingerprint.checksums.push_back(checksum_);
  return fingerprint;
}

void Conductor::check_fingerprint() {
  const std::optional<Fingerprint>& expected = plan_.schedule.fingerprint;
  if (!expected) return;
  if (position_.step > expected->steps) {
    misfit(expected->steps, "the schedule has ended, but the program goes on");
  } else if (checksums_.back() != expected->checksums[checksums_.size() - 1] ||
             (position_.step == expected->steps &&
              static_cast<std::uint8_t>(checksum_) != expected->checksums.back())) {
    misfit(position_.step - 1, "the program has come to it by other timers or operations than before");
  }
}

void Conductor::finish() {
  const Schedule& schedule = plan_.schedule;
  if (!plan_.is_loose && next_answer_ < schedule.answers.size()) {
    const Answer& listed = schedule.answers[next_answer_];
    misfit(position_.step, std::format("the program has ended, but the schedule expects {} at step {}",
                                       name_of(listed.point, ""), listed.position.step + 1));
  } else if (schedule.fingerprint && position_.step < schedule.fingerprint->steps) {
    misfit(position_.step,
           std::format("the program has ended, but the schedule has {} steps", schedule.fingerprint->steps));
  }
}

void Conductor::misfit(std::uint32_t step, const std::string& reason) {
  if (std::exchange(is_misfit_, true) || !on_misfit) return;
  on_misfit(std::format("the schedule does not fit this program at step {}: {}", step + 1ULL, reason));
}

}  // namespace gyre::explore
