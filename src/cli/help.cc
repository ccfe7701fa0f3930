#include "cli/help.h"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <format>
#include <vector>

#include "cli/exit_code.h"

namespace gyre::cli {
namespace {

struct Manual {
  std::string_view command;
  std::string_view purpose;
  std::string_view examples;
};

constexpr std::array kManuals{
    Manual{"run", "Run a script, module or page (the default)", R"(
  gyre app.js                                  Run a Node program
  gyre --host node10 app.js                    The same, in Node 10's order
  gyre --virtual app.js                        Skip all waiting
  gyre --click button page.html                Run a page, with a user's click
  gyre --tab other.html page.html              Run two tabs, each in its own process
)"},
    Manual{"explain", "Show each step of a run, and why it came next", R"(
  gyre explain app.js                          Print the steps
  gyre explain --click button page.html        The same for a page and a click
  gyre explain --format html -o run.html app.js
                                               Write a viewer to open in a browser
)"},
    Manual{"compare", "Run one program on each host, side by side", R"(
  gyre compare app.js                          On Node, Node 10 and the browser
  gyre compare --hosts node,node10 app.js      On two of them
)"},
    Manual{"explore", "Try the orders that the real engines allow", R"(
  gyre explore app.js                          Look for an order that fails
  gyre explore --expect-stable app.js          Fail too if the output can differ
  gyre explore --runs 500 --json app.js        Stop after 500 runs, and print JSON
)"},
    Manual{"serve", "Serve the playground on loopback", R"(
  gyre serve                                   On any port that is free
  gyre serve --port 8080                       On this one
)"},
};

// Counts insertions, deletions, changes, and swaps of two neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector table(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t row = 0; row <= from.size(); ++row) {
    for (std::size_t column = 0; column <= to.size(); ++column) {
      std::size_t& cost = table[row][column] = std::max(row, column);
      if (row == 0 || column == 0) continue;
      const std::size_t change = from[row - 1] == to[column - 1] ? 0 : 1;
      cost = std::min({table[row - 1][column] + 1, table[row][column - 1] + 1, table[row - 1][column - 1] + change});
      if (row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1]) {
        cost = std::min(cost, table[row - 2][column - 2] + 1);
      }
    }
  }
  return table.back().back();
}

// "; did you mean A or B?", or nothing if no name is near. A name that starts with `typed` counts as one slip away.
std::string suggest(const std::string& typed, const std::vector<std::string>& names, std::string_view prefix) {
  const std::string word = CLI::detail::to_lower(typed);
  std::size_t fewest_slips = word.size() > 4 ? 2 : 1;
  std::string nearest;
  for (const std::string& name : names) {
    std::size_t slips = edit_distance(word, name);
    if (name.starts_with(word)) slips = std::min<std::size_t>(slips, 1);
    if (word.empty() || slips > fewest_slips) continue;
    if (std::exchange(fewest_slips, slips) > slips) nearest.clear();
    nearest += std::format("{}'{}{}'", nearest.empty() ? "" : " or ", prefix, name);
  }
  return nearest.empty() ? "" : "; did you mean " + nearest + "?";
}

}  // namespace

std::string help_footer(const CLI::App& app) {
  const bool is_default = app.get_name() == "gyre";
  std::string commands = "\nCOMMANDS, each with a --help of its own:\n";
  std::string examples = "\nEXAMPLES:";
  for (const Manual& manual : kManuals) {
    commands += std::format("  {:10}{}\n", manual.command, manual.purpose);
    if (is_default ? manual.command == "run" : app.get_name().ends_with(manual.command)) examples += manual.examples;
  }
  return is_default ? commands + examples : examples;
}

void reject(const CLI::App& app, const std::string& complaint) {
  fail(kUsageError, std::format("{}; see {} --help", complaint, app.get_name()));
}

void reject_option(const CLI::App& app, const std::string& option) {
  std::vector<std::string> names;
  for (const CLI::Option* known : app.get_options()) {
    names.insert(names.end(), known->get_lnames().begin(), known->get_lnames().end());
  }
  std::string name = option.substr(0, option.find('='));
  name.erase(0, name.find_first_not_of('-'));
  const std::string complaint = "unknown option '" + option + "'";
  const std::string hint = suggest(name, names, "--");
  hint.empty() ? reject(app, complaint) : fail(kUsageError, complaint + hint);
}

void reject_if_meant_as_command(const std::string& file) {
  // Node's resolver tries these.
  constexpr std::array kEndings{"", ".js", ".json", ".node"};
  const auto exists = [&](const char* ending) { return access((file + ending).c_str(), F_OK) == 0; };
  if (file.find_first_of("./") != std::string::npos || std::ranges::any_of(kEndings, exists)) return;
  std::vector<std::string> commands;
  for (const Manual& manual : kManuals) commands.emplace_back(manual.command);
  std::string hint = suggest(file, commands, "gyre ");
  if (hint.empty()) hint = suggest(file, {"help", "version"}, "gyre --");
  if (!hint.empty()) fail(kUsageError, "cannot find the file '" + file + "'" + hint);
}

}  // namespace gyre::cli
