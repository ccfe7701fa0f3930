// Source: the Trace Event Format. Each agent is a thread, with jobs and calls as nested slices, and a flow from where
// each job was asked for to its start.

#include <algorithm>
#include <cmath>
#include <map>

#include "trace/json.h"
#include "trace/writers.h"

namespace gyre::trace {
namespace {

using Arguments = std::vector<std::pair<std::string_view, std::string>>;

class PerfettoWriter {
 public:
  explicit PerfettoWriter(const Trace& trace)
      : trace_(trace), depths_(trace.agents.size()), has_flow_(trace.jobs.size()) {}

  std::string write() && {
    event('M', "process_name", "", {{"name", trace_.sources.front().name + " on " + trace_.host}});
    for (const Agent& agent : trace_.agents) {
      event('M', "thread_name", "", {{"name", agent.name}});
      ++agent_;
    }
    std::multimap<Index, const Finding*> findings;
    for (const Finding& finding : trace_.findings)
      findings.emplace(std::min<Index>(finding.step, trace_.steps.size() - 1), &finding);
    for (Index index = 0; const Step& step : trace_.steps) {
      agent_ = step.agent;
      // Computing is free on the virtual clock, and a slice with no length cannot be seen.
      if (step.op != Op::Line) microseconds_ = std::max(microseconds_ + 1, std::round(milliseconds(step.time) * 1000));
      write_step(step);
      for (auto [found, end] = findings.equal_range(index++); found != end; ++found) {
        event('i', found->second->note.text(), "finding", {{"at", trace_.place(found->second->site)}});
      }
    }
    for (agent_ = 0; agent_ < depths_.size(); ++agent_) {
      while (depths_[agent_] > 0) end_slice();
    }
    return R"({"displayTimeUnit":"ms","traceEvents":[)" + events_ + "\n]}\n";
  }

 private:
  void write_step(const Step& step) {
    switch (step.op) {
      case Op::Queue:
        if (!has_flow_[step.job] && depths_[agent_] > 0 && trace_.jobs[step.job].started) flow('s', step.job);
        break;
      case Op::Start:
        start_job(step.job);
        break;
      case Op::Call:
      case Op::Resume:
        begin_slice(step.text, "call", {{"at", trace_.place(step.site)}});
        break;
      case Op::End:
      case Op::Return:
      case Op::Throw:
      case Op::Await:
      case Op::Yield:
        end_slice();
        break;
      case Op::Print:
        event('i', step.text.substr(0, step.text.find('\n')), step.is_stderr ? "stderr" : "stdout",
              {{"text", step.text}});
        break;
      case Op::Paint:
        event('i', "paint", "paint", {{"text", step.text}});
        break;
      default:
        break;
    }
  }

  void start_job(Index index) {
    const Job& job = trace_.jobs[index];
    const auto reason = [&](Index note) { return note == kNone ? "" : trace_.reasons[note].text(); };
    begin_slice(trace_.label(index), name_of(job.kind),
                {{"why", reason(job.why)},
                 {"order", job.unless == kNone ? "guaranteed" : reason(job.unless)},
                 {"late", reason(job.late)},
                 {"phase", job.is_task() && !trace_.is_page() ? std::string(name_of(job.phase)) : ""},
                 {"cpu_ms", job.is_task() ? json::number(milliseconds(job.cpu)) : ""}});
    if (has_flow_[index]) flow('f', index);
  }

  void begin_slice(const std::string& name, std::string_view category, const Arguments& arguments) {
    ++depths_[agent_];
    event('B', name, category, arguments);
  }

  void end_slice() {
    --depths_[agent_];
    event('E', "", "", {});
  }

  void flow(char phase, Index job) {
    has_flow_[job] = true;
    event(phase, "asks for", "flow", {}, R"(,"bp":"e","id":)" + std::to_string(job + 1));
  }

  void event(char phase, const std::string& name, std::string_view category, const Arguments& arguments,
             const std::string& more = "") {
    std::string text = std::string("\n{\"ph\":\"") + phase + R"(","pid":1,"tid":)" + std::to_string(agent_ + 1) +
                       ",\"ts\":" + json::number(microseconds_);
    if (!name.empty()) text += ",\"name\":" + json::quote(name);
    if (!category.empty()) text += ",\"cat\":" + json::quote(category);
    std::string members;
    for (const auto& [key, value] : arguments) {
      if (!value.empty()) json::append(members, json::quote(key) + ":" + json::quote(value));
    }
    if (!members.empty()) text += ",\"args\":{" + members + "}";
    json::append(events_, text + more + "}");
  }

  const Trace& trace_;
  std::vector<int> depths_;
  std::vector<bool> has_flow_;
  std::string events_;
  Index agent_ = 0;
  double microseconds_ = 0;
};

}  // namespace

std::string to_perfetto(const Trace& trace) { return PerfettoWriter(trace).write(); }

}  // namespace gyre::trace
