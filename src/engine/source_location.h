#pragma once

#include <v8.h>

#include <tuple>

#include "engine/agent.h"

namespace gyre::engine {

// Resource name, line from 1, start and end columns from 0, and the text of the line.
using SourceLocation = std::tuple<Value, int, int, int, v8::Local<v8::String>>;

inline SourceLocation locate(Agent& agent, v8::Local<v8::Message> message) {
  const auto context = agent.context();
  return {message->GetScriptResourceName(), message->GetLineNumber(context).FromMaybe(0), message->GetStartColumn(),
          message->GetEndColumn(), message->GetSourceLine(context).FromMaybe(v8::String::Empty(agent.isolate()))};
}

// Runs `compile`, which returns a Maybe. An error's own stack does not say where the faulty source is, so the glue is
// told before the error goes on.
template <typename Compile>
auto check_source(Agent& agent, Compile compile) {
  v8::TryCatch attempt(agent.isolate());
  auto result = compile();
  if (attempt.HasCaught()) {
    if (attempt.CanContinue() && !attempt.Message().IsEmpty()) {
      std::ignore = agent.call_hook("sourceError", attempt.Exception(), locate(agent, attempt.Message()));
    }
    attempt.ReThrow();
  }
  return check(result);
}

// The innermost line of the program's own code that is running, as FILE:LINE. Empty if none is.
inline std::string running_line(v8::Isolate* isolate) {
  const v8::HandleScope scope(isolate);
  const auto stack = v8::StackTrace::CurrentStackTrace(isolate, 64);
  for (int depth = 0; depth < stack->GetFrameCount(); ++depth) {
    const auto frame = stack->GetFrame(isolate, depth);
    const v8::String::Utf8Value name(isolate, frame->GetScriptName());
    if (name.length() == 0 || std::string_view(*name).starts_with("node:")) continue;
    return std::string(*name) + ":" + std::to_string(frame->GetLineNumber());
  }
  return {};
}

}  // namespace gyre::engine
