// deflate and gzip. Source: src/node_zlib.cc, ZlibContext.

#define ZLIB_CONST
#include <zlib.h>

#include <array>

#include "host/node/zlib/codec.h"

namespace gyre::host {
namespace {

constexpr int kGzipHeader = 16;
constexpr int kEitherHeader = 32;
constexpr std::uint8_t kFirstByteOfGzip = 0x1f;

CodecFailure failure(int status, const char* message) {
  static constexpr std::array kNames{"Z_NEED_DICT",  "Z_STREAM_END", "Z_OK",        "Z_ERRNO",        "Z_STREAM_ERROR",
                                     "Z_DATA_ERROR", "Z_MEM_ERROR",  "Z_BUF_ERROR", "Z_VERSION_ERROR"};
  return {message, status, kNames.at(Z_NEED_DICT - status)};
}

class ZlibCodec final : public Codec {
 public:
  explicit ZlibCodec(CodecSettings settings) : settings_(std::move(settings)) {
    const std::vector<int>& parameters = settings_.parameters;
    const int status = compresses() ? deflateInit2(&stream_, parameters.at(1), Z_DEFLATED, window_bits(),
                                                   parameters.at(2), parameters.at(3))
                                    : inflateInit2(&stream_, window_bits());
    if (status != Z_OK) throw failed_to_start();
    preset_dictionary();
  }

  ~ZlibCodec() override { (compresses() ? deflateEnd : inflateEnd)(&stream_); }

  std::optional<CodecFailure> process(Window& window, int flush) override {
    stream_.next_in = window.input.data();
    stream_.avail_in = window.input.size();
    stream_.next_out = window.output.data();
    stream_.avail_out = window.output.size();
    const int status = compresses() ? deflate(&stream_, flush) : decompress(flush);
    window.keep_last(stream_.avail_in, stream_.avail_out);

    if (status == Z_STREAM_END) return std::nullopt;
    if (status == Z_OK || status == Z_BUF_ERROR) {
      return flush == Z_FINISH && !window.output.empty() ? std::optional(unexpected_end()) : std::nullopt;
    }
    if (status == Z_NEED_DICT) {
      return failure(status, settings_.dictionary.empty() ? "Missing dictionary" : "Bad dictionary");
    }
    return failure(status, stream_.msg != nullptr ? stream_.msg : "zlib error");
  }

  void reset() override {
    (compresses() ? deflateReset : inflateReset)(&stream_);
    preset_dictionary();
  }

  // The library has flushed, so no output is due.
  void set_level(int level, int strategy) override {
    stream_.avail_in = stream_.avail_out = 0;
    if (is(CodecMode::Deflate) || is(CodecMode::DeflateRaw)) deflateParams(&stream_, level, strategy);
  }

 private:
  [[nodiscard]] bool is(CodecMode mode) const { return settings_.mode == mode; }
  [[nodiscard]] bool compresses() const {
    return is(CodecMode::Deflate) || is(CodecMode::Gzip) || is(CodecMode::DeflateRaw);
  }

  [[nodiscard]] int window_bits() const {
    const int bits = settings_.parameters.at(0);
    if (is(CodecMode::Gzip) || is(CodecMode::Gunzip)) return bits + kGzipHeader;
    if (is(CodecMode::Unzip)) return bits + kEitherHeader;
    return is(CodecMode::DeflateRaw) || is(CodecMode::InflateRaw) ? -bits : bits;
  }

  int load_dictionary() {
    return (compresses() ? deflateSetDictionary : inflateSetDictionary)(&stream_, settings_.dictionary.data(),
                                                                        settings_.dictionary.size());
  }

  // A stream with a header asks for its dictionary later.
  void preset_dictionary() {
    if (settings_.dictionary.empty()) return;
    if (is(CodecMode::Deflate) || is(CodecMode::DeflateRaw) || is(CodecMode::InflateRaw)) load_dictionary();
  }

  int decompress(int flush) {
    if (is(CodecMode::Unzip) && stream_.avail_in > 0) {
      settings_.mode = *stream_.next_in == kFirstByteOfGzip ? CodecMode::Gunzip : CodecMode::Inflate;
    }
    int status = inflate(&stream_, flush);
    if (status == Z_NEED_DICT && !settings_.dictionary.empty() && load_dictionary() == Z_OK) {
      status = inflate(&stream_, flush);
    }
    // A gzip file may hold several members, and end in zeros.
    while (status == Z_STREAM_END && is(CodecMode::Gunzip) && !settings_.stops_after_first_member &&
           stream_.avail_in > 0 && *stream_.next_in != 0) {
      reset();
      status = inflate(&stream_, flush);
    }
    return status;
  }

  CodecSettings settings_;
  z_stream stream_{};
};

}  // namespace

CodecFailure unexpected_end() { return failure(Z_BUF_ERROR, "unexpected end of file"); }

CodecFailure failed_to_start(std::string message) { return {std::move(message), -1, "ERR_ZLIB_INITIALIZATION_FAILED"}; }

std::unique_ptr<Codec> make_zlib_codec(CodecSettings settings) {
  return std::make_unique<ZlibCodec>(std::move(settings));
}

}  // namespace gyre::host
