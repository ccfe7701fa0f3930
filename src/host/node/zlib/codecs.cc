// Compression streams, run at once or through the pool.

#include <zlib.h>

#include <bit>
#include <utility>

#include "host/node/natives.h"
#include "host/node/scheduling/scheduler.h"
#include "host/node/zlib/codec.h"

namespace gyre::host {
namespace {

using engine::bind;
using engine::HeldBytes;

// Work in the pool shares the codec, so that closing or collecting the stream cannot free it too soon.
class Stream {
 public:
  explicit Stream(std::shared_ptr<Codec> codec) : codec_(std::move(codec)) {
    isolate_->AdjustAmountOfExternalAllocatedMemory(kTypicalSize);
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { close(); }

  [[nodiscard]] const std::shared_ptr<Codec>& codec() const {
    if (!codec_) throw engine::ScriptError{.message = "The zlib stream is closed"};
    return codec_;
  }

  void close() {
    if (std::exchange(codec_, nullptr)) isolate_->AdjustAmountOfExternalAllocatedMemory(-kTypicalSize);
  }

 private:
  // V8 is told of it, or it would let streams that nobody closes pile up.
  static constexpr std::int64_t kTypicalSize = 256 << 10U;

  std::shared_ptr<Codec> codec_;
  v8::Isolate* isolate_ = v8::Isolate::GetCurrent();
};

using Failure = std::tuple<std::string, int, std::string>;
using Progress = std::tuple<std::size_t, std::size_t, std::optional<Failure>>;

std::span<std::uint8_t> as_octets(engine::Bytes bytes) {
  return {std::bit_cast<std::uint8_t*>(bytes.data()), bytes.size()};
}

std::unique_ptr<Stream> open(CodecMode mode, std::vector<int> parameters, std::optional<engine::Bytes> dictionary,
                             bool stops_after_first_member, std::optional<std::uint64_t> pledged_size) {
  const auto words = as_octets(dictionary.value_or(engine::Bytes()));
  auto* make = mode >= CodecMode::BrotliDecode ? make_brotli_codec : make_zlib_codec;
  if (mode >= CodecMode::ZstdCompress) make = make_zstd_codec;
  try {
    return std::make_unique<Stream>(
        make({mode, std::move(parameters), {words.begin(), words.end()}, stops_after_first_member, pledged_size}));
  } catch (const CodecFailure& failure) {
    throw engine::ScriptError{.message = failure.message, .code = failure.code};
  }
}

Progress run(Codec& codec, int flush, const HeldBytes& input, const HeldBytes& output) {
  Window window{as_octets(input.bytes), as_octets(output.bytes)};
  const auto failure = codec.process(window, flush);
  return {window.output.size(), window.input.size(),
          failure ? std::optional(Failure(failure->message, failure->number, failure->code)) : std::nullopt};
}

Progress process(Stream* stream, int flush, const HeldBytes& input, const HeldBytes& output) {
  return run(*stream->codec(), flush, input, output);
}

loop::Id process_in_pool(Scheduler& scheduler, Stream* stream, int flush, const HeldBytes& input,
                         const HeldBytes& output) {
  return scheduler.start_request([=, codec = stream->codec()] { return run(*codec, flush, input, output); });
}

void reset(Stream* stream) { (*stream->codec()).reset(); }
void set_level(Stream* stream, int level, int strategy) { stream->codec()->set_level(level, strategy); }
void close(Stream* stream) { stream->close(); }

std::uint32_t checksum(engine::Bytes bytes, std::uint32_t start) {
  return bytes.empty() ? start : crc32_z(start, as_octets(bytes).data(), bytes.size());
}

constexpr std::array kFunctions{
    bind<&open>("open"),      bind<&process>("process"),    bind<&process_in_pool>("processInPool"),
    bind<&reset>("reset"),    bind<&set_level>("setLevel"), bind<&close>("close"),
    bind<&checksum>("crc32"),
};

}  // namespace

engine::NativeModule codec_natives() { return {"host/node/zlib/codecs", kFunctions}; }

}  // namespace gyre::host
