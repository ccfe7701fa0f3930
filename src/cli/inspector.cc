#include "cli/inspector.h"

#include <filesystem>

#include "engine/source_location.h"

namespace gyre::cli {
namespace {

using explore::Caller;

// Enough to get from a timer's or a clock's glue to whoever called it.
constexpr int kFramesToCaller = 8;

v8::Isolate* running_isolate() {
  v8::Isolate* isolate = v8::Isolate::TryGetCurrent();
  return isolate != nullptr && isolate->InContext() ? isolate : nullptr;
}

std::string short_running_line() {
  v8::Isolate* isolate = running_isolate();
  std::string line = isolate != nullptr ? engine::running_line(isolate) : "";
  std::error_code unknown;
  const std::string directory = std::filesystem::current_path(unknown) / "";
  for (const std::string& prefix : {std::string("file://"), directory, std::string("http://gyre.localhost/")}) {
    if (line.starts_with(prefix)) line.erase(0, prefix.size());
  }
  return line;
}

bool is_test_runner(std::string_view script) {
  return script.starts_with("node:internal/test_runner/") || script.ends_with("/mocha.js") ||
         script.find("/mocha/lib/") != std::string_view::npos;
}

Caller caller() {
  v8::Isolate* isolate = running_isolate();
  if (isolate == nullptr) return Caller::Runtime;
  const v8::HandleScope scope(isolate);
  const auto stack = v8::StackTrace::CurrentStackTrace(isolate, kFramesToCaller, v8::StackTrace::kScriptName);
  for (int depth = 0; depth < stack->GetFrameCount(); ++depth) {
    const v8::String::Utf8Value name(isolate, stack->GetFrame(isolate, depth)->GetScriptName());
    const std::string_view script = name.length() > 0 ? *name : "";
    if (is_test_runner(script)) return Caller::TestRunner;
    if (!script.starts_with("node:")) return Caller::Program;
  }
  return Caller::Runtime;
}

}  // namespace

explore::Inspector stack_inspector() { return {short_running_line, caller}; }

}  // namespace gyre::cli
