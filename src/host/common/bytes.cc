// Bytes to text and back, and the loops over bytes that typed arrays lack.

#include <node.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "host/common/natives.h"

// libnode exports simdutf but ships no header for it.
namespace simdutf {
bool validate_utf8(const char* bytes, std::size_t size) noexcept;
bool validate_ascii(const char* bytes, std::size_t size) noexcept;
}  // namespace simdutf

namespace gyre::host {
namespace {

using engine::Agent;
using engine::bind;
using engine::Bytes;
using Text = v8::Local<v8::String>;

Bytes part(Bytes bytes, std::size_t start, std::size_t end) {
  if (start > end || end > bytes.size()) {
    throw engine::ScriptError{engine::ScriptError::Type::RangeError, "Index out of range", "ERR_OUT_OF_RANGE"};
  }
  return bytes.subspan(start, end - start);
}

engine::Value decode(Agent& agent, Bytes bytes, std::size_t start, std::size_t end, node::encoding encoding) {
  const Bytes source = part(bytes, start, end);
  if (encoding != node::UCS2)
    return engine::check(node::TryEncode(agent.isolate(), source.data(), source.size(), encoding));
  std::vector<std::uint16_t> aligned(source.size() / 2);
  std::ranges::copy(source.first(aligned.size() * 2), std::bit_cast<char*>(aligned.data()));
  return engine::check(node::TryEncode(agent.isolate(), aligned.data(), aligned.size()));
}

double encode(Agent& agent, Text text, Bytes bytes, std::size_t start, std::size_t end, node::encoding encoding) {
  const Bytes target = part(bytes, start, end);
  if (target.empty()) return 0;
  return static_cast<double>(node::DecodeWrite(agent.isolate(), target.data(), target.size(), text, encoding));
}

std::tuple<std::size_t, std::size_t> encode_utf8_prefix(Agent& agent, Text text, Bytes target) {
  std::size_t read = 0;
  const std::size_t written = text->WriteUtf8V2(agent.isolate(), target.data(), target.size(),
                                                v8::String::WriteFlags::kReplaceInvalidUtf8, &read);
  return {read, written};
}

double utf8_length(Agent& agent, Text text) { return static_cast<double>(text->Utf8LengthV2(agent.isolate())); }

bool is_utf8(Bytes bytes) { return simdutf::validate_utf8(bytes.data(), bytes.size()); }

bool is_ascii(Bytes bytes) { return simdutf::validate_ascii(bytes.data(), bytes.size()); }

std::string_view view(Bytes bytes) { return {bytes.data(), bytes.size()}; }

int compare(Bytes left, Bytes right) { return std::clamp(view(left).compare(view(right)), -1, 1); }

double find(Bytes haystack, Bytes needle, std::size_t from, bool forward) {
  if (!forward) return static_cast<double>(static_cast<std::ptrdiff_t>(view(haystack).rfind(view(needle), from)));
  const Bytes rest = part(haystack, from, haystack.size());
  const void* found = memmem(rest.data(), rest.size(), needle.data(), needle.size());
  return found == nullptr ? -1 : static_cast<double>(static_cast<const char*>(found) - haystack.data());
}

void move(Bytes source, std::size_t source_start, Bytes target, std::size_t target_start, std::size_t size) {
  const Bytes from = part(source, source_start, source_start + size);
  if (size > 0) std::memmove(part(target, target_start, target_start + size).data(), from.data(), size);
}

void reverse_groups(Bytes bytes, std::size_t width) {
  for (; width > 0 && bytes.size() >= width; bytes = bytes.subspan(width)) std::ranges::reverse(bytes.first(width));
}

engine::Value allocate_uninitialized(Agent& agent, std::size_t size) {
  auto store =
      v8::ArrayBuffer::NewBackingStore(agent.isolate(), size, v8::BackingStoreInitializationMode::kUninitialized,
                                       v8::BackingStoreOnFailureMode::kReturnNull);
  if (!store) {
    throw engine::ScriptError{engine::ScriptError::Type::RangeError, "Array buffer allocation failed",
                              "ERR_MEMORY_ALLOCATION_FAILED"};
  }
  return v8::ArrayBuffer::New(agent.isolate(), std::move(store));
}

std::uint32_t aligned_offset(Bytes bytes, std::uint32_t alignment) {
  return -std::bit_cast<std::uintptr_t>(bytes.data()) & (alignment - 1);
}

constexpr std::array kFunctions{
    bind<&decode>("decode"),
    bind<&encode>("encode"),
    bind<&encode_utf8_prefix>("encodeUtf8Prefix"),
    bind<&utf8_length>("utf8Length"),
    bind<&is_utf8>("isUtf8"),
    bind<&is_ascii>("isAscii"),
    bind<&compare>("compare"),
    bind<&find>("find"),
    bind<&move>("move"),
    bind<&reverse_groups>("reverseGroups"),
    bind<&allocate_uninitialized>("allocateUninitialized"),
    bind<&aligned_offset>("alignedOffset"),
};

}  // namespace

engine::NativeModule byte_natives() { return {"host/common/bytes", kFunctions}; }

}  // namespace gyre::host
