#include <zstd.h>
#include <zstd_errors.h>

#include "host/node/zlib/codec.h"

namespace gyre::host {
namespace {

// The glue finds the code, which is the number's name in zlib.constants.
std::optional<CodecFailure> failure_in(std::size_t result) {
  if (ZSTD_isError(result) == 0) return std::nullopt;
  return CodecFailure{ZSTD_getErrorName(result), ZSTD_getErrorCode(result), ""};
}

template <typename Context, typename Key>
void configure(Context* context, std::size_t (*set)(Context*, Key, int), const std::vector<int>& parameters) {
  for (std::size_t key = 0; key < parameters.size(); ++key) {
    if (parameters[key] != -1 && failure_in(set(context, static_cast<Key>(key), parameters[key]))) {
      throw failed_to_start("Setting parameter failed");
    }
  }
}

template <typename Code>
std::size_t advance(Window& window, Code code) {
  ZSTD_inBuffer input{window.input.data(), window.input.size(), 0};
  ZSTD_outBuffer output{window.output.data(), window.output.size(), 0};
  const std::size_t result = code(&output, &input);
  window.keep_last(input.size - input.pos, output.size - output.pos);
  return result;
}

class ZstdCompressor final : public Codec {
 public:
  explicit ZstdCompressor(const CodecSettings& settings)
      : pledged_size_(settings.pledged_size.value_or(ZSTD_CONTENTSIZE_UNKNOWN)) {
    configure(context_.get(), ZSTD_CCtx_setParameter, settings.parameters);
    ZSTD_CCtx_loadDictionary(context_.get(), settings.dictionary.data(), settings.dictionary.size());
    reset();
  }

  std::optional<CodecFailure> process(Window& window, int flush) override {
    // A stream is finished twice: with its last chunk, and at its end. The second time must not add an empty frame.
    if (frame_has_ended_ && window.input.empty()) return std::nullopt;
    const std::size_t result = advance(window, [&](auto... buffers) {
      return ZSTD_compressStream2(context_.get(), buffers..., static_cast<ZSTD_EndDirective>(flush));
    });
    frame_has_ended_ = flush == ZSTD_e_end && result == 0;
    return failure_in(result);
  }

  void reset() override {
    ZSTD_CCtx_reset(context_.get(), ZSTD_reset_session_only);
    ZSTD_CCtx_setPledgedSrcSize(context_.get(), pledged_size_);
    frame_has_ended_ = false;
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::uint64_t pledged_size_;
  bool frame_has_ended_ = false;
};

class ZstdDecompressor final : public Codec {
 public:
  explicit ZstdDecompressor(const CodecSettings& settings) : stops_after_frame_(settings.stops_after_first_member) {
    configure(context_.get(), ZSTD_DCtx_setParameter, settings.parameters);
    if (failure_in(ZSTD_DCtx_loadDictionary(context_.get(), settings.dictionary.data(), settings.dictionary.size()))) {
      throw failed_to_start("Failed to load dictionary");
    }
  }

  std::optional<CodecFailure> process(Window& window, int flush) override {
    do {
      if (frame_has_ended_ && (stops_after_frame_ || !may_start_frame(window))) return std::nullopt;
      const std::size_t result =
          advance(window, [&](auto... buffers) { return ZSTD_decompressStream(context_.get(), buffers...); });
      if (auto failure = failure_in(result)) return failure;
      frame_has_ended_ = result == 0;
    } while (frame_has_ended_);
    return flush == ZSTD_e_end && !window.output.empty() ? std::optional(unexpected_end()) : std::nullopt;
  }

  void reset() override {
    ZSTD_DCtx_reset(context_.get(), ZSTD_reset_session_only);
    frame_has_ended_ = false;
  }

 private:
  // Anything else after a frame is left unread, as zlib leaves it.
  static bool may_start_frame(const Window& window) {
    const auto head = window.input.first(std::min<std::size_t>(window.input.size(), sizeof(std::uint32_t)));
    std::uint32_t magic = 0;
    std::uint32_t known = 0;
    for (unsigned shift = 0; const std::uint32_t byte : head) {
      magic |= byte << shift;
      known |= 0xffU << shift;
      shift += 8;
    }
    return !head.empty() && (magic == (ZSTD_MAGICNUMBER & known) ||
                             (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == (ZSTD_MAGIC_SKIPPABLE_START & known));
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool stops_after_frame_;
  bool frame_has_ended_ = false;
};

}  // namespace

std::unique_ptr<Codec> make_zstd_codec(CodecSettings settings) {
  if (settings.mode == CodecMode::ZstdCompress) return std::make_unique<ZstdCompressor>(settings);
  return std::make_unique<ZstdDecompressor>(settings);
}

}  // namespace gyre::host
