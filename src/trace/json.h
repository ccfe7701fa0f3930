#pragma once

#include <string>
#include <string_view>

// A trace has up to a million steps, so its JSON is put together as text, with no tree in between.
namespace gyre::trace::json {

// Bytes that are not UTF-8 become U+FFFD.
std::string quote(std::string_view text);
// It must be finite.
std::string number(double value);

// Adds an element to a list that has no brackets yet.
inline void append(std::string& list, std::string_view element) {
  if (!list.empty()) list += ',';
  list += element;
}

}  // namespace gyre::trace::json
