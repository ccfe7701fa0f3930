#include "trace/story.h"

#include <algorithm>
#include <utility>

namespace gyre::trace {
namespace {

class Teller {
 public:
  explicit Teller(const Trace& trace)
      : trace_(trace),
        takes_part_(trace.jobs.size()),
        was_overtaken_(trace.sites.size()),
        agents_(trace.agents.size()) {
    for (const Step& step : trace.steps) {
      const bool is_programs = step.op > Op::End && step.op != Op::Exit;
      if (step.job == kNone || (!is_programs && (step.op != Op::Start || trace.jobs[step.job].is_task()))) continue;
      takes_part_[step.job] = true;
      // Node's entry does nothing but load a module.
      const Index task = trace.jobs[step.job].ran_in;
      if (task != kNone && trace.jobs[task].kind != JobKind::Script) takes_part_[task] = true;
    }
    for (Index index = 0; index < trace.jobs.size(); ++index) {
      const Job& job = trace.jobs[index];
      const bool held_tasks_back =
          job.kind == JobKind::Frame && job.priority == loop::Priority::Input && !job.overtook.empty();
      if (job.ran_program || held_tasks_back) takes_part_[index] = true;
    }
  }

  std::vector<Scene> tell() && {
    for (const Step& step : trace_.steps) {
      AgentState& agent = agents_[step.agent];
      switch (step.op) {
        case Op::Start:
          if (takes_part_[step.job]) begin(step);
          break;
        case Op::Call:
          if (agent.depth == 0) call(step);
          [[fallthrough]];
        case Op::Resume:
          ++agent.depth;
          break;
        case Op::Return:
        case Op::Throw:
        case Op::Await:
        case Op::Yield:
          --agent.depth;
          break;
        case Op::Print:
          add_lines(step, step.is_stderr ? Scene::Line::Kind::Stderr : Scene::Line::Kind::Stdout);
          break;
        case Op::Paint:
          add_lines(step, Scene::Line::Kind::Paint);
          break;
        default:
          break;
      }
    }
    return std::move(scenes_);
  }

 private:
  struct AgentState {
    int depth = 0;
    Index called_task = kNone;
  };

  [[nodiscard]] std::string reason(Index index) const {
    return index == kNone ? "" : with_short_places(trace_, trace_.reasons[index].text());
  }

  [[nodiscard]] std::string at(Index site) const {
    return site == kNone ? "" : " (" + with_short_places(trace_, trace_.place(site)) + ")";
  }

  [[nodiscard]] std::string describe(const Job& job) const {
    if (job.kind == JobKind::Script || job.purpose == Purpose::Module) {
      if (job.callback == kNone) return with_short_places(trace_, trace_.sources.front().name);
      return job.name.ends_with("html") ? "<script>" + at(job.callback) : with_short_places(trace_, job.name);
    }
    if (job.purpose == Purpose::Await) {
      const std::string cost =
          job.rounds == 0 ? "" : ", " + std::to_string(job.rounds) + (job.rounds == 1 ? " round" : " rounds");
      return "await" + (job.name.empty() || job.name.find('.') != std::string::npos ? "" : " in " + job.name) +
             at(job.site) + cost;
    }
    if (job.api == "await" && job.purpose != Purpose::Callback)
      return "await" + at(job.site) + (job.purpose == Purpose::CallThen ? ", round 1" : ", round 2");
    if (job.kind == JobKind::Frame && !job.ran_program) return "paint";
    const std::string callback = job.name.empty() ? "" : " → " + job.name;
    if (!job.event.empty()) return job.event + callback + at(job.callback);
    if (job.site == kNone && job.callback == kNone) return "library code";
    if (job.site == kNone)
      return (job.name.empty() && job.callback != kNone ? "callback" : job.name) + at(job.callback);
    // A handle's callbacks are far from where it was opened.
    if (job.handle != kNone && job.callback != kNone)
      return job.api + at(job.site) + " → " + (job.name.empty() ? "callback" : job.name) + at(job.callback);
    return job.api + at(job.site) + callback;
  }

  void begin(const Step& step) {
    const Job& job = trace_.jobs[step.job];
    Scene& scene = scenes_.emplace_back(step.job, step.agent, step.time, std::string(name_of(job.kind)), describe(job),
                                        reason(job.why));
    if (job.kind == JobKind::Tick && !job.event.empty()) scene.kind = "report";
    scene.late = reason(job.late);
    if (job.kind != JobKind::Frame || job.ran_program) scene.unless = reason(job.unless);
    // Once is enough to say that something has to wait, and a longer delay speaks for itself.
    for (const Index index : job.overtook) {
      const Job& other = trace_.jobs[index];
      const bool is_plain = other.due.value_or(step.time) > step.time + std::chrono::milliseconds(1) ||
                            (other.kind == job.kind && !job.is_task());
      if (is_plain || !other.ran_program || other.site == kNone || was_overtaken_[other.site]) continue;
      was_overtaken_[other.site] = true;
      scene.overtook = with_short_places(trace_, trace_.label(index));
      break;
    }
  }

  // A page's task may have several callbacks, each followed by microtasks.
  void call(const Step& step) {
    if (!trace_.is_page() || step.job == kNone || !trace_.jobs[step.job].is_task()) return;
    const bool is_first = std::exchange(agents_[step.agent].called_task, step.job) != step.job;
    if (is_first && scenes_.back().job == step.job) return;
    const bool is_script = step.text == trace_.sources[trace_.sites[step.site].source].name;
    std::string name = is_script ? "<script>" : step.text;
    if (name == "(anonymous)") name = "callback";
    const std::string what = is_script && !step.text.ends_with("html") ? step.text : name + at(step.site);
    scenes_.emplace_back(step.job, step.agent, step.time, "", what, "still the same task");
  }

  void add_lines(const Step& step, Scene::Line::Kind kind) {
    if (scenes_.empty() || scenes_.back().job != step.job || scenes_.back().agent != step.agent) {
      Scene& scene = scenes_.emplace_back(step.job, step.agent, step.time);
      if (step.job != kNone) {
        scene.what = kind == Scene::Line::Kind::Paint ? "paint" : describe(trace_.jobs[step.job]);
        scene.why = "still the same task";
      }
      is_line_open_ = false;
    }
    auto& lines = scenes_.back().lines;
    std::string_view rest = step.text;
    do {
      if (!is_line_open_ || lines.empty() || lines.back().kind != kind) lines.push_back({kind, "", step.site});
      const std::size_t end = rest.find('\n');
      lines.back().text += rest.substr(0, end);
      is_line_open_ = end == std::string_view::npos;
      rest.remove_prefix(is_line_open_ ? rest.size() : end + 1);
    } while (!rest.empty());
  }

  const Trace& trace_;
  std::vector<bool> takes_part_;
  std::vector<bool> was_overtaken_;
  std::vector<AgentState> agents_;
  std::vector<Scene> scenes_;
  bool is_line_open_ = false;
};

}  // namespace

std::vector<Scene> tell(const Trace& trace) { return Teller(trace).tell(); }

std::string with_short_places(const Trace& trace, std::string text) {
  const auto base_name = [](const Source& source) { return source.name.substr(source.name.rfind('/') + 1); };
  for (const Source& source : trace.sources) {
    if (text.find(source.name) == std::string::npos) continue;
    const std::string base = base_name(source);
    if (std::ranges::count(trace.sources, base, base_name) > 1) continue;
    const std::string place = trace.sources.size() == 1 ? "line " : base + ":";
    for (std::size_t start = 0; (start = text.find(source.name + ":", start)) != std::string::npos; ++start) {
      const bool is_whole_path = start == 0 || text[start - 1] == ' ' || text[start - 1] == '(';
      if (is_whole_path) text.replace(start, source.name.size() + 1, place);
    }
    if (text == source.name) return base;
  }
  return text;
}

}  // namespace gyre::trace
