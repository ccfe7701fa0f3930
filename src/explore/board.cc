#include "explore/board.h"

#include <unistd.h>

#include "explore/text.h"

namespace gyre::explore {

void Board::post(const Plan& plan, Duration limit) {
  seed_ = plan.schedule.seed;
  slack_ = plan.schedule.slack;
  roll_ = plan.schedule.roll;
  limit_ = limit;
  hurries_frames_ = plan.route.hurries_frames;
  is_loose_ = plan.is_loose;
  keeps_moments_ = plan.keeps_moments;
  is_narrated_ = plan.is_narrated;
  planned_.set(plan.schedule.answers);
  targets_.set(plan.route.targets);
  agents_.set(plan.route.agents);

  has_ended_ = has_read_clock_ = has_drawn_randomness_ = false;
  has_all_answers_ = true;
  exit_ = kLimitReached;
  processor_time_ = {};
  [](auto&... shelves) { (shelves.set({}), ...); }(checksums_, cause_, readings_, answers_, needs_, callbacks_, errors_,
                                                   output_);
  // If the run crashes, this is all that the exhaustive search hears of it.
  const Moment unknown{.type = Moment::Type::Timing, .timing = {loop::Timing::Kind::Untold}};
  moments_.set(std::span(&unknown, 1));
}

Plan Board::plan() const {
  return {.schedule = {.seed = seed_, .slack = slack_, .answers = planned_.vector(), .roll = roll_},
          .route = {targets_.vector(), agents_.vector(), hurries_frames_},
          .is_loose = is_loose_,
          .keeps_moments = keeps_moments_,
          .is_narrated = is_narrated_};
}

bool Board::print(int descriptor, std::string_view bytes) {
  if (descriptor == STDOUT_FILENO) return output_.add(bytes);
  errors_.add(bytes);
  return true;
}

void Board::copy_from(const Conductor& conductor, bool has_drawn_randomness) {
  has_read_clock_ = conductor.has_read_clock();
  has_drawn_randomness_ = has_drawn_randomness;
  moments_.set(conductor.moments());
  readings_.set(conductor.readings());
  for (const std::string& need : conductor.narrator().needs()) needs_.add({need.c_str(), need.size() + 1});
  for (const std::string& name : conductor.narrator().callbacks()) callbacks_.add({name.c_str(), name.size() + 1});
}

void Board::end(int exit, const Fingerprint& fingerprint, Duration processor_time) {
  exit_ = exit;
  steps_ = fingerprint.steps;
  checksums_.set(fingerprint.checksums);
  processor_time_ = processor_time;
  has_ended_ = true;
}

void Board::stop(std::string_view cause) { cause_.add(cause); }

Run Board::result() const {
  const auto entries = [](std::string_view text) {
    const std::vector<std::string_view> views = split(text, '\0');
    return std::vector<std::string>(views.begin(), views.end());
  };
  Run run{.exit = exit_,
          .stopped = std::string(has_ended_ ? "" : cause_.text()),
          .output = std::string(output_.text()),
          .errors = std::string(errors_.text()),
          .schedule = {.seed = seed_, .slack = slack_},
          .has_read_clock = has_read_clock_,
          .has_drawn_randomness = has_drawn_randomness_,
          .processor_time = processor_time_,
          .moments = moments_.vector(),
          .readings = readings_.vector(),
          .needs = entries(needs_.text()),
          .callbacks = entries(callbacks_.text())};
  if (has_all_answers_) {
    run.schedule.answers = answers_.vector();
  } else {
    run.schedule.roll = roll_;
  }
  if (has_ended_) run.fingerprint = {steps_, checksums_.vector()};
  return run;
}

}  // namespace gyre::explore
