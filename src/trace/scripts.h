#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "engine/probes.h"
#include "trace/lane.h"

namespace gyre::trace {

// The program's own scripts in one agent, with what the rewriter has found in them. All other code is a library's.
class Scripts {
 public:
  struct Script {
    std::string name;
    std::u16string text;
    bool is_eval = false;
    std::vector<int> line_starts;
    // For each insertion, where it ends in the rewritten code, and how much has been inserted by then.
    std::vector<std::pair<int, int>> insertions;
    std::vector<int> insertion_starts;
    Index source = kNone;
    std::map<std::pair<int, int>, Index> sites;
  };

  struct Scope : engine::Probes::Scope {
    Script* script = nullptr;
    // The scope of the function or program that it is in.
    int top = 0;
    std::unordered_map<std::string, int> binding_by_name;
  };

  // How often something has been traced, in the latest job to reach it and in all.
  struct Uses {
    Index job = kNone;
    int in_job = 0;
    int in_all = 0;
  };

  struct Probe {
    int start = 0;
    int end = 0;
    int scope = 0;
    std::optional<int> outer_scope;
    // The scope and index of each variable that it passes.
    std::vector<std::pair<int, int>> variables;
    Index site = kNone;
    Uses uses;
  };

  Scripts(Recording& recording, v8::Isolate* isolate) : recording_(recording), isolate_(isolate) {}

  bool begin_script(const std::string& name, v8::Local<v8::String> source, bool is_eval);
  int add_scope(engine::Probes::Scope given);
  int add_probe(const engine::Probes::Probe& given);
  void end_script(const std::vector<int>& insertions);

  [[nodiscard]] const Scope& scope(int id) const { return scopes_.at(id); }
  [[nodiscard]] Probe& probe(int id) { return probes_.at(id); }
  Index site_of(Probe& probe);
  // Whether the rewriter could do nothing with the script, or with one of the page's.
  [[nodiscard]] bool failed_to_parse(const std::string& script) const;
  // kNone if that is not one of the program's scripts.
  Index site_at(const std::string& script, int line, int column);
  [[nodiscard]] const std::string& source_name(Script& script);

  // From V8's stack. Evaluated text has no name there, and gets `current_site`.
  Origin origin(Index current_site);
  // Whether the innermost frame is the program's.
  bool is_program_running();
  // The name of the library function that has called the program's running one, if one has.
  std::string library_caller();

 private:
  struct Owner {
    Script* script = nullptr;
    // The rewriter's own, which stands in for the program's code.
    bool is_helper = false;
    // What a built-in module does as it loads is not the program's doing.
    bool is_loader = false;
  };

  const Owner& owner_of(v8::Local<v8::StackFrame> frame);
  Index source_of(Script& script);
  Index site_of(Script& script, int start, int end);

  Recording& recording_;
  v8::Isolate* isolate_;
  std::deque<Script> scripts_;
  std::deque<Scope> scopes_;
  std::deque<Probe> probes_;
  std::unordered_map<std::string, Script*> by_name_;
  std::unordered_map<int, Owner> by_v8_id_;
  int evals_ = 0;
};

std::string utf8(v8::Isolate* isolate, v8::Local<v8::Value> string);

}  // namespace gyre::trace
