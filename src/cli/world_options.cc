#include "cli/world_options.h"

#include <CLI/CLI.hpp>
#include <charconv>
#include <chrono>

#include "cli/exit_code.h"
#include "cli/inspector.h"
#include "cli/milliseconds.h"
#include "engine/platform.h"
#include "explore/hash.h"
#include "explore/token.h"
#include "world/live/live_world.h"
#include "world/simulated/overlay_files.h"
#include "world/simulated/simulated_world.h"

namespace gyre::cli {
namespace {

constexpr std::size_t kMostPathsNamed = 3;

std::string describe_discarded(const std::vector<std::string>& paths) {
  std::string text = "--virtual discarded the changes to ";
  for (std::size_t index = 0; index < std::min(paths.size(), kMostPathsNamed); ++index) {
    text += (index > 0 ? ", " : "") + paths[index];
  }
  if (paths.size() > kMostPathsNamed) text += " and " + std::to_string(paths.size() - kMostPathsNamed) + " more";
  return text + "; --real-files writes to the disk";
}

// Some second of the year 2026.
std::chrono::milliseconds start_time_for(std::uint64_t seed) {
  using namespace std::chrono;
  const auto offset = static_cast<std::int64_t>(explore::mix(0, seed) % seconds(days(365)).count());
  return sys_days(2026y / January / 1).time_since_epoch() + seconds(offset);
}

}  // namespace

void WorldOptions::add_schedule_options(CLI::App& app) {
  const auto set_seed = [this](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed_and_slack_.seed);
    if (error != std::errc() || *end != '\0') {
      fail(kUsageError, "--seed takes a whole number from 0 to 2^64 - 1, and not '" + text + "'");
    }
    has_seed_ = true;
  };
  const auto set_slack = [this](double milliseconds) {
    const std::chrono::duration<double, std::milli> slack(milliseconds);
    const bool is_valid = milliseconds >= 0 && slack <= explore::kLargestSlack;
    if (!is_valid) fail(kUsageError, "--slack takes a number of milliseconds from 0 to 3600000");
    seed_and_slack_.slack = std::chrono::round<loop::Duration>(slack);
  };
  const auto set_schedule = [this](const std::string& token) {
    try {
      replayed_ = explore::read_token(token);
    } catch (const explore::MalformedToken& error) {
      fail(kUsageError, std::string("the token after --schedule is malformed: ") + error.what());
    }
  };
  CLI::Option* seed =
      app.add_option_function<std::string>("--seed", set_seed, "Follow the random schedule with this number")
          ->option_text("N");
  CLI::Option* slack =
      app.add_option_function<double>("--slack", set_slack,
                                      "How late a random or explored schedule may make anything (default 100)")
          ->option_text("MS");
  app.add_option_function<std::string>("--schedule", set_schedule, "Replay a schedule that gyre explore has reported")
      ->excludes(seed, slack)
      ->option_text("TOKEN");
}

std::optional<explore::Plan> WorldOptions::plan() const {
  if (replayed_) return explore::Plan{*replayed_};
  if (!has_seed_) return std::nullopt;
  explore::Plan plan{seed_and_slack_};
  plan.schedule.roll = plan.schedule.seed;
  return plan;
}

void WorldOptions::add_to(CLI::App& app) {
  add_schedule_options(app);
  app.add_flag("--virtual", is_virtual_, "Skip waiting, on a virtual clock, and keep changes to files in memory");
  app.add_flag("--real-files", has_real_files_, "With --virtual, write files to the disk");
  app.add_option("--overlay-limit", overlay_mebibytes_,
                 "With --virtual, fail with ENOSPC past this much (default 1024)")
      ->check(CLI::Range(1, 1 << 20))
      ->option_text("MIB");
  app.add_option("--turn-limit", turn_seconds_,
                 "With --virtual, stop with exit code 3 when one agent holds up the others this long (default 5)")
      ->check(seconds_validator(0.1))
      ->option_text("SECONDS");
}

CreatedWorld WorldOptions::create(const WorldSetup& setup) const {
  auto disk = std::make_unique<world::LiveFiles>(setup.output);
  const std::optional<explore::Plan> planned = setup.plan ? setup.plan : plan();
  if (!setup.is_simulated && !planned) return {.world = std::make_unique<world::LiveWorld>(std::move(disk))};

  CreatedWorld created;
  // A run whose output is taken will be compared with others, so it is seeded even with no schedule.
  const bool is_seeded = planned || setup.output;
  const std::uint64_t seed = planned ? planned->schedule.seed : seed_and_slack_.seed;
  if (planned) created.conductor = std::make_unique<explore::Conductor>(*planned, stack_inspector());
  if (is_seeded) {
    created.seed = std::make_unique<world::Seed>(seed);
    engine::make_repeatable(world::Seed::draw_fraction);
  }
  const auto create_files = [&](loop::Clock& clock) -> std::unique_ptr<world::Files> {
    if (has_real_files_) return std::move(disk);
    auto overlay = std::make_unique<world::OverlayFiles>(std::move(disk), clock, overlay_mebibytes_ << 20U);
    created.overlay = overlay.get();
    return overlay;
  };
  created.world = std::make_unique<world::SimulatedWorld>(world::SimulatedWorld::Settings{
      .wall_start = is_seeded ? start_time_for(seed)
                              : std::chrono::floor<std::chrono::milliseconds>(loop::RealClock().read_wall()),
      .create_files = create_files,
      .chooser = created.conductor.get(),
      .turn_limit = std::chrono::round<loop::Duration>(std::chrono::duration<double>(turn_seconds_)),
  });
  return created;
}

void CreatedWorld::report_discarded() const {
  const auto discarded = overlay != nullptr ? overlay->changed_paths() : std::vector<std::string>();
  if (!discarded.empty()) report(describe_discarded(discarded));
}

}  // namespace gyre::cli
