// The URL Standard, from ada.

#include <cstring>

#include "host/common/natives.h"

// libnode exports ada's C API but ships no header for it.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
struct ada_string {
  const char* data;
  std::size_t length;
};
void* ada_parse(const char* input, std::size_t length);
void* ada_parse_with_base(const char* input, std::size_t length, const char* base, std::size_t base_length);
void ada_free(void* url);
bool ada_is_valid(void* url);
ada_string ada_get_href(void* url);
ada_string ada_get_origin(void* url);
const void* ada_get_components(void* url);
std::uint8_t ada_get_scheme_type(void* url);
bool ada_set_protocol(void* url, const char* input, std::size_t length);
bool ada_set_host(void* url, const char* input, std::size_t length);
bool ada_set_hostname(void* url, const char* input, std::size_t length);
bool ada_set_port(void* url, const char* input, std::size_t length);
bool ada_set_username(void* url, const char* input, std::size_t length);
bool ada_set_password(void* url, const char* input, std::size_t length);
bool ada_set_pathname(void* url, const char* input, std::size_t length);
void ada_set_search(void* url, const char* input, std::size_t length);
void ada_set_hash(void* url, const char* input, std::size_t length);
bool ada_set_href(void* url, const char* input, std::size_t length);
ada_string ada_idna_to_ascii(const char* input, std::size_t length);
ada_string ada_idna_to_unicode(const char* input, std::size_t length);
void ada_free_owned_string(ada_string owned);
}
// NOLINTEND(readability-identifier-naming)

namespace gyre::host {
namespace {

using engine::bind;
using Url = std::unique_ptr<void, decltype(&ada_free)>;
using Href = std::optional<std::string>;

constexpr std::size_t kOffsetsSize = 8 * sizeof(std::uint32_t);

template <void (*Set)(void*, const char*, std::size_t)>
bool always(void* url, const char* input, std::size_t length) {
  Set(url, input, length);
  return true;
}

constexpr std::array kSetters{ada_set_protocol,     ada_set_host,     ada_set_hostname, ada_set_port,
                              ada_set_username,     ada_set_password, ada_set_pathname, always<ada_set_search>,
                              always<ada_set_hash>, ada_set_href};

Url open(const std::string& input, const Href& base = {}) {
  return {base ? ada_parse_with_base(input.data(), input.size(), base->data(), base->size())
               : ada_parse(input.data(), input.size()),
          ada_free};
}

std::string take(ada_string owned) {
  std::string text(owned.data, owned.length);
  ada_free_owned_string(owned);
  return text;
}

Href describe(const Url& url, engine::Bytes components) {
  if (!ada_is_valid(url.get())) return std::nullopt;
  const std::uint32_t scheme = ada_get_scheme_type(url.get());
  if (components.size() < kOffsetsSize + sizeof scheme) engine::throw_wrong_type("room for nine components");
  std::memcpy(components.data(), ada_get_components(url.get()), kOffsetsSize);
  std::memcpy(components.subspan(kOffsetsSize).data(), &scheme, sizeof scheme);
  const ada_string href = ada_get_href(url.get());
  return std::string(href.data, href.length);
}

Href parse(const std::string& input, const Href& base, engine::Bytes components) {
  return describe(open(input, base), components);
}

Href update(const std::string& href, std::size_t part, const std::string& value, engine::Bytes components) {
  const Url url = open(href);
  if (part >= kSetters.size() || !kSetters[part](url.get(), value.data(), value.size())) return std::nullopt;
  return describe(url, components);
}

Href origin(const std::string& input) {
  const Url url = open(input);
  return ada_is_valid(url.get()) ? Href(take(ada_get_origin(url.get()))) : std::nullopt;
}

std::string idna_to_ascii(const std::string& name) { return take(ada_idna_to_ascii(name.data(), name.size())); }

std::string idna_to_unicode(const std::string& name) { return take(ada_idna_to_unicode(name.data(), name.size())); }

constexpr std::array kFunctions{
    bind<&parse>("parse"),
    bind<&update>("update"),
    bind<&origin>("origin"),
    bind<&idna_to_ascii>("idnaToAscii"),
    bind<&idna_to_unicode>("idnaToUnicode"),
};

}  // namespace

engine::NativeModule url_natives() { return {"host/common/url", kFunctions}; }

}  // namespace gyre::host
