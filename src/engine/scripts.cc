// Classic scripts, function bodies and stack traces.

#include "engine/natives.h"
#include "engine/script_origin.h"
#include "engine/source_location.h"

namespace gyre::engine {
namespace {

using Compiler = v8::ScriptCompiler;
using Text = v8::Local<v8::String>;
using Script = v8::Global<v8::UnboundScript>;

std::tuple<std::unique_ptr<Script>, Value, Value> compile_script(Agent& agent, Text code, Origin origin) {
  Compiler::Source source(code, origin.for_v8(agent.isolate(), false));
  const auto script = check_source(agent, [&] { return Compiler::CompileUnboundScript(agent.isolate(), &source); });
  return {std::make_unique<Script>(agent.isolate(), script), script->GetSourceMappingURL(), script->GetSourceURL()};
}

Value run_script(Agent& agent, Script* script) {
  return check(script->Get(agent.isolate())->BindToCurrentContext()->Run(agent.context()));
}

std::tuple<Value, Value> compile_function(Agent& agent, Text code, Origin origin, std::vector<Text> parameters,
                                          std::vector<v8::Local<v8::Object>> scopes) {
  Compiler::Source source(code, origin.for_v8(agent.isolate(), false));
  const auto function = check_source(agent, [&] {
    return Compiler::CompileFunction(agent.context(), &source, parameters.size(), parameters.data(), scopes.size(),
                                     scopes.data());
  });
  return {function, function->GetScriptOrigin().SourceMapUrl()};
}

SourceLocation locate_error(Agent& agent, Value error) {
  return locate(agent, v8::Exception::CreateMessage(agent.isolate(), error));
}

std::vector<std::tuple<Text, int, Text, int, int>> current_stack(Agent& agent, int limit) {
  const auto trace = v8::StackTrace::CurrentStackTrace(agent.isolate(), limit, v8::StackTrace::kDetailed);
  std::vector<std::tuple<Text, int, Text, int, int>> frames;
  for (int index = 0; index < trace->GetFrameCount(); ++index) {
    const auto frame = trace->GetFrame(agent.isolate(), index);
    frames.emplace_back(frame->GetFunctionName(), frame->GetScriptId(), frame->GetScriptName(), frame->GetLineNumber(),
                        frame->GetColumn());
  }
  return frames;
}

v8::ModifyCodeGenerationFromStringsResult rewrite_eval_source(v8::Local<v8::Context>, Value source, bool) {
  Value rewritten;
  if (source->IsString()) {
    std::ignore = Agent::of(v8::Isolate::GetCurrent()).call_hook("rewriteEvalSource", source).ToLocal(&rewritten);
  }
  return {.codegen_allowed = true, .modified_source = rewritten.As<v8::String>()};
}

// V8 asks the callback only in a context that does not allow eval outright.
void rewrite_eval_sources(Agent& agent) {
  agent.isolate()->SetModifyCodeGenerationFromStringsCallback(rewrite_eval_source);
  agent.context()->AllowCodeGenerationFromStrings(false);
}

constexpr std::array kFunctions{
    bind<&compile_script>("compileScript"),     bind<&run_script>("runScript"),
    bind<&compile_function>("compileFunction"), bind<&locate_error>("locateError"),
    bind<&current_stack>("currentStack"),       bind<&rewrite_eval_sources>("rewriteEvalSources"),
};

}  // namespace

NativeModule script_natives() { return {"engine/scripts", kFunctions}; }

}  // namespace gyre::engine
