#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// libnode exports llhttp 9.4 but ships no header for it.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// Opaque, and larger than llhttp needs.
struct llhttp_t {
  std::array<void*, 24> state;
};

using llhttp_cb = int (*)(llhttp_t* parser);
using llhttp_data_cb = int (*)(llhttp_t* parser, const char* at, std::size_t length);

struct llhttp_settings_t {
  llhttp_cb on_message_begin;
  llhttp_data_cb on_protocol, on_url, on_status, on_method, on_version, on_header_field, on_header_value;
  llhttp_data_cb on_chunk_extension_name, on_chunk_extension_value;
  llhttp_cb on_headers_complete;
  llhttp_data_cb on_body;
  llhttp_cb on_message_complete, on_protocol_complete, on_url_complete, on_status_complete, on_method_complete;
  llhttp_cb on_version_complete, on_header_field_complete, on_header_value_complete;
  llhttp_cb on_chunk_extension_name_complete, on_chunk_extension_value_complete;
  llhttp_cb on_chunk_header, on_chunk_complete, on_reset;
};

enum llhttp_errno : std::uint8_t { HPE_OK = 0, HPE_PAUSED_UPGRADE = 22, HPE_USER = 24 };

void llhttp_init(llhttp_t* parser, int type, const llhttp_settings_t* settings);
int llhttp_execute(llhttp_t* parser, const char* data, std::size_t length);
int llhttp_finish(llhttp_t* parser);
void llhttp_pause(llhttp_t* parser);
void llhttp_resume(llhttp_t* parser);
void llhttp_resume_after_upgrade(llhttp_t* parser);
int llhttp_should_keep_alive(const llhttp_t* parser);
std::uint8_t llhttp_get_http_major(llhttp_t* parser);
std::uint8_t llhttp_get_http_minor(llhttp_t* parser);
std::uint8_t llhttp_get_method(llhttp_t* parser);
std::uint8_t llhttp_get_upgrade(llhttp_t* parser);
int llhttp_get_status_code(llhttp_t* parser);
const char* llhttp_get_error_pos(const llhttp_t* parser);
const char* llhttp_get_error_reason(const llhttp_t* parser);
void llhttp_set_error_reason(llhttp_t* parser, const char* reason);
const char* llhttp_errno_name(int error);
const char* llhttp_method_name(int method);

void llhttp_set_lenient_headers(llhttp_t* parser, int enabled);
void llhttp_set_lenient_chunked_length(llhttp_t* parser, int enabled);
void llhttp_set_lenient_keep_alive(llhttp_t* parser, int enabled);
void llhttp_set_lenient_transfer_encoding(llhttp_t* parser, int enabled);
void llhttp_set_lenient_version(llhttp_t* parser, int enabled);
void llhttp_set_lenient_data_after_close(llhttp_t* parser, int enabled);
void llhttp_set_lenient_optional_lf_after_cr(llhttp_t* parser, int enabled);
void llhttp_set_lenient_optional_crlf_after_chunk(llhttp_t* parser, int enabled);
void llhttp_set_lenient_optional_cr_before_lf(llhttp_t* parser, int enabled);
void llhttp_set_lenient_spaces_after_chunk_size(llhttp_t* parser, int enabled);
void llhttp_set_lenient_header_value_relaxed(llhttp_t* parser, int enabled);
}
// NOLINTEND(readability-identifier-naming)
