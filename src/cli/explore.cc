#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>
#include <format>

#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/explore_job.h"
#include "cli/outcomes_page.h"
#include "cli/traced_run.h"
#include "explore/planner.h"
#include "explore/report.h"

namespace gyre::cli {
namespace {

using namespace std::chrono_literals;
using explore::Findings;
using explore::Outcome;

constexpr std::size_t kDefaultRuns = 2000;
constexpr auto kDefaultTime = 30s;
// As a shell reports Ctrl-C.
constexpr int kInterrupted = 130;
constexpr std::string_view kOwnGroup = "Search";

volatile std::sig_atomic_t is_interrupted = 0;

struct ExploreOptions {
  explore::SearchSettings search;
  std::size_t jobs = std::min<std::size_t>(uv_available_parallelism(), explore::Planner::kLookAhead);
  bool expects_stable = false;
  bool writes_json = false;
  std::string html_path;
};

// Both ways of counting are common, so shard 0 is the same as shard N.
void set_shard(explore::SearchSettings& search, std::string_view text) {
  const auto read = [](std::string_view digits, std::size_t& into) {
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), into);
    return error == std::errc() && end == digits.end();
  };
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos || !read(text.substr(0, slash), search.shard) ||
      !read(text.substr(slash + 1), search.shards) || search.shards == 0 || search.shard > search.shards) {
    fail(kUsageError, std::format("--shard takes I/N, such as 1/4, with I no larger than N, and not '{}'", text));
  }
  search.shard %= search.shards;
}

void add_seconds(CLI::App& app, const std::string& name, std::optional<loop::Duration>& into, const std::string& help) {
  const auto set = [name, &into](double seconds) {
    const bool is_valid = seconds > 0 && seconds <= 1e9;
    if (!is_valid) fail(kUsageError, name + " takes a number of seconds above 0");
    into = std::chrono::ceil<loop::Duration>(std::chrono::duration<double>(seconds));
  };
  app.add_option_function<double>(name, set, help)->option_text("SECONDS");
}

void add_options(CLI::App& app, ExploreOptions& options) {
  explore::SearchSettings& search = options.search;
  app.option_defaults()->group(std::string(kOwnGroup));
  app.add_option("--runs", search.runs, "Try at most N schedules (with no --runs or --time: 2000, or 30 seconds)")
      ->check(CLI::Range(std::int64_t{1}, INT64_MAX))
      ->option_text("N");
  add_seconds(app, "--time", search.time, "Search for at most this long");
  app.add_option("--jobs", options.jobs, "Run N schedules at once (default: one for each core)")
      ->check(CLI::Range(1, 1024))
      ->option_text("N");
  app.add_option_function<std::string>(
         "--shard", [&](const std::string& text) { set_shard(search, text); }, "Do part I of N of the search")
      ->option_text("I/N");
  add_seconds(app, "--run-limit", search.run_limit, "Count a run as hung after this much processor time");
  app.add_flag("--expect-stable", options.expects_stable, "Exit with 1 if the outputs differ");
  app.add_flag("--json", options.writes_json, "Write the report as JSON");
  app.add_option("--html", options.html_path, "Also write a page that steps through each outcome")->option_text("OUT");
  app.add_flag_callback(
      "--no-pruning", [&] { search.prunes = false; }, "Also try orders that are equivalent to others");
  app.option_defaults()->group("OPTIONS");
}

// The command line without what a token holds, and without the options that only this command has.
explore::Invocation invocation_of(const CLI::App& app, const ProgramOptions& options, const Arguments& arguments) {
  explore::Invocation invocation{program_invocation_name};
  const auto options_end = arguments.begin() + std::ssize(options.program().options);
  for (auto next = arguments.begin(); next < options_end;) {
    const std::string name = next->substr(0, next->find('='));
    const CLI::Option* option = app.get_option_no_throw(name);
    const int values = option != nullptr ? option->get_items_expected_min() : 0;
    const auto end =
        next + std::min<std::ptrdiff_t>(name == *next ? 1 + values : std::max(values, 1), options_end - next);
    const bool is_own = option != nullptr && option->get_group() == kOwnGroup;
    if (!is_own && name != "--seed" && name != "--slack")
      invocation.arguments.insert(invocation.arguments.end(), next, end);
    next = end;
  }
  invocation.arguments.insert(invocation.arguments.end(), options_end, arguments.end());
  return invocation;
}

// Every run must read the same input. A pipe or a terminal might never end, so it is read only for the program itself.
void fix_standard_input(const host::Program& program) {
  struct stat input{};
  if (fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode)) return;
  const int copy = memfd_create("stdin", 0);
  std::array<char, 1U << 16U> bytes{};
  for (ssize_t size = 0; program.source_kind == host::SourceKind::StandardInput &&
                         (size = read(STDIN_FILENO, bytes.data(), bytes.size())) > 0;) {
    if (write(copy, bytes.data(), size) != size) fail(kLimitReached, "there is no room for standard input");
  }
  dup2(copy, STDIN_FILENO);
  close(copy);
}

class ProgressLine {
 public:
  void show(const explore::Progress& progress) {
    const auto now = std::chrono::steady_clock::now();
    if (!is_on_terminal_ || now - shown_at_ < 100ms) return;
    shown_at_ = now;
    std::fputs(std::format("\r\x1b[K{}, {}, {} failing{}", explore::counted(progress.runs, "run"),
                           explore::counted(progress.outcomes, "outcome"), progress.failing_outcomes,
                           progress.is_shrinking ? "; shrinking" : "")
                   .c_str(),
               stderr);
  }

  void clear() const {
    if (is_on_terminal_) std::fputs("\r\x1b[K", stderr);
  }

 private:
  bool is_on_terminal_ = isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point shown_at_ = std::chrono::steady_clock::now();
};

// Such as a file that is not there, which only the host can tell.
void pass_on_usage_error(const explore::Run& first) {
  if (first.exit != kUsageError || !first.errors.starts_with("gyre: ")) return;
  std::fputs(first.errors.c_str(), stderr);
  exit_now(kUsageError);
}

int conclude(const Findings& findings, const ExploreOptions& options) {
  const auto& outcomes = findings.outcomes;
  if (!findings.unrepeatable.empty()) {
    report("the program is not repeatable, so its tokens may not replay. In two runs of one schedule, " +
           findings.unrepeatable);
  }
  if (!outcomes.empty() &&
      std::ranges::none_of(outcomes, [](const Outcome& one) { return one.example.stopped.empty(); })) {
    report("no run could finish: " + outcomes.front().example.stopped);
    return kLimitReached;
  }
  if (std::ranges::any_of(outcomes, &Outcome::fails)) return kFailure;
  if (options.expects_stable && (outcomes.size() > 1 || !findings.unrepeatable.empty())) {
    report("the output is not the same in every run, as --expect-stable requires");
    return kFailure;
  }
  return findings.end == explore::End::Interrupted ? kInterrupted : 0;
}

}  // namespace

void explore_orders(const Arguments& arguments) {
  CLI::App app("Tries the orders that the real engine allows, and reports how the program ends in each.",
               "gyre explore");
  app.usage("Usage: gyre explore [OPTIONS] FILE [ARGS...]");
  ExploreOptions options;
  add_options(app, options);
  ProgramOptions program;
  program.add_to(app);
  program.parse(app, arguments);
  if (app.count("--schedule") > 0)
    fail(kUsageError, "explore makes its own schedules; gyre run --schedule replays one");
  if (app.count("--real-files") > 0)
    fail(kUsageError, "explore never writes to the disk, so --real-files is not allowed");

  const int page = app.count("--html") > 0 ? open_output(options.html_path, program.program()) : -1;

  explore::SearchSettings& search = options.search;
  search.base = program.world().seed_and_slack();
  if (app.count("--runs") + app.count("--time") == 0) {
    search.runs = kDefaultRuns;
    search.time = kDefaultTime;
  }
  ProgressLine progress_line;
  search.goes_on = [&](const explore::Progress& progress) {
    progress_line.show(progress);
    return is_interrupted == 0;
  };
  search.check_first = pass_on_usage_error;
  fix_standard_input(program.program());
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_interrupted = 1; });

  const Findings findings = [&] {
    explore::Pool pool(options.jobs, [&](explore::Board& board) { return start_job(program, board); });
    return explore::search(pool, search);
  }();
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  progress_line.clear();
  const auto write = options.writes_json ? explore::json_report : explore::text_report;
  if (!(std::cout << write(findings, invocation_of(app, program, arguments)) << std::flush) && errno != EPIPE) {
    fail(kLimitReached, "cannot write the report");
  }
  if (page >= 0) {
    const std::string html = outcomes_page(findings, invocation_of(app, program, arguments));
    std::ignore = ftruncate(page, 0);
    write_report(page, html, "'" + options.html_path + "'");
  }
  exit_now(conclude(findings, options));
}

}  // namespace gyre::cli
