#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace gyre::trace {

// A reason or a finding, in a form that can be told in any language.
struct Note {
  // A number or a piece of code, never words.
  using Parameter = std::variant<double, std::string>;

  std::string_view code;
  std::vector<std::pair<std::string_view, Parameter>> parameters;

  // In English.
  [[nodiscard]] std::string text() const;

  friend auto operator<=>(const Note&, const Note&) = default;
};

}  // namespace gyre::trace
