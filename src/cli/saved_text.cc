#include "cli/saved_text.h"

#include <strings.h>
#include <unicode/unistr.h>

#include <cstring>

namespace gyre::cli {
namespace {

// Source: HTML, "prescan a byte stream to determine its encoding". A page that says UTF-16 in ASCII is in UTF-8.
std::string declared_charset(const std::string& markup) {
  const std::string start = markup.substr(0, 1024);
  const char* tag = strcasestr(start.c_str(), "<meta");
  const char* name = tag != nullptr ? strcasestr(tag, "charset") : nullptr;
  if (name == nullptr) return {};
  name += std::strlen("charset");
  name += std::strspn(name, " =\"'");
  return strncasecmp(name, "utf", 3) == 0 ? "" : std::string(name, std::strcspn(name, " \"';/>\r\n"));
}

}  // namespace

std::string to_utf8(const std::string& bytes, bool is_page) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::string charset = is_utf16 ? "UTF-16" : "";
  if (is_page && !is_utf16) charset = declared_charset(bytes);
  if (charset.empty()) return bytes;
  const icu::UnicodeString text(bytes.data(), static_cast<int>(bytes.size()), charset.c_str());
  std::string utf8;
  return text.isBogus() != 0 ? bytes : text.toUTF8String(utf8);
}

}  // namespace gyre::cli
