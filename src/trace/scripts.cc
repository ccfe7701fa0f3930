#include "trace/scripts.h"

#include <algorithm>
#include <bit>

namespace gyre::trace {
namespace {

// A larger script is generated, and would take seconds to rewrite.
constexpr int kLongestScript = 500'000;
constexpr int kMostEvals = 200;
constexpr int kFramesSearched = 24;
// See inlineScriptName in host/browser/window/errors.js.
constexpr std::string_view kInlineScriptMark = "#gyre-script-";
constexpr std::string_view kHelperPrefix = "node:internal/gyre/engine/rewrite/";

bool is_library(std::string_view name) {
  return name.starts_with("node:") || name.find("/node_modules/") != std::string_view::npos ||
         name.ends_with(".min.js") || name.ends_with("]-wrapper");
}

bool is_in_name(char16_t unit) { return unit > 0x7f || unit == '_' || unit == '$' || std::isalnum(unit) != 0; }

std::vector<int> find_line_starts(std::u16string_view text) {
  std::vector starts{0};
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char16_t unit = text[index];
    const bool is_lone_return = unit == '\r' && !text.substr(index + 1).starts_with('\n');
    if (unit == '\n' || is_lone_return || unit == u'\u2028' || unit == u'\u2029') starts.push_back(index + 1);
  }
  return starts;
}

// An offset inside an insertion stands for the place where that was inserted.
int written_offset(const Scripts::Script& script, int offset) {
  const auto next = std::ranges::upper_bound(script.insertions, offset, {}, &std::pair<int, int>::first);
  if (next != script.insertions.end())
    offset = std::min(offset, script.insertion_starts[next - script.insertions.begin()]);
  return std::clamp<int>(offset - (next == script.insertions.begin() ? 0 : next[-1].second), 0, script.text.size());
}

std::string utf8(v8::Isolate* isolate, std::u16string_view text) {
  const auto* units = std::bit_cast<const std::uint16_t*>(text.data());
  return trace::utf8(isolate, v8::String::NewFromTwoByte(isolate, units, {}, text.size()).ToLocalChecked());
}

}  // namespace

std::string utf8(v8::Isolate* isolate, v8::Local<v8::Value> string) {
  return !string.IsEmpty() && string->IsString() ? engine::from_script<std::string>(isolate, string) : "";
}

bool Scripts::begin_script(const std::string& name, v8::Local<v8::String> source, bool is_eval) {
  if (is_library(name)) return false;
  if (source->Length() > kLongestScript) {
    const std::string shown = is_eval ? "eval" : recording_.name_source(name.substr(0, name.find(kInlineScriptMark)));
    recording_.trace.findings.push_back({{"script-too-long", {{"name", shown}}}});
    return false;
  }
  if (is_eval && ++evals_ > kMostEvals) return false;
  Script& script = scripts_.emplace_back(Script{name, std::u16string(source->Length(), 0), is_eval});
  source->WriteV2(isolate_, 0, source->Length(), std::bit_cast<std::uint16_t*>(script.text.data()));
  script.line_starts = find_line_starts(script.text);
  if (!is_eval) {
    by_name_[name] = &script;
    source_of(script);
  }
  return true;
}

int Scripts::add_scope(engine::Probes::Scope given) {
  const int id = scopes_.size();
  Scope& scope = scopes_.emplace_back(Scope{std::move(given), &scripts_.back(), id});
  if (scope.kind == "block" && scope.parent) scope.top = scopes_[*scope.parent].top;
  for (int index = 0; const auto& binding : scope.bindings) scope.binding_by_name[binding.name] = index++;
  return id;
}

int Scripts::add_probe(const engine::Probes::Probe& given) {
  Probe& probe = probes_.emplace_back(Probe{given.start, given.end, given.scope, given.outer_scope});
  for (std::size_t index = 0; const int id : given.value_scopes) {
    probe.variables.emplace_back(id, scope(id).binding_by_name.at(given.value_names.at(index++)));
  }
  return probes_.size() - 1;
}

void Scripts::end_script(const std::vector<int>& insertions) {
  Script& script = scripts_.back();
  int inserted = 0;
  for (std::size_t index = 0; index + 1 < insertions.size(); index += 2) {
    inserted += insertions[index + 1] - insertions[index];
    script.insertion_starts.push_back(insertions[index]);
    script.insertions.emplace_back(insertions[index + 1], inserted);
  }
}

Index Scripts::site_of(Probe& probe) {
  if (probe.site == kNone) probe.site = site_of(*scope(probe.scope).script, probe.start, probe.end);
  return probe.site;
}

bool Scripts::failed_to_parse(const std::string& script) const {
  return std::ranges::any_of(by_name_, [&](const auto& entry) {
    return (entry.first == script || entry.first.starts_with(script + "#")) && entry.second->insertions.empty();
  });
}

Index Scripts::site_at(const std::string& script, int line, int column) {
  auto found = by_name_.find(script);
  if (found == by_name_.end()) {
    found = std::ranges::find_if(by_name_, [&](auto& entry) { return entry.first.starts_with(script + "#"); });
  }
  if (found == by_name_.end() || line < 1) return kNone;
  column = std::max(column, 0);
  recording_.trace.sites.push_back({source_of(*found->second), line, column, line, column + 1});
  return recording_.trace.sites.size() - 1;
}

const std::string& Scripts::source_name(Script& script) { return recording_.trace.sources[source_of(script)].name; }

Origin Scripts::origin(Index current_site) {
  const v8::HandleScope handles(isolate_);
  const auto stack = v8::StackTrace::CurrentStackTrace(isolate_, kFramesSearched);
  Origin origin;
  v8::Local<v8::StackFrame> callee;
  for (int depth = 0; depth < stack->GetFrameCount(); ++depth) {
    const auto frame = stack->GetFrame(isolate_, depth);
    const auto [script, is_helper, is_loader] = owner_of(frame);
    if (is_loader) return {};
    if (is_helper) continue;
    if (script == nullptr && !(frame->IsEval() && current_site != kNone)) {
      callee = frame;
      ++origin.library_frames;
      continue;
    }
    origin.site = current_site;
    if (script != nullptr) {
      // V8 points at the name in a call, or just past it if it is a keyword, such as `catch`.
      int start = written_offset(*script, frame->GetSourcePosition());
      const bool is_past_name = script->text[start] == '(';
      while (is_past_name && start > 0 && is_in_name(script->text[start - 1])) --start;
      const auto rest = std::u16string_view(script->text).substr(start);
      const int length = std::ranges::find_if_not(rest, is_in_name) - rest.begin();
      origin.site = site_of(*script, start, std::min<int>(start + std::max(length, 1), script->text.size()));
      origin.api = utf8(isolate_, rest.substr(0, length));
    }
    if ((origin.api.empty() || origin.api == "new") && !callee.IsEmpty()) {
      origin.api = trace::utf8(isolate_, callee->GetFunctionName());
      if (origin.api.starts_with("set ") || origin.api.starts_with("get ")) origin.api.erase(0, 4);
    }
    break;
  }
  return origin;
}

bool Scripts::is_program_running() {
  const v8::HandleScope handles(isolate_);
  const auto stack = v8::StackTrace::CurrentStackTrace(isolate_, 1);
  return stack->GetFrameCount() > 0 && owner_of(stack->GetFrame(isolate_, 0)).script != nullptr;
}

std::string Scripts::library_caller() {
  const v8::HandleScope handles(isolate_);
  const auto stack = v8::StackTrace::CurrentStackTrace(isolate_, kFramesSearched);
  // The outermost of the library's frames is the one that the program called.
  std::string name;
  for (int depth = 1; depth < stack->GetFrameCount(); ++depth) {
    const auto frame = stack->GetFrame(isolate_, depth);
    const auto [script, is_helper, is_loader] = owner_of(frame);
    if (script != nullptr || frame->IsEval()) return name;
    if (!is_helper) name = trace::utf8(isolate_, frame->GetFunctionName());
  }
  return "";
}

const Scripts::Owner& Scripts::owner_of(v8::Local<v8::StackFrame> frame) {
  const auto [entry, is_new] = by_v8_id_.try_emplace(frame->GetScriptId());
  if (is_new) {
    const std::string name = trace::utf8(isolate_, frame->GetScriptName());
    const auto script = by_name_.find(name);
    entry->second = {script != by_name_.end() ? script->second : nullptr, name.starts_with(kHelperPrefix),
                     name == "node:internal/bootstrap/realm" || name == "node:internal/gyre/engine/loader"};
  }
  return entry->second;
}

// Agents and scripts that have the same file share its source.
Index Scripts::source_of(Script& script) {
  if (script.source != kNone) return script.source;
  const std::size_t mark = script.name.find(kInlineScriptMark);
  // A timer's string goes by the name of its page.
  const bool is_text = script.is_eval || (mark == std::string::npos && script.name.ends_with(".html"));
  Source source{is_text ? "eval" : recording_.name_source(script.name.substr(0, mark))};
  std::vector<Source>& sources = recording_.trace.sources;
  const auto markup = mark != std::string::npos ? recording_.read_page(source.name) : std::nullopt;
  source.text = markup ? *markup : utf8(isolate_, script.text);
  // CommonJS keeps it, so the columns count it.
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  const bool has_bom = source.text.starts_with(kBom);
  // Node finds `app.js` or `app/index.js` for `app`.
  if (sources.size() == 1 && sources[0].text.empty() && source.name.starts_with(sources[0].name)) sources[0] = source;
  // The entry was read from its file, so it still has its types and its first line.
  const auto is_same = [&](const Source& known) {
    return known.name == source.name && (&known == sources.data() || known.text == source.text);
  };
  script.source = std::ranges::find_if(sources, is_same) - sources.begin();
  if (script.source == sources.size()) sources.push_back(std::move(source));
  std::string& shown = sources[script.source].text;
  if (has_bom && !shown.starts_with(kBom)) shown.insert(0, kBom);
  return script.source;
}

Index Scripts::site_of(Script& script, int start, int end) {
  std::vector<Site>& sites = recording_.trace.sites;
  const auto [entry, is_new] = script.sites.try_emplace({start, end}, sites.size());
  if (is_new) {
    const auto line_of = [&](int offset) -> int {
      return std::ranges::upper_bound(script.line_starts, offset) - script.line_starts.begin();
    };
    const int first = line_of(start);
    const int last = line_of(end);
    sites.push_back(
        {source_of(script), first, start - script.line_starts[first - 1], last, end - script.line_starts[last - 1]});
  }
  return entry->second;
}

}  // namespace gyre::trace
