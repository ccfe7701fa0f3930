#pragma once

#include <v8.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <string_view>
#include <vector>

#include "engine/convert.h"

namespace gyre::engine {

// One thread's JavaScript: an entered isolate and context, the C++ objects that natives act on, and the hooks by which
// C++ calls the glue.
class Agent {
 public:
  explicit Agent(v8::Local<v8::Object> hooks);
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  ~Agent();

  static Agent& of(v8::Isolate* isolate) { return *static_cast<Agent*>(isolate->GetData(0)); }

  [[nodiscard]] v8::Isolate* isolate() const { return isolate_; }
  // Inside a native, the context that it was loaded in.
  [[nodiscard]] v8::Local<v8::Context> context() const { return isolate_->GetCurrentContext(); }

  // Natives reach `service` by taking a T&. It must outlive all JavaScript.
  template <typename T>
  void provide(T& service) {
    services_.at(kSlot<T>) = &service;
  }

  template <typename T>
  T& service() {
    void* service = services_[kSlot<T>];
    if (service == nullptr) [[unlikely]]
      throw ScriptError{.message = "This native is not available in a snapshot"};
    return *static_cast<T*>(service);
  }

  // Null if it was not provided.
  template <typename T>
  T* optional_service() {
    return static_cast<T*>(services_[kSlot<T>]);
  }

  // Ends this agent's JavaScript for good: what is running is terminated, and nothing more is called. The loop is
  // woken, so that its runner can stop it. Any thread may call this.
  void halt();
  [[nodiscard]] bool is_halted() const { return is_halted_.load(std::memory_order_relaxed); }
  // V8 notices a termination only now and then. After this, a native's caller does not go on.
  void unwind_if_halted() const;
  // Has the agent's thread make this call soon, if or when it runs a script. Any thread may ask.
  void break_in(std::function<void()> call);

  // Empty unless the glue has set `hooks[name]`.
  [[nodiscard]] v8::MaybeLocal<v8::Function> hook(std::string_view name) const;

  // Empty if the hook throws or is not set.
  template <typename... Arguments>
  v8::MaybeLocal<v8::Value> call_hook(std::string_view name, Arguments&&... arguments) {
    v8::Local<v8::Function> function;
    if (hook(name).ToLocal(&function)) return call(function, std::forward<Arguments>(arguments)...);
    return fail_call();
  }

  template <typename... Arguments>
  v8::MaybeLocal<v8::Value> call(v8::Local<v8::Function> function, Arguments&&... arguments) {
    if (is_halted()) return fail_call();
    std::array<Value, sizeof...(Arguments)> values{to_script(isolate_, std::forward<Arguments>(arguments))...};
    const auto result = function->Call(isolate_, context(), v8::Undefined(isolate_), values.size(), values.data());
    return result.IsEmpty() ? fail_call() : result;
  }

 private:
  friend Value hold_until_collected(v8::Isolate* isolate, std::shared_ptr<void> object);

  struct Held {
    std::shared_ptr<void> object;
    v8::Global<v8::External> holder;
    std::list<Held>::iterator place;
  };

  static std::size_t take_slot() noexcept;
  void raise_termination() const;
  [[nodiscard]] v8::MaybeLocal<v8::Value> fail_call() const;

  template <typename T>
  static inline const std::size_t kSlot = take_slot();

  v8::Isolate* isolate_;
  v8::Global<v8::Object> hooks_;
  std::array<void*, 48> services_{};
  std::list<Held> held_;
  std::atomic<bool> is_halted_ = false;
  std::mutex mutex_;
  std::vector<std::function<void()>> break_ins_;
};

}  // namespace gyre::engine
