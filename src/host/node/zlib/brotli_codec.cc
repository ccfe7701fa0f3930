#include <brotli/decode.h>
#include <brotli/encode.h>

#include "host/node/zlib/codec.h"

namespace gyre::host {
namespace {

template <typename State, void (*Destroy)(State*)>
using Owned = std::unique_ptr<State, decltype([](State* state) { Destroy(state); })>;

template <typename State, typename Key>
void configure(State* state, int (*set)(State*, Key, std::uint32_t), const std::vector<int>& parameters) {
  for (std::size_t key = 0; key < parameters.size(); ++key) {
    if (parameters[key] != -1 && set(state, static_cast<Key>(key), parameters[key]) == 0) throw failed_to_start();
  }
}

// Calls `code` with the four cursors that both of brotli's stream functions take.
template <typename Code>
auto advance(Window& window, Code code) {
  std::size_t input_left = window.input.size();
  const std::uint8_t* input = window.input.data();
  std::size_t output_left = window.output.size();
  std::uint8_t* output = window.output.data();
  const auto result = code(&input_left, &input, &output_left, &output);
  window.keep_last(input_left, output_left);
  return result;
}

class BrotliEncoder final : public Codec {
 public:
  explicit BrotliEncoder(CodecSettings settings) : settings_(std::move(settings)) {
    if (!settings_.dictionary.empty()) {
      dictionary_.reset(BrotliEncoderPrepareDictionary(BROTLI_SHARED_DICTIONARY_RAW, settings_.dictionary.size(),
                                                       settings_.dictionary.data(), BROTLI_MAX_QUALITY, nullptr,
                                                       nullptr, nullptr));
    }
    reset();
  }

  std::optional<CodecFailure> process(Window& window, int flush) override {
    const int succeeded = advance(window, [&](auto... cursors) {
      return BrotliEncoderCompressStream(state_.get(), static_cast<BrotliEncoderOperation>(flush), cursors..., nullptr);
    });
    if (succeeded != 0) return std::nullopt;
    return CodecFailure{"Compression failed", -1, "ERR_BROTLI_COMPRESSION_FAILED"};
  }

  void reset() override {
    state_.reset(BrotliEncoderCreateInstance(nullptr, nullptr, nullptr));
    configure(state_.get(), BrotliEncoderSetParameter, settings_.parameters);
    if (dictionary_) BrotliEncoderAttachPreparedDictionary(state_.get(), dictionary_.get());
  }

 private:
  CodecSettings settings_;
  Owned<BrotliEncoderPreparedDictionary, BrotliEncoderDestroyPreparedDictionary> dictionary_;
  Owned<BrotliEncoderState, BrotliEncoderDestroyInstance> state_;
};

class BrotliDecoder final : public Codec {
 public:
  explicit BrotliDecoder(CodecSettings settings) : settings_(std::move(settings)) { reset(); }

  std::optional<CodecFailure> process(Window& window, int flush) override {
    const BrotliDecoderResult result = advance(
        window, [&](auto... cursors) { return BrotliDecoderDecompressStream(state_.get(), cursors..., nullptr); });
    if (result == BROTLI_DECODER_RESULT_ERROR) {
      const BrotliDecoderErrorCode code = BrotliDecoderGetErrorCode(state_.get());
      return CodecFailure{"Decompression failed", code, std::string("ERR_") + BrotliDecoderErrorString(code)};
    }
    if (result == BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT && flush == BROTLI_OPERATION_FINISH) return unexpected_end();
    return std::nullopt;
  }

  void reset() override {
    state_.reset(BrotliDecoderCreateInstance(nullptr, nullptr, nullptr));
    configure(state_.get(), BrotliDecoderSetParameter, settings_.parameters);
    if (settings_.dictionary.empty()) return;
    BrotliDecoderAttachDictionary(state_.get(), BROTLI_SHARED_DICTIONARY_RAW, settings_.dictionary.size(),
                                  settings_.dictionary.data());
  }

 private:
  CodecSettings settings_;
  Owned<BrotliDecoderState, BrotliDecoderDestroyInstance> state_;
};

}  // namespace

std::unique_ptr<Codec> make_brotli_codec(CodecSettings settings) {
  if (settings.mode == CodecMode::BrotliEncode) return std::make_unique<BrotliEncoder>(std::move(settings));
  return std::make_unique<BrotliDecoder>(std::move(settings));
}

}  // namespace gyre::host
