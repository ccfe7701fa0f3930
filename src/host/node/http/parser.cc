// HTTP/1 messages, from llhttp. Source: src/node_http_parser.cc.

#include <bit>
#include <chrono>

#include "host/node/http/llhttp.h"
#include "host/node/net/natives.h"
#include "loop/clock.h"

namespace gyre::host {
namespace {

using engine::Agent;
using engine::bind;
using engine::Value;

constexpr int kRequest = 1;
constexpr int kMethodCount = 47;
constexpr std::size_t kLargestChunkExtensions = 16384;

// In the order of the bits of HTTPParser's kLenient flags.
constexpr std::array kLeniencies{
    llhttp_set_lenient_headers,
    llhttp_set_lenient_chunked_length,
    llhttp_set_lenient_keep_alive,
    llhttp_set_lenient_transfer_encoding,
    llhttp_set_lenient_version,
    llhttp_set_lenient_data_after_close,
    llhttp_set_lenient_optional_lf_after_cr,
    llhttp_set_lenient_optional_crlf_after_chunk,
    llhttp_set_lenient_optional_cr_before_lf,
    llhttp_set_lenient_spaces_after_chunk_size,
    llhttp_set_lenient_header_value_relaxed,
};

// parser_binding.js mirrors these values.
enum class Event : std::uint8_t { Head, Body, End };

// The bytes parsed; or those, the error's code and its reason.
using Outcome = std::variant<std::size_t, std::tuple<std::size_t, std::string_view, std::string_view>>;

class Parser : llhttp_t {
 public:
  Parser(Agent& agent, loop::Clock& clock) : llhttp_t{}, agent_(agent), clock_(clock) {}

  void reset(int type, std::size_t largest_head, unsigned leniencies) {
    llhttp_init(this, type, &kSettings);
    for (unsigned bit = 0; bit < kLeniencies.size(); ++bit) {
      if ((leniencies >> bit & 1U) != 0) kLeniencies.at(bit)(this, 1);
    }
    is_request_ = type == kRequest;
    largest_head_ = largest_head;
    on_message_begin();
    has_begun_ = false;
  }

  // No bytes mean the end of the stream. `notify` is called with `owner`, an Event and its details.
  // A head or trailer may have `most_fields` names and values together, or any number if that is zero.
  Outcome execute(std::optional<engine::Bytes> bytes, std::size_t most_fields, Value owner,
                  v8::Local<v8::Function> notify) {
    // A callback may end this very parser, and so call this again.
    const Call outer = std::exchange(call_, {bytes ? bytes->data() : nullptr, most_fields, owner, notify});
    const int error = bytes ? llhttp_execute(this, bytes->data(), bytes->size()) : llhttp_finish(this);
    if (std::exchange(call_, outer).threw) throw engine::PendingException{};
    if (error == HPE_OK) return bytes ? bytes->size() : 0;

    const std::size_t parsed = bytes && llhttp_get_error_pos(this) >= bytes->data()
                                   ? std::min<std::size_t>(llhttp_get_error_pos(this) - bytes->data(), bytes->size())
                                   : 0;
    if (error == HPE_PAUSED_UPGRADE) llhttp_resume_after_upgrade(this);
    if (error == HPE_PAUSED_UPGRADE || llhttp_get_upgrade(this) != 0) return parsed;
    if (failure_ != nullptr) return std::tuple(parsed, failure_->code, failure_->reason);
    const char* reason = llhttp_get_error_reason(this);
    return std::tuple(parsed, llhttp_errno_name(error), reason != nullptr ? reason : "");
  }

  void set_paused(bool paused) { paused ? llhttp_pause(this) : llhttp_resume(this); }

  // For how many milliseconds the message has been arriving, whether its head is complete, and whether any has begun.
  std::optional<std::tuple<double, bool, bool>> progress() {
    if (!started_at_) return std::nullopt;
    return std::tuple(std::chrono::duration<double, std::milli>(clock_.now() - *started_at_).count(), has_head_,
                      has_begun_);
  }

 private:
  struct Call {
    const char* start = nullptr;
    std::size_t most_fields = 0;
    Value owner;
    v8::Local<v8::Function> notify;
    bool threw = false;
  };

  struct Failure {
    std::string_view code;
    std::string_view reason;
  };

  static constexpr Failure kHeadTooLarge{"HPE_HEADER_OVERFLOW", "Header overflow"};
  static constexpr Failure kExtensionsTooLarge{"HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow"};
  static constexpr Failure kCallbackThrew{"HPE_JS_EXCEPTION", "JS Exception"};

  template <auto Method, typename... Arguments>
  static int relay(llhttp_t* parser, Arguments... arguments) {
    return (static_cast<Parser*>(parser)->*Method)(arguments...);
  }

  int fail(const Failure& failure) {
    failure_ = &failure;
    llhttp_set_error_reason(this, failure.reason.data());  // NOLINT(*-stringview-data-usage): it is a literal.
    return HPE_USER;
  }

  template <typename... Details>
  int notify(Event event, Details... details) {
    Value result;
    if (agent_.call(call_.notify, call_.owner, event, details...).ToLocal(&result)) {
      return result->IsInt32() ? result.As<v8::Int32>()->Value() : 0;
    }
    call_.threw = true;
    return event == Event::Body ? fail(kCallbackThrew) : -1;
  }

  int on_message_begin() {
    started_at_ = clock_.now();
    has_begun_ = true;
    has_head_ = false;
    failure_ = nullptr;
    head_size_ = 0;
    target_.clear();
    fields_.clear();
    field_ends_.clear();
    return 0;
  }

  int add_to(std::string& text, const char* at, std::size_t length) {
    head_size_ += length;
    if (head_size_ >= largest_head_) return fail(kHeadTooLarge);
    text.append(at, length);
    return 0;
  }

  int on_target(const char* at, std::size_t length) { return add_to(target_, at, length); }
  int on_field(const char* at, std::size_t length) { return add_to(fields_, at, length); }

  int on_field_complete() {
    field_ends_.push_back(fields_.size());
    return call_.most_fields > 0 && field_ends_.size() > call_.most_fields ? fail(kHeadTooLarge) : 0;
  }

  int on_headers_complete() {
    const v8::HandleScope scope(agent_.isolate());
    has_head_ = true;
    const Value fields = take_fields();
    return notify(Event::Head, fields, latin1(target_, v8::NewStringType::kNormal), llhttp_get_http_major(this),
                  llhttp_get_http_minor(this), is_request_ ? llhttp_get_method(this) : llhttp_get_status_code(this),
                  llhttp_get_upgrade(this) != 0, llhttp_should_keep_alive(this) != 0);
  }

  int on_body(const char* at, std::size_t length) {
    const v8::HandleScope scope(agent_.isolate());
    return length == 0 ? 0 : notify(Event::Body, at - call_.start, length);
  }

  int on_message_complete() {
    const v8::HandleScope scope(agent_.isolate());
    started_at_.reset();
    return field_ends_.empty() ? notify(Event::End) : notify(Event::End, take_fields());
  }

  int on_chunk_extension(const char* /*at*/, std::size_t length) {
    extensions_size_ += length;
    return extensions_size_ > kLargestChunkExtensions ? fail(kExtensionsTooLarge) : 0;
  }

  int on_chunk_edge() {
    head_size_ = extensions_size_ = 0;
    return 0;
  }

  [[nodiscard]] Value latin1(std::string_view text, v8::NewStringType type) const {
    return v8::String::NewFromOneByte(agent_.isolate(), std::bit_cast<const std::uint8_t*>(text.data()), type,
                                      static_cast<int>(text.size()))
        .ToLocalChecked();
  }

  // Names and values in turn. The library compares each name with many constants, which is quick if it is internalized.
  Value take_fields() {
    v8::LocalVector<v8::Value> texts(agent_.isolate());
    texts.reserve(field_ends_.size());
    for (std::size_t start = 0; const std::size_t end : field_ends_) {
      const std::string_view text = std::string_view(fields_).substr(start, end - start);
      const bool is_name = texts.size() % 2 == 0;
      texts.push_back(is_name ? latin1(text, v8::NewStringType::kInternalized)
                              : latin1(text.substr(0, text.find_last_not_of(" \t") + 1), v8::NewStringType::kNormal));
      start = end;
    }
    head_size_ = 0;
    fields_.clear();
    field_ends_.clear();
    return v8::Array::New(agent_.isolate(), texts.data(), texts.size());
  }

  static const llhttp_settings_t kSettings;

  Agent& agent_;
  loop::Clock& clock_;
  Call call_;
  bool is_request_ = false;
  bool has_begun_ = false;
  bool has_head_ = false;
  std::optional<loop::Duration> started_at_;
  const Failure* failure_ = nullptr;
  std::size_t largest_head_ = 0;
  std::size_t head_size_ = 0;
  std::size_t extensions_size_ = 0;
  // A request's URL, or a response's status message.
  std::string target_;
  std::string fields_;
  std::vector<std::size_t> field_ends_;
};

constexpr llhttp_settings_t Parser::kSettings{
    .on_message_begin = relay<&Parser::on_message_begin>,
    .on_url = relay<&Parser::on_target>,
    .on_status = relay<&Parser::on_target>,
    .on_header_field = relay<&Parser::on_field>,
    .on_header_value = relay<&Parser::on_field>,
    .on_chunk_extension_name = relay<&Parser::on_chunk_extension>,
    .on_chunk_extension_value = relay<&Parser::on_chunk_extension>,
    .on_headers_complete = relay<&Parser::on_headers_complete>,
    .on_body = relay<&Parser::on_body>,
    .on_message_complete = relay<&Parser::on_message_complete>,
    .on_header_field_complete = relay<&Parser::on_field_complete>,
    .on_header_value_complete = relay<&Parser::on_field_complete>,
    .on_chunk_header = relay<&Parser::on_chunk_edge>,
    .on_chunk_complete = relay<&Parser::on_chunk_edge>,
};

std::unique_ptr<Parser> create(Agent& agent, loop::Clock& clock) { return std::make_unique<Parser>(agent, clock); }

void reset(Parser* parser, int type, std::size_t largest_head, unsigned leniencies) {
  parser->reset(type, largest_head, leniencies);
}

// The bytes are held, since a callback may detach their buffer.
Outcome execute(Parser* parser, engine::HeldBytes held, std::size_t size, std::size_t most_fields, Value owner,
                v8::Local<v8::Function> notify) {
  return parser->execute(held.bytes.first(std::min(size, held.bytes.size())), most_fields, owner, notify);
}

Outcome finish(Parser* parser, Value owner, v8::Local<v8::Function> notify) {
  return parser->execute(std::nullopt, 0, owner, notify);
}

void set_paused(Parser* parser, bool paused) { parser->set_paused(paused); }
auto progress(Parser* parser) { return parser->progress(); }

std::vector<const char*> method_names() {
  std::vector<const char*> names(kMethodCount);
  for (int method = 0; method < kMethodCount; ++method) names[method] = llhttp_method_name(method);
  return names;
}

constexpr std::array kFunctions{
    bind<&create>("create"),
    bind<&reset>("reset"),
    bind<&execute>("execute"),
    bind<&finish>("finish"),
    bind<&set_paused>("setPaused"),
    bind<&progress>("progress"),
    bind<&method_names>("methodNames"),
};

}  // namespace

engine::NativeModule http_parser_natives() { return {"host/node/http/parser", kFunctions}; }

}  // namespace gyre::host
