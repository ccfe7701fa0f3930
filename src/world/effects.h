#pragma once

#include <coroutine>
#include <optional>
#include <utility>

namespace gyre::world {

// A file operation of several effects, written as a coroutine that yields the name of each before making it.
// Whoever runs it may let another operation go between two effects.
template <typename T>
class Effects {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the language sets these names.
  struct promise_type {
    const char* next_effect = nullptr;
    std::optional<T> result;

    Effects get_return_object() { return Effects(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void unhandled_exception() { throw; }
    void return_value(T value) { result = std::move(value); }

    std::suspend_always yield_value(const char* effect) {
      next_effect = effect;
      return {};
    }
  };
  // NOLINTEND(readability-identifier-naming)

  Effects(Effects&& other) noexcept : coroutine_(std::exchange(other.coroutine_, {})) {}
  Effects& operator=(Effects&&) = delete;
  ~Effects() {
    if (coroutine_) coroutine_.destroy();
  }

  [[nodiscard]] bool is_done() const { return coroutine_.done(); }
  [[nodiscard]] const char* next_effect() const { return coroutine_.promise().next_effect; }
  void make_next_effect() { coroutine_.resume(); }

  // Makes all the effects that are left.
  T finish() {
    while (!is_done()) make_next_effect();
    return *std::move(coroutine_.promise().result);  // NOLINT(bugprone-unchecked-optional-access)
  }

 private:
  explicit Effects(std::coroutine_handle<promise_type> coroutine) : coroutine_(coroutine) {}

  std::coroutine_handle<promise_type> coroutine_;
};

}  // namespace gyre::world
