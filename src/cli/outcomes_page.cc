#include "cli/outcomes_page.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <numeric>

#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/viewer_files.h"
#include "trace/html_writer.h"

namespace gyre::cli {
namespace {

constexpr std::size_t kOutcomesTraced = 20;

// The standard output of gyre with these arguments, or nothing if it was killed.
std::string output_of(Arguments arguments) {
  std::vector<char*> words;
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  // The search has made it a file, which each run reads from its start.
  lseek(STDIN_FILENO, 0, SEEK_SET);
  pid_t child = 0;
  const int error = posix_spawn(&child, words.front(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  std::string output;
  std::array<char, 1U << 16U> bytes{};
  for (ssize_t size = 0; (size = read(ends[0], bytes.data(), bytes.size())) > 0;) output.append(bytes.data(), size);
  close(ends[0]);
  int status = 0;
  return error == 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) ? output : std::string();
}

}  // namespace

std::string outcomes_page(const explore::Findings& findings, const explore::Invocation& invocation) {
  trace::HtmlWriter writer(viewer_page());
  writer.add_exploration(explore::json_report(findings, invocation));

  // The default order, which the others are to be compared with, and then failures first.
  std::vector<std::size_t> traced(findings.outcomes.size());
  std::iota(traced.begin(), traced.end(), 0);
  std::ranges::stable_partition(traced,
                                [&](std::size_t index) { return index == 0 || findings.outcomes[index].fails(); });
  traced.resize(std::min(traced.size(), kOutcomesTraced));

  for (const std::size_t index : traced) {
    const explore::Outcome& outcome = findings.outcomes[index];
    Arguments arguments{std::filesystem::read_symlink("/proc/self/exe"), "explain", "--format=json",
                        "--max-steps=100000", "--schedule=" + outcome.token};
    // It is known not to end.
    if (!outcome.example.stopped.empty()) arguments.emplace_back("--max-time=1");
    arguments.insert(arguments.end(), invocation.arguments.begin(), invocation.arguments.end());
    const std::string json = output_of(std::move(arguments));
    if (json.empty()) {
      report("the page lacks the steps of the schedule " + outcome.token + ", which could not be explained");
    } else {
      writer.add_trace(index, json);
    }
  }
  return std::move(writer).finish();
}

}  // namespace gyre::cli
