// Classic scripts, function bodies and stack traces.

#include <openssl/sha.h>

#include <bit>

#include "engine/contexts.h"
#include "engine/natives.h"
#include "engine/script_origin.h"
#include "engine/source_location.h"
#include "engine/watchdog.h"

namespace gyre::engine {
namespace {

using Compiler = v8::ScriptCompiler;
using Text = v8::Local<v8::String>;
using Script = v8::Global<v8::UnboundScript>;

// Source text, with the code cache that a program may offer for it.
class Source {
 public:
  Source(Agent& agent, Text code, const Origin& origin, std::optional<Bytes> cache)
      : source_(code, origin.for_v8(agent.isolate(), false),
                cache ? new Compiler::CachedData(std::bit_cast<std::uint8_t*>(cache->data()),
                                                 static_cast<int>(cache->size()))
                      : nullptr) {}

  Compiler::Source* get() { return &source_; }
  [[nodiscard]] Compiler::CompileOptions options() const {
    return source_.GetCachedData() != nullptr ? Compiler::kConsumeCodeCache : Compiler::kNoCompileOptions;
  }
  [[nodiscard]] bool rejected_cache() const {
    return source_.GetCachedData() != nullptr && source_.GetCachedData()->rejected;
  }

 private:
  Compiler::Source source_;
};

std::tuple<std::unique_ptr<Script>, Value, Value, bool> compile_script(Agent& agent, Text code, Origin origin,
                                                                       std::optional<Bytes> cache) {
  Source source(agent, code, origin, cache);
  const auto script = check_source(
      agent, [&] { return Compiler::CompileUnboundScript(agent.isolate(), source.get(), source.options()); });
  return {std::make_unique<Script>(agent.isolate(), script), script->GetSourceMappingURL(), script->GetSourceURL(),
          source.rejected_cache()};
}

Value run_script(Agent& agent, Script* script, ContextName global, std::optional<std::uint32_t> timeout,
                 bool reports_source) {
  const auto context = find_context(agent, global);
  const bool has_own_queue = context->GetMicrotaskQueue() != agent.context()->GetMicrotaskQueue();
  std::optional<Watchdog> watchdog;
  if (timeout) watchdog.emplace(agent.isolate(), std::chrono::milliseconds(*timeout));
  const auto run = [&] {
    const v8::Context::Scope entered(context);
    const auto result = script->Get(agent.isolate())->BindToCurrentContext()->Run(context);
    if (!result.IsEmpty() && has_own_queue) context->GetMicrotaskQueue()->PerformCheckpoint(agent.isolate());
    if (watchdog && watchdog->stop()) {
      throw ScriptError{.message = "Script execution timed out after " + std::to_string(timeout.value_or(0)) + "ms",
                        .code = "ERR_SCRIPT_EXECUTION_TIMEOUT"};
    }
    return result;
  };
  return reports_source ? check_source(agent, run) : check(run());
}

std::tuple<Value, Value, bool> compile_function(Agent& agent, Text code, Origin origin, std::vector<Text> parameters,
                                                std::vector<v8::Local<v8::Object>> scopes, ContextName global,
                                                std::optional<Bytes> cache) {
  Source source(agent, code, origin, cache);
  const auto function = check_source(agent, [&] {
    return Compiler::CompileFunction(find_context(agent, global), source.get(), parameters.size(), parameters.data(),
                                     scopes.size(), scopes.data(), source.options());
  });
  return {function, function->GetScriptOrigin().SourceMapUrl(), source.rejected_cache()};
}

OwnedBytes create_code_cache(Agent& agent, Value code) {
  const std::unique_ptr<Compiler::CachedData> cache(
      code->IsFunction()
          ? Compiler::CreateCodeCacheForFunction(code.As<v8::Function>())
          : Compiler::CreateCodeCache(from_script<Script*>(agent.isolate(), code)->Get(agent.isolate())));
  if (!cache) return {};
  OwnedBytes copy{std::make_unique_for_overwrite<char[]>(cache->length),  // NOLINT(*-avoid-c-arrays)
                  static_cast<std::size_t>(cache->length)};
  std::copy_n(cache->data, copy.size, copy.data.get());
  return copy;
}

Value script_name_of(v8::Local<v8::Function> function) { return function->GetScriptOrigin().ResourceName(); }

// As V8's call sites give it.
std::string script_hash(const std::string& source) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(std::bit_cast<const unsigned char*>(source.data()), source.size(), digest.data());
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : digest) text += {kDigits[byte / 16], kDigits[byte % 16]};
  return text;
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

v8::Local<v8::Private> rewriting_mark(Agent& agent) {
  return v8::Private::ForApi(agent.isolate(), make_string(agent.isolate(), "gyre:rewrites_eval"));
}

v8::ModifyCodeGenerationFromStringsResult rewrite_eval_source(v8::Local<v8::Context> context, Value source, bool) {
  Agent& agent = Agent::of(v8::Isolate::GetCurrent());
  // Any other context that asks has forbidden eval.
  if (!context->Global()->HasPrivate(context, rewriting_mark(agent)).FromMaybe(false)) return {};
  Value rewritten;
  if (source->IsString()) {
    std::ignore = agent.call_hook("rewriteEvalSource", source).ToLocal(&rewritten);
  }
  return {.codegen_allowed = true, .modified_source = rewritten.As<v8::String>()};
}

// V8 asks the callback only in a context that does not allow eval outright.
void rewrite_eval_sources(Agent& agent) {
  agent.isolate()->SetModifyCodeGenerationFromStringsCallback(rewrite_eval_source);
  agent.context()->AllowCodeGenerationFromStrings(false);
  check(agent.context()->Global()->SetPrivate(agent.context(), rewriting_mark(agent), v8::True(agent.isolate())));
}

constexpr std::array kFunctions{
    bind<&compile_script>("compileScript"),
    bind<&run_script>("runScript"),
    bind<&compile_function>("compileFunction"),
    bind<&locate_error>("locateError"),
    bind<&create_code_cache>("createCodeCache"),
    bind<&script_name_of>("scriptNameOf"),
    bind<&script_hash>("scriptHash"),
    bind<&current_stack>("currentStack"),
    bind<&rewrite_eval_sources>("rewriteEvalSources"),
};

}  // namespace

NativeModule script_natives() { return {"engine/scripts", kFunctions}; }

}  // namespace gyre::engine
