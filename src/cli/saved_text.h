#pragma once

#include <string>

namespace gyre::cli {

// A source file's text, for a report. It is decoded by its byte order mark, or else by the charset that a page
// declares.
std::string to_utf8(const std::string& bytes, bool is_page);

}  // namespace gyre::cli
