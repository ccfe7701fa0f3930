#include "trace/json.h"
#include "trace/writers.h"

namespace gyre::trace {
namespace {

class JsonWriter {
 public:
  explicit JsonWriter(const Trace& trace) : trace_(trace) {}

  std::string write() && {
    out_ = "{\"version\":1";
    word("host", trace_.host);
    word("clock", trace_.is_live ? "live" : "virtual");
    const auto line = [&](const auto& printed) { out_ += json::quote(printed.first); };
    list("stdout", trace_.lines(false), line);
    list("stderr", trace_.lines(true), line);
    number("exit", trace_.exit);
    objects("sources", trace_.sources, [&](const Source& source) {
      word("name", source.name);
      key("text") += json::quote(source.text);
    });
    list("sites", trace_.sites, [&](const Site& site) {
      out_ += '[' + std::to_string(site.source);
      for (const int part : {site.line, site.column, site.end_line, site.end_column})
        out_ += ',' + std::to_string(part);
      out_ += ']';
    });
    objects("agents", trace_.agents, [&](const Agent& agent) {
      word("name", agent.name);
      index("parent", agent.parent);
    });
    objects("jobs", trace_.jobs, [&](const Job& job) { write_job(job); });
    objects("reasons", trace_.reasons, [&](const Note& note) { write_note(note); });
    objects("steps", trace_.steps, [&](const Step& step) { write_step(step); });
    objects("findings", trace_.findings, [&](const Finding& finding) {
      write_note(finding.note);
      index("at", finding.site);
      index("job", finding.job);
      index("step", finding.step);
    });
    return std::move(out_ += "}\n");
  }

 private:
  std::string& key(std::string_view name) {
    if (out_.back() != '{') out_ += ',';
    return ((out_ += '"') += name) += "\":";
  }

  void word(std::string_view name, std::string_view text) {
    if (!text.empty()) key(name) += json::quote(text);
  }

  void number(std::string_view name, double value) { key(name) += json::number(value); }

  void index(std::string_view name, Index value) {
    if (value != kNone) key(name) += std::to_string(value);
  }

  template <typename Items, typename Write>
  void list(std::string_view name, const Items& items, Write write_item) {
    key(name) += '[';
    for (const auto& item : items) {
      if (out_.back() != '[') out_ += ',';
      write_item(item);
    }
    out_ += ']';
  }

  // One to a line, for tools that read lines.
  template <typename Items, typename Write>
  void objects(std::string_view name, const Items& items, Write write_members) {
    list(name, items, [&](const auto& item) {
      out_ += "\n{";
      write_members(item);
      out_ += '}';
    });
  }

  void write_note(const Note& note) {
    word("code", note.code);
    if (!note.parameters.empty()) {
      key("params") += '{';
      for (const auto& [name, value] : note.parameters) {
        const double* amount = std::get_if<double>(&value);
        key(name) += amount != nullptr ? json::number(*amount) : json::quote(std::get<std::string>(value));
      }
      out_ += '}';
    }
    word("text", note.text());
  }

  void write_job(const Job& job) {
    word("kind", name_of(job.kind));
    key("api") += json::quote(job.api.empty() ? job.event : job.api);
    word("name", job.name);
    word("event", job.event);
    index("at", job.site);
    index("callback", job.callback);
    index("by", job.by);
    if (job.delay) number("delay", milliseconds(*job.delay));
    word("holder", name_of(job.holder));
  }

  void write_step(const Step& step) {
    word("op", name_of(step.op));
    if (const double time = milliseconds(step.time); time != time_) number("t", time_ = time);
    if (step.agent != 0) index("agent", step.agent);
    if (step.op > Op::Phase && step.op <= Op::End) index("job", step.job);
    if (step.op <= Op::End) write_job_step(step, trace_.jobs[step.job]);
    if (step.op == Op::Call || step.op == Op::Resume) word("name", step.text);
    if (step.op == Op::Await && step.count > 0) number("rounds", step.count);
    if (step.op == Op::Fold) {
      word("what", step.text);
      number("count", step.count);
    }
    if (step.op == Op::Print) word("stream", step.is_stderr ? "stderr" : "stdout");
    if (step.op == Op::Print || step.op == Op::Paint) key("text") += json::quote(step.text);
    index("at", step.site);
    out_ += step.details;
  }

  void write_job_step(const Step& step, const Job& job) {
    if (step.op == Op::Phase) word("phase", name_of(job.phase));
    word("queue", name_of(step.queue));
    if (step.queue == Queue::Outside && job.due) number("due", milliseconds(*job.due));
    if (step.op == Op::End && job.is_task()) number("cpu", milliseconds(job.cpu));
    if (step.op != Op::Start) return;
    index("why", job.why);
    key("guaranteed") += job.unless == kNone ? "true" : "false";
    index("unless", job.unless);
    if (!job.overtook.empty()) list("overtook", job.overtook, [&](Index other) { out_ += std::to_string(other); });
    index("late", job.late);
  }

  const Trace& trace_;
  std::string out_;
  double time_ = 0;
};

}  // namespace

std::string to_json(const Trace& trace) { return JsonWriter(trace).write(); }

}  // namespace gyre::trace
