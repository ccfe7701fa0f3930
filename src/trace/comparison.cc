#include "trace/comparison.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "trace/story.h"
#include "trace/terminal.h"

namespace gyre::trace {
namespace {

using terminal::Colour;
using terminal::printable;

constexpr std::size_t kRowsBefore = 20;
constexpr std::size_t kMostRows = 60;
constexpr std::size_t kLongestQuote = 40;

struct Printed {
  std::string text;
  std::string place;
  std::string kind;
  std::string what;
  std::string why;
  std::string unless;
  // Of the reasons since the line before.
  std::set<std::string> codes;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Printed, text, place, kind, what, why, unless, codes)

struct Summary {
  std::string file;
  std::string host;
  int exit = 0;
  // The first error or limit, and how many lines came before it.
  std::string failure;
  std::size_t lines_before_failure = 0;
  std::vector<Printed> lines;
  // How many lines came before an unhandled rejection ended the program, if one did.
  std::size_t fatal_rejection = kNone;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Summary, file, host, exit, failure, lines_before_failure, lines, fatal_rejection)

bool is_failure(const Finding& finding) {
  const std::string_view code = finding.note.code;
  return code.ends_with("-error") || code.starts_with("limit") || code == "unhandled-rejection";
}

std::optional<std::size_t> first_difference(const Summary& left, const Summary& right) {
  const auto [in_left, in_right] = std::ranges::mismatch(left.lines, right.lines, {}, &Printed::text, &Printed::text);
  if (in_left == left.lines.end() && in_right == right.lines.end()) return std::nullopt;
  return in_left - left.lines.begin();
}

bool prints_later(const Summary& run, std::size_t row, const Printed& line) {
  return std::any_of(run.lines.begin() + row, run.lines.end(),
                     [&](const Printed& other) { return other.place == line.place; });
}

// Both print a line in this row, and each prints the other's line later.
std::string rule_of_order(const Summary& left, const Summary& right, std::size_t row) {
  const Printed& first = left.lines[row];
  const Printed& second = right.lines[row];
  const auto has_code = [&](const char* code) { return first.codes.contains(code) || second.codes.contains(code); };
  const auto has_host = [&](const char* host) { return left.host == host || right.host == host; };
  if (has_code("node10-no-drain")) {
    return "Node 10 runs all due timers of one delay, or all immediates, before any tick or microtask. Later versions "
           "and "
           "browsers run the microtasks after each callback.";
  }
  if (first.kind == "microtask" && second.kind == "microtask" && has_host("node10")) {
    return "In Node 10, await wraps a promise in another one, which costs three rounds of microtasks. Since Node 12 "
           "and "
           "Chrome 73 it costs one.";
  }
  if (has_code("timer-clamped")) return "A browser raises the delay of a deeply nested timer to 4 ms. Node does not.";
  if (has_host("browser") && has_code("timer-minimum") && has_code("timer-zero")) {
    return "Node turns a delay of 0 into 1 ms. In a browser, such a timer is a task at once.";
  }
  if (!first.unless.empty() || !second.unless.empty())
    return "This order depends on timing, so one host can give either.";
  if (has_host("browser")) {
    return "Node serves each kind of callback in a phase of its own. A browser takes the oldest task of the highest "
           "priority.";
  }
  return "Node 10 begins each turn with its timers, and has a separate timer for each delay. Later versions end the "
         "turn with them.";
}

std::string rule_behind(const Summary& left, const Summary& right, std::size_t row) {
  if (std::min(left.fatal_rejection, right.fatal_rejection) <= row && left.failure == right.failure) {
    return "An unhandled rejection ends the program in Node 15 and later. Node 10 and browsers report it and go on.";
  }
  for (const Summary* run : {&left, &right}) {
    if (!run->failure.empty() && run->lines_before_failure <= row && left.failure != right.failure) {
      return "On " + run->host + ", " + run->failure + ".";
    }
  }
  const bool both_print = row < left.lines.size() && row < right.lines.size();
  if (both_print && left.lines[row].place == right.lines[row].place && left.lines[row].kind == right.lines[row].kind) {
    const auto is_moved = [&](const Printed& line) { return line.text == left.lines[row].text; };
    if (std::none_of(right.lines.begin() + row, right.lines.end(), is_moved)) {
      return "The same code prints something else. Hosts differ in their globals, in `this` and the scope at the top "
             "of a file, in how they show values, and in the time that loading takes.";
    }
  }
  const bool has_tick = both_print && (left.lines[row].kind == "tick" || right.lines[row].kind == "tick");
  if (has_tick && (left.host == "browser" || right.host == "browser")) {
    return "Only Node has process.nextTick, and its queue goes before the microtasks.";
  }
  if (both_print && prints_later(right, row, left.lines[row]) && prints_later(left, row, right.lines[row])) {
    return rule_of_order(left, right, row);
  }
  return "The program takes another path, so one host prints what the other never does.";
}

class Comparer {
 public:
  Comparer(std::vector<Summary> runs, TextStyle style) : runs_(std::move(runs)), style_(style) {}

  std::string write() && {
    std::optional<std::size_t> first;
    for (const Summary& run : runs_) {
      if (const auto row = first_difference(runs_.front(), run)) first = std::min(*row, first.value_or(*row));
    }
    out_ = paint(printable(runs_.front().file), Colour::Bold) + "\n\n";
    write_table(first.value_or(0));
    for (const Summary& run : runs_) {
      if (const auto row = first_difference(runs_.front(), run)) write_difference(runs_.front(), run, *row);
    }
    if (!first) out_ += "\nThe output is the same on each host.\n";
    return std::move(out_);
  }

 private:
  [[nodiscard]] std::string paint(std::string_view text, Colour colour) const {
    return terminal::paint(text, colour, style_.has_colour);
  }

  void write_table(std::size_t first) {
    std::size_t rows = 0;
    for (const Summary& run : runs_) rows = std::max(rows, run.lines.size());
    const std::size_t from = style_.is_full || rows <= kMostRows ? 0 : first - std::min(first, kRowsBefore);
    const std::size_t to = style_.is_full ? rows : std::min(rows, from + kMostRows);
    const std::size_t margin = std::to_string(to).size() + 4;
    const std::size_t widest =
        std::max<std::size_t>((style_.width - std::min(margin, style_.width)) / runs_.size(), 12) - 3;
    const auto cell = [&](const Summary& run, std::size_t row) {
      return row < run.lines.size() ? terminal::cut(printable(run.lines[row].text), widest) : "";
    };
    std::size_t width = 8;
    for (const Summary& run : runs_) {
      for (std::size_t row = from; row < to; ++row) width = std::max(width, terminal::width_of(cell(run, row)));
    }
    const auto write_row = [&](const std::string& head, auto text_of, auto colour_of) {
      out_ += terminal::pad(head, margin);
      for (const Summary& run : runs_) {
        const std::string text = text_of(run);
        out_ += paint(text, colour_of(run)) + std::string(width + 3 - std::min(width, terminal::width_of(text)), ' ');
      }
      out_.erase(out_.find_last_not_of(' ') + 1) += '\n';
    };
    write_row("", [](const Summary& run) { return run.host; }, [](const Summary&) { return Colour::Bold; });
    if (from > 0) out_ += paint("  … " + std::to_string(from) + " equal lines (--full shows all)", Colour::Dim) + '\n';
    for (std::size_t row = from; row < to; ++row) {
      const auto differs = [&](const Summary& run) {
        const auto& base = runs_.front().lines;
        return row < run.lines.size() && row < base.size() ? run.lines[row].text != base[row].text
                                                           : (row < run.lines.size()) != (row < base.size());
      };
      write_row((std::ranges::any_of(runs_, differs) ? "≠ " : "  ") + std::to_string(row + 1),
                [&](const Summary& run) { return cell(run, row); },
                [&](const Summary& run) { return differs(run) ? Colour::Yellow : Colour::Plain; });
    }
    if (to < rows)
      out_ += paint("  … " + std::to_string(rows - to) + " more lines (--full shows all)", Colour::Dim) + '\n';
    if (std::ranges::any_of(runs_, &Summary::exit)) {
      write_row(
          "", [](const Summary& run) { return "(exit " + std::to_string(run.exit) + ")"; },
          [](const Summary&) { return Colour::Dim; });
    }
    for (bool is_first = true; const Summary& run : runs_) {
      if (run.failure.empty()) continue;
      if (std::exchange(is_first, false)) out_ += '\n';
      write_item("! " + run.host, run.failure, Colour::Red);
    }
  }

  void write_item(const std::string& head, const std::string& text, Colour colour) {
    constexpr std::size_t kColumn = 11;
    out_ += paint(terminal::pad(head, kColumn), colour);
    for (bool is_first = true;
         const std::string& line : terminal::wrap(printable(text), std::max<std::size_t>(style_.width, 40) - kColumn)) {
      out_ += std::string(std::exchange(is_first, false) ? 0 : kColumn, ' ') + line + '\n';
    }
  }

  void write_difference(const Summary& left, const Summary& right, std::size_t row) {
    out_ += '\n' +
            paint("First difference between " + left.host + " and " + right.host + ", at output line " +
                      std::to_string(row + 1),
                  Colour::Bold) +
            '\n';
    for (const Summary* run : {&left, &right}) {
      if (row >= run->lines.size()) {
        write_item("  " + run->host, "prints nothing more", Colour::Plain);
        continue;
      }
      const Printed& line = run->lines[row];
      const std::string quoted = '"' + terminal::cut(printable(line.text), kLongestQuote) + '"';
      write_item("  " + run->host, quoted + " from " + line.what + (line.why.empty() ? "" : ": " + line.why),
                 Colour::Plain);
    }
    write_item("  Rule", rule_behind(left, right, row), Colour::Green);
  }

  std::vector<Summary> runs_;
  TextStyle style_;
  std::string out_;
};

}  // namespace

std::string summarize(const Trace& trace) {
  Summary summary{trace.sources.front().name, trace.host, trace.exit};
  std::set<std::string> codes;
  std::string kind;
  for (const Scene& scene : tell(trace)) {
    const Index why = scene.job == kNone ? kNone : trace.jobs[scene.job].why;
    if (why != kNone) codes.emplace(trace.reasons[why].code);
    if (scene.job != kNone) kind = scene.kind == "report" ? scene.kind : name_of(trace.jobs[scene.job].kind);
    if (scene.kind == "report" && trace.host == "node" && trace.exit != 0 && !trace.jobs[scene.job].ran_program)
      summary.fatal_rejection = summary.lines.size();
    for (const Scene::Line& line : scene.lines) {
      if (line.kind != Scene::Line::Kind::Stdout) continue;
      summary.lines.push_back(
          {line.text, trace.place(line.site), kind, scene.what, scene.why, scene.unless, std::exchange(codes, {})});
    }
  }
  if (const auto failure = std::ranges::find_if(trace.findings, is_failure); failure != trace.findings.end()) {
    const std::string place = with_short_places(trace, trace.place(failure->site));
    summary.failure = terminal::one_line(failure->note.text()) + (place.empty() ? "" : " (" + place + ")");
    for (std::size_t index = 0; index < trace.steps.size() && index <= failure->step; ++index) {
      const Step& step = trace.steps[index];
      if (step.op == Op::Print && !step.is_stderr) summary.lines_before_failure += std::ranges::count(step.text, '\n');
    }
  }
  return nlohmann::json(summary).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string compare(const std::vector<std::string>& summaries, TextStyle style) {
  std::vector<Summary> runs;
  for (const std::string& summary : summaries) runs.push_back(nlohmann::json::parse(summary));
  return Comparer(std::move(runs), style).write();
}

}  // namespace gyre::trace
