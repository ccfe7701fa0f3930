#include "engine/archive.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

namespace gyre::engine {
namespace {

using Word = std::uint32_t;
constexpr std::size_t kWordsPerEntry = 4;
// V8 copies a code cache that is not aligned.
constexpr std::size_t kDataAlignment = 16;

}  // namespace

Archive::Archive(std::string_view bytes) {
  const char* cursor = bytes.data();
  const auto word = [&] {
    Word value = 0;
    std::memcpy(&value, std::exchange(cursor, cursor + sizeof value), sizeof value);
    return value;
  };
  const auto range = [&] {
    const Word offset = word();
    return bytes.substr(offset, word());
  };
  entries_.resize(word());
  for (Entry& entry : entries_) entry = {.name = range(), .data = range()};
}

std::string Archive::write(const std::map<std::string, std::string>& entries) {
  std::vector<Word> index(1 + (kWordsPerEntry * entries.size()));
  index[0] = static_cast<Word>(entries.size());
  std::string bytes(index.size() * sizeof(Word), '\0');
  const auto append = [&](std::size_t word, const std::string& part) {
    index[word] = static_cast<Word>(bytes.size());
    index[word + 1] = static_cast<Word>(part.size());
    bytes += part;
  };
  for (std::size_t word = 1; const auto& [name, data] : entries)
    append(std::exchange(word, word + kWordsPerEntry), name);
  for (std::size_t word = 3; const auto& [name, data] : entries) {
    bytes.resize((bytes.size() + kDataAlignment - 1) / kDataAlignment * kDataAlignment);
    append(std::exchange(word, word + kWordsPerEntry), data);
  }
  std::memcpy(bytes.data(), index.data(), index.size() * sizeof(Word));
  return bytes;
}

const Archive::Entry* Archive::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(entries_, name, {}, &Entry::name);
  return found != entries_.end() && found->name == name ? &*found : nullptr;
}

}  // namespace gyre::engine
