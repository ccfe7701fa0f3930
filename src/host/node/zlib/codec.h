#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gyre::host {

struct CodecFailure {
  std::string message;
  int number = 0;
  std::string code;
};

// What is left of a call's input, and of the room for its output.
struct Window {
  std::span<const std::uint8_t> input;
  std::span<std::uint8_t> output;

  void keep_last(std::size_t input_left, std::size_t output_left) {
    input = input.last(input_left);
    output = output.last(output_left);
  }
};

// One stream of compression or decompression. Making or resetting one may throw CodecFailure.
class Codec {
 public:
  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  // Goes on until the input or the room runs out. `flush` is one of the format's own values.
  virtual std::optional<CodecFailure> process(Window& window, int flush) = 0;
  virtual void reset() = 0;
  virtual void set_level(int /*level*/, int /*strategy*/) {}
};

// The values of DEFLATE and its kin in zlib.constants.
enum class CodecMode : std::uint8_t {
  Deflate = 1,
  Inflate,
  Gzip,
  Gunzip,
  DeflateRaw,
  InflateRaw,
  Unzip,
  BrotliDecode,
  BrotliEncode,
  ZstdCompress,
  ZstdDecompress,
};

struct CodecSettings {
  CodecMode mode;
  // For zlib: window bits, level, memory level and strategy. Otherwise indexed by parameter, with -1 for its default.
  std::vector<int> parameters;
  std::vector<std::uint8_t> dictionary;
  bool stops_after_first_member = false;
  std::optional<std::uint64_t> pledged_size;
};

CodecFailure unexpected_end();
CodecFailure failed_to_start(std::string message = "Initialization failed");

std::unique_ptr<Codec> make_zlib_codec(CodecSettings settings);
std::unique_ptr<Codec> make_brotli_codec(CodecSettings settings);
std::unique_ptr<Codec> make_zstd_codec(CodecSettings settings);

}  // namespace gyre::host
