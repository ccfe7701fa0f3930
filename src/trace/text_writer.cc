#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "trace/json.h"
#include "trace/story.h"
#include "trace/terminal.h"
#include "trace/writers.h"

namespace gyre::trace {
namespace {

using terminal::Colour;
using terminal::printable;
using terminal::width_of;

constexpr std::size_t kWidestLabel = 36;
constexpr std::size_t kNarrowestReason = 36;
// What an abridged account keeps of: all scenes, a stretch of them that prints nothing, and one scene's lines.
constexpr std::pair<std::size_t, std::size_t> kScenesKept{120, 30};
constexpr std::pair<std::size_t, std::size_t> kSilentScenesKept{6, 2};
constexpr std::pair<std::size_t, std::size_t> kLinesKept{40, 10};
constexpr std::size_t kLongestLine = 500;
// In milliseconds. An order that only a longer delay could change is not marked.
constexpr double kRemoteMargin = 100;

// By Scene::Line::Kind.
constexpr std::array<std::pair<std::string_view, Colour>, 3> kLineStyles{
    {{">", Colour::Bold}, {"2>", Colour::Red}, {"▌", Colour::Blue}}};

Colour colour_of(std::string_view kind) {
  if (kind == "tick") return Colour::Magenta;
  return kind == "microtask" ? Colour::Cyan : Colour::Green;
}

std::string count_of(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string time_of(const Scene& scene) { return json::number(std::floor(milliseconds(scene.time))) + " ms"; }

// How late something must be for this doubt to apply. Zero if that is not known.
double margin_of(const Note& unless) {
  const auto found = std::ranges::find(unless.parameters, "ms", [](const auto& parameter) { return parameter.first; });
  return found == unless.parameters.end() ? 0 : std::get<double>(found->second);
}

std::vector<std::string> wrap_at_clauses(const std::string& text, std::size_t width) {
  const std::size_t end = text.find("; ");
  if (width_of(text) <= width || end == std::string::npos) return terminal::wrap(text, width);
  std::vector<std::string> lines = terminal::wrap(text.substr(0, end + 1), width);
  std::ranges::move(terminal::wrap(text.substr(end + 2), width), std::back_inserter(lines));
  return lines;
}

class TextWriter {
 public:
  TextWriter(const Trace& trace, TextStyle style) : trace_(trace), style_(style), scenes_(tell(trace)) {}

  std::string write() && {
    out_ = paint(printable(trace_.sources.front().name) + " on " + trace_.host, Colour::Bold) + "\n\n";
    const std::vector<std::size_t> chosen = choose_scenes();
    for (const std::size_t index : chosen) {
      const Scene& scene = scenes_[index];
      time_width_ = std::max(time_width_, time_of(scene).size());
      kind_width_ = std::max(kind_width_, scene.kind.size());
      if (width_of(scene.what) <= kWidestLabel) what_width_ = std::max(what_width_, width_of(scene.what));
    }
    std::size_t next = 0;
    for (const std::size_t index : chosen) {
      if (index > next) omit(count_of(index - next, "more callback"));
      write_scene(scenes_[index]);
      next = index + 1;
    }
    out_ += '\n';
    write_findings();
    if (!trace_.findings.empty()) out_ += '\n';
    write_verdict();
    return std::move(out_);
  }

 private:
  [[nodiscard]] std::string paint(std::string_view text, Colour colour) const {
    return terminal::paint(text, colour, style_.has_colour);
  }
  [[nodiscard]] std::size_t indent() const { return time_width_ + kind_width_ + 4; }

  template <typename Item>
  void abridge(std::vector<Item>& items, std::size_t from, std::pair<std::size_t, std::size_t> kept) const {
    if (!style_.is_full && items.size() - from > kept.first + kept.second + 1)
      items.erase(items.begin() + from + kept.first, items.end() - kept.second);
  }

  [[nodiscard]] std::vector<std::size_t> choose_scenes() const {
    std::vector<std::size_t> chosen;
    std::size_t silent_from = 0;
    for (std::size_t index = 0; index < scenes_.size(); ++index) {
      if (!scenes_[index].lines.empty()) {
        abridge(chosen, silent_from, kSilentScenesKept);
        silent_from = chosen.size() + 1;
      }
      chosen.push_back(index);
    }
    abridge(chosen, silent_from, kSilentScenesKept);
    abridge(chosen, 0, kScenesKept);
    return chosen;
  }

  void omit(const std::string& what) {
    out_ += std::string(indent(), ' ') + paint("… " + what + " (--full shows all)", Colour::Dim) + '\n';
  }

  // Goes on from `column` in the current line.
  void write_wrapped(const std::string& text, std::size_t column, Colour colour) {
    const std::size_t room = std::max(style_.width - std::min(column, style_.width), kNarrowestReason);
    for (bool is_first = true; const std::string& line : wrap_at_clauses(printable(text), room)) {
      out_ += std::string(std::exchange(is_first, false) ? 0 : column, ' ') + paint(line, colour) + '\n';
    }
  }

  void write_remark(std::string_view mark, const std::string& text, Colour colour) {
    if (text.empty()) return;
    out_ += std::string(indent(), ' ') + paint(mark, colour) + ' ';
    write_wrapped(text, indent() + 2, colour);
  }

  [[nodiscard]] bool is_close(const Scene& scene) const {
    if (scene.unless.empty()) return false;
    const Note& unless = trace_.reasons[trace_.jobs[scene.job].unless];
    // The verdict says once that threads race.
    return style_.is_full || (margin_of(unless) < kRemoteMargin && unless.code != "unless-agent");
  }

  void write_scene(const Scene& scene) {
    if (trace_.agents.size() > 1 && std::exchange(agent_, scene.agent) != scene.agent) {
      out_ += paint("── " + printable(trace_.agents[scene.agent].name), Colour::Blue) + '\n';
    }
    const std::string time = time_of(scene);
    const std::string shown_time = std::exchange(time_, time) == time ? "" : time;
    out_ += std::string(time_width_ - shown_time.size(), ' ') + paint(shown_time, Colour::Dim) + "  ";
    const std::string what = printable(scene.what);
    out_ += paint(terminal::pad(scene.kind, kind_width_), colour_of(scene.kind)) + "  " + what;
    std::string why = std::exchange(why_, scene.why) == scene.why ? "" : scene.why;
    if (!scene.overtook.empty()) why += (why.empty() ? "ahead of " : "; ahead of ") + scene.overtook;
    if (why.empty()) {
      out_ += '\n';
    } else {
      const std::size_t column = indent() + what_width_ + 2;
      const bool fits = width_of(what) <= what_width_ && column + kNarrowestReason <= style_.width;
      const std::size_t start = column + kNarrowestReason <= style_.width ? column : indent() + 2;
      out_ += fits ? std::string(what_width_ + 2 - width_of(what), ' ') : '\n' + std::string(start, ' ');
      write_wrapped(why, start, Colour::Dim);
    }
    write_remark("!", scene.late, Colour::Red);
    if (is_close(scene)) {
      write_remark("?", std::exchange(unless_, scene.unless) == scene.unless ? "likewise" : scene.unless,
                   Colour::Yellow);
    }

    std::vector<const Scene::Line*> lines;
    for (const Scene::Line& line : scene.lines) lines.push_back(&line);
    abridge(lines, 0, kLinesKept);
    for (const Scene::Line* next = scene.lines.data(); const Scene::Line* line : lines) {
      if (line > next) omit(count_of(line - next, "more line"));
      write_line(*line);
      next = line + 1;
    }
  }

  void write_line(const Scene::Line& line) {
    const std::string text = style_.is_full
                                 ? printable(line.text)
                                 : terminal::cut(printable(line.text.substr(0, 4 * kLongestLine)), kLongestLine);
    const auto [mark, colour] = kLineStyles.at(static_cast<std::size_t>(line.kind));
    out_ +=
        std::string(indent(), ' ') + paint(mark, Colour::Dim) + (text.empty() ? "" : " ") + paint(text, colour) + '\n';
  }

  void write_findings() {
    for (const Finding& finding : trace_.findings) {
      const std::string text = terminal::one_line(finding.note.text());
      const std::string place = trace_.place(finding.site);
      const bool names_place = place.empty() || text.find(place + ")") != std::string::npos;
      out_ += paint("! ", Colour::Red);
      write_wrapped(with_short_places(trace_, names_place ? text : place + ": " + text), 2, Colour::Plain);
    }
  }

  [[nodiscard]] std::string verdict() const {
    if (std::ranges::any_of(scenes_, [&](const Scene& scene) { return is_close(scene); })) {
      const std::string where = trace_.agents.size() > 1 ? "At each ?, and between threads," : "At each ?";
      return where + " the order depends on timing. `gyre explore` tries the other orders.";
    }
    if (trace_.hit_limit || trace_.is_cut_short || scenes_.size() < 2) return "";
    if (trace_.agents.size() > 1) return "The order between the threads depends on timing.";
    std::optional<double> margin;
    bool frames_race = false;
    std::string left_waiting;
    for (const Job& job : trace_.jobs) {
      if (job.unless == kNone) continue;
      const double own = margin_of(trace_.reasons[job.unless]);
      const bool only_paints = job.kind == JobKind::Frame && !job.ran_program;
      if (!only_paints) margin = std::min(own, margin.value_or(own));
      frames_race |= only_paints;
      for (const auto& [name, value] : trace_.reasons[job.unless].parameters) {
        if (job.kind == JobKind::BeforeExit && own < kRemoteMargin && name == "other")
          left_waiting = with_short_places(trace_, std::get<std::string>(value));
      }
    }
    if (margin >= kRemoteMargin)
      return "This order holds unless something is " + json::number(margin.value_or(0)) + " ms late.";
    if (!left_waiting.empty())
      return "The loop did not wait for " + left_waiting + ", which is unreferenced. With other timing it could run.";
    if (margin) return "The order may depend on the timing of work that is not shown.";
    return frames_race ? "This order of callbacks is guaranteed, except for when the page is painted."
                       : "This order of callbacks is guaranteed: no delay can change it.";
  }

  // A request of the program's that the thread pool had while a statement ran, or kNone.
  [[nodiscard]] Index overlapping_request() const {
    std::set<Index> under_way;
    for (const Step& step : trace_.steps) {
      if (step.op == Op::Line && !under_way.empty()) return *under_way.begin();
      if (step.op == Op::Start || step.op == Op::Cancel) under_way.erase(step.job);
      if (step.op != Op::Queue || step.queue != Queue::Outside) continue;
      const Job& job = trace_.jobs[step.job];
      if (job.holder == Holder::ThreadPool && job.site != kNone && job.api != "import") under_way.insert(step.job);
    }
    return kNone;
  }

  void write_verdict() {
    const bool failed = trace_.exit != 0 && !trace_.hit_limit;
    if (failed) out_ += "The program ended with exit code " + std::to_string(trace_.exit) + ".\n";
    if (const std::string text = verdict(); !text.empty()) write_wrapped(text, 0, Colour::Plain);
    if (const Index request = overlapping_request(); request != kNone) {
      write_wrapped(with_short_places(trace_, trace_.label(request)) +
                        " was under way while the program ran. If both use one file, the result depends on timing.",
                    0, Colour::Plain);
    }
    if (out_.ends_with("\n\n")) out_.pop_back();
  }

  const Trace& trace_;
  TextStyle style_;
  std::vector<Scene> scenes_;
  std::string out_;
  std::size_t time_width_ = 0;
  std::size_t kind_width_ = 0;
  std::size_t what_width_ = 0;
  std::string time_;
  std::string why_;
  Index agent_ = kNone;
  std::string unless_;
};

}  // namespace

std::string to_text(const Trace& trace, TextStyle style) { return TextWriter(trace, style).write(); }

}  // namespace gyre::trace
