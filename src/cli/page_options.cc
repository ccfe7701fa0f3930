#include "cli/page_options.h"

#include <CLI/CLI.hpp>
#include <cstdio>
#include <utility>

#include "cli/exit_code.h"
#include "cli/milliseconds.h"

namespace gyre::cli {
namespace {

constexpr std::string_view kUnusedTime = "--at must be followed by a --click or a --type";

class PaintPrinter final : public loop::Observer {
 public:
  void painted(loop::Duration program_time, std::string_view text) override {
    std::string indented = "  ";
    for (const char character : text) indented += character == '\n' ? "\n  " : std::string(1, character);
    std::fprintf(stderr, "gyre: paint at %.0f ms\n%s\n",
                 std::chrono::duration<double, std::milli>(program_time).count(), indented.c_str());
  }
};

}  // namespace

// The parser would read [name=q] as a list and -1 as an option, so both values of --type get a first character.
std::vector<std::string> PageOptions::guard(std::vector<std::string> arguments) {
  constexpr std::string_view kJoined = "--type=";
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    int values = arguments[index] == "--type" ? 2 : 0;
    if (arguments[index].starts_with(kJoined)) {
      arguments[index].insert(kJoined.size(), ":");
      values = 1;
    }
    for (; values > 0 && index + 1 < arguments.size(); --values) arguments[++index].insert(0, ":");
  }
  return arguments;
}

void PageOptions::add_to(CLI::App& app) {
  const auto add_input = [this](std::string selector, std::optional<std::string> text) {
    inputs_.push_back({std::move(selector), std::move(text), std::exchange(next_time_, std::nullopt)});
  };
  app.add_option_function<std::string>(
         "--click", [=](const std::string& selector) { add_input(selector, std::nullopt); },
         "Click as a user would, once the page has loaded; repeatable")
      ->trigger_on_parse()
      ->option_text("SELECTOR");
  app.add_option_function<std::pair<std::string, std::string>>(
         "--type",
         [=](const std::pair<std::string, std::string>& given) {
           add_input(given.first.substr(1), given.second.substr(1));
         },
         "Type as a user would, once the page has loaded; repeatable")
      ->trigger_on_parse()
      ->option_text("SELECTOR TEXT");
  app.add_option_function<double>(
         "--at",
         [this](double time) {
           if (std::exchange(next_time_, time)) fail(kUsageError, kUnusedTime);
         },
         "Make the next --click or --type arrive at this program time")
      ->check(milliseconds_validator())
      ->trigger_on_parse()
      ->option_text("MS");
  app.add_option_function<std::string>(
         "--tab", [this](const std::string& path) { tabs_.others.push_back(path); },
         "Open another page beside FILE; repeatable")
      ->trigger_on_parse()
      ->option_text("PAGE");
  app.add_option_function<std::string>(
         "--process-per",
         [this](const std::string& unit) {
           tabs_.model = unit == "site" ? host::ProcessModel::PerSite : host::ProcessModel::PerTab;
         },
         "With --tab, what gets a renderer process: each tab (the default) or each site, a page's folder")
      ->check(CLI::IsMember({"tab", "site"}))
      ->option_text("tab|site");
  app.add_flag("--paints", shows_paints_, "Print a page's visible text to stderr at each frame that changes it");
}

void PageOptions::check(bool runs_page) const {
  if (next_time_) fail(kUsageError, kUnusedTime);
  if (!runs_page && (shows_paints_ || !inputs_.empty() || !tabs_.others.empty())) {
    fail(kUsageError, "--click, --type, --tab and --paints need a page: give an HTML file, or --host browser");
  }
}

loop::Observer* PageOptions::paint_printer() const {
  static PaintPrinter printer;
  return shows_paints_ ? &printer : nullptr;
}

}  // namespace gyre::cli
