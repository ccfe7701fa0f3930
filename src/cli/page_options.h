#pragma once

#include <optional>
#include <vector>

#include "host/browser/tabs/browser_process.h"

namespace CLI {
class App;
}  // namespace CLI

namespace gyre::cli {

// The options that only a page has.
class PageOptions {
 public:
  void add_to(CLI::App& app);
  // The arguments in the form that those options must be parsed from.
  static std::vector<std::string> guard(std::vector<std::string> arguments);
  // Ends the process with a usage error if they make no sense.
  void check(bool runs_page) const;

  [[nodiscard]] const std::vector<host::UserInput>& inputs() const { return inputs_; }
  [[nodiscard]] const host::Tabs& tabs() const { return tabs_; }
  // Null unless paints are to be shown.
  [[nodiscard]] loop::Observer* paint_printer() const;

 private:
  std::vector<host::UserInput> inputs_;
  std::optional<double> next_time_;
  host::Tabs tabs_;
  bool shows_paints_ = false;
};

}  // namespace gyre::cli
