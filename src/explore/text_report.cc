#include <algorithm>
#include <format>

#include "explore/report.h"
#include "explore/text.h"

namespace gyre::explore {
namespace {

constexpr std::size_t kMostOutcomes = 10;
constexpr std::size_t kMostLines = 24;
constexpr std::size_t kLinesOfContext = 2;
constexpr std::size_t kMostNeeds = 12;

std::string_view describe(const Findings& findings) {
  if (findings.is_exhausted()) return "Every order was tried.";
  switch (findings.end) {
    case End::Runs:
      return "Not every order was tried; --runs allows more.";
    case End::Time:
      return "Not every order was tried; --time allows more.";
    case End::Interrupted:
      return "The search was interrupted.";
    case End::TooMuchOutput:
      return "The search was ended, since the outcomes hold over 256 MiB of output.";
    default:
      return "Not every order was tried.";
  }
}

// Long output is shown from just before the place where it differs from `usual`.
std::string excerpt(std::string_view text, std::string_view usual, std::string_view margin) {
  const std::vector<std::string_view> lines = split(text);
  const std::size_t same =
      std::ranges::mismatch(lines, split(usual), {}, without_durations, without_durations).in1 - lines.begin();
  const std::size_t start =
      std::min(same - std::min(same, kLinesOfContext), lines.size() - std::min(lines.size(), kMostLines));
  const std::size_t end = std::min(lines.size(), start + kMostLines);
  std::string shown = start > 0 ? std::format("  {} ({} before)\n", margin, counted(start, "line")) : "";
  for (std::size_t index = start; index < end; ++index)
    shown += std::format("  {} {}\n", margin, printable(lines[index]));
  if (end < lines.size()) shown += std::format("  {} ({} more)\n", margin, counted(lines.size() - end, "line"));
  return shown;
}

std::string explain(const Outcome& outcome) {
  const Run& run = outcome.example;
  std::string text = excerpt(run.errors, "", "!");
  for (const std::string_view line : split(run.stopped)) text += std::format("  ! {}\n", printable(line));
  if (run.schedule.answers.empty() && !run.schedule.roll) {
    text += run.has_drawn_randomness ? "  It needs no delay, only the random numbers of its seed.\n"
                                     : "  It needs no delay: this is the default order.\n";
  }
  for (std::size_t index = 0; index < std::min(run.needs.size(), kMostNeeds); ++index) {
    text += std::format("{} {}{}\n", index == 0 ? "  It needs" : "       and", printable(run.needs[index]),
                        index + 1 < run.needs.size() ? "," : ".");
  }
  if (run.needs.size() > kMostNeeds) text += std::format("       and {} more.\n", run.needs.size() - kMostNeeds);
  if (!outcome.departure.empty()) text += std::format("  First difference: {}.\n", outcome.departure);
  return text;
}

std::string describe(const Outcome& outcome, std::string_view usual, const Invocation& invocation) {
  const Run& run = outcome.example;
  std::string text = std::format("\n{} in {}, first in run {}\n",
                                 outcome.fails() ? std::format("FAILS with exit code {}", run.exit) : "Passes",
                                 counted(outcome.count, "run"), outcome.first_run);
  text += excerpt(run.output, usual, "|");
  if (outcome.fails()) text += explain(outcome);
  text += std::format("  Replay:  {}\n", invocation.with_schedule("run", outcome.token));
  if (outcome.fails()) text += std::format("  Explain: {}\n", invocation.with_schedule("explain", outcome.token));
  return text;
}

}  // namespace

std::string Invocation::with_schedule(std::string_view command, const std::string& token) const {
  std::string line = std::format("{} {} --schedule {}", shell_quoted(gyre), command, token);
  for (const std::string& argument : arguments) line += " " + shell_quoted(argument);
  return line;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string text_report(const Findings& findings, const Invocation& invocation) {
  std::vector<const Outcome*> outcomes;
  for (const Outcome& outcome : findings.outcomes) outcomes.push_back(&outcome);
  const auto passing = std::ranges::stable_partition(outcomes, &Outcome::fails);
  const std::size_t failing = outcomes.size() - passing.size();
  std::string text =
      std::format("{} in {}, {} failing. {}\n", counted(outcomes.size(), "outcome"), counted(findings.runs, "run"),
                  failing == 0 ? "none" : std::to_string(failing), describe(findings));
  const std::string_view usual = passing.empty() ? std::string_view() : passing.front()->example.output;
  for (std::size_t index = 0; index < std::min(outcomes.size(), kMostOutcomes); ++index) {
    text += describe(*outcomes[index], usual, invocation);
  }
  if (outcomes.size() > kMostOutcomes) {
    text += std::format("\n--json lists the other {}.\n", counted(outcomes.size() - kMostOutcomes, "outcome"));
  }
  return text;
}

}  // namespace gyre::explore
