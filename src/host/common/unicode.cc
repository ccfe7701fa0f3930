// Legacy text encodings and terminal widths, from ICU.

#include <unicode/uchar.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <bit>

#include "host/common/natives.h"

namespace gyre::host {
namespace {

using engine::bind;

constexpr std::size_t kMostHeldBytes = 32;

struct Decoder {
  icu::LocalUConverterPointer converter;
};

std::optional<std::unique_ptr<Decoder>> open_decoder(const std::string& encoding, bool fatal) {
  UErrorCode status = U_ZERO_ERROR;
  auto decoder = std::make_unique<Decoder>(icu::LocalUConverterPointer(ucnv_open(encoding.c_str(), &status)));
  ucnv_setToUCallBack(decoder->converter.getAlias(), fatal ? UCNV_TO_U_CALLBACK_STOP : UCNV_TO_U_CALLBACK_SUBSTITUTE,
                      nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) return std::nullopt;
  // With substitution bytes of its own choosing, ICU gives U+001A for some invalid input instead of U+FFFD.
  ucnv_setSubstChars(decoder->converter.getAlias(), "????", ucnv_getMinCharSize(decoder->converter.getAlias()),
                     &status);
  return decoder;
}

// Gives no text if the bytes are invalid.
v8::Local<v8::String> decode_with(engine::Agent& agent, Decoder* decoder, engine::Bytes bytes, bool flush) {
  // A byte gives at most two units, and the converter may hold a few bytes from the last call.
  std::u16string text(2 * (bytes.size() + kMostHeldBytes), u'\0');
  char16_t* end = text.data();
  const char* source = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(decoder->converter.getAlias(), &end, end + text.size(), &source, source + bytes.size(), nullptr,
                 static_cast<UBool>(flush), &status);
  if (flush || U_FAILURE(status) != 0) ucnv_reset(decoder->converter.getAlias());
  if (U_FAILURE(status) != 0) return {};
  if (end - text.data() > v8::String::kMaxLength) {
    throw engine::ScriptError{.message = "The text is longer than a string can be", .code = "ERR_STRING_TOO_LONG"};
  }
  return engine::check(v8::String::NewFromTwoByte(agent.isolate(), std::bit_cast<std::uint16_t*>(text.data()),
                                                  v8::NewStringType::kNormal, static_cast<int>(end - text.data())));
}

// Source: Unicode Standard Annex 11, with emoji as wide.
int column_width(UChar32 code_point) {
  constexpr UChar32 kSoftHyphen = 0xAD;
  const bool is_invisible =
      (U_GET_GC_MASK(code_point) & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK)) != 0;
  const int east_asian_width = u_getIntPropertyValue(code_point, UCHAR_EAST_ASIAN_WIDTH);
  if (east_asian_width == U_EA_FULLWIDTH || east_asian_width == U_EA_WIDE) return 2;
  if (u_hasBinaryProperty(code_point, UCHAR_EMOJI_PRESENTATION) != 0) return 2;
  return is_invisible && code_point != kSoftHyphen ? 0 : 1;
}

constexpr std::array kFunctions{
    bind<&open_decoder>("openDecoder"),
    bind<&decode_with>("decodeWith"),
    bind<&column_width>("columnWidth"),
};

}  // namespace

engine::NativeModule unicode_natives() { return {"host/common/unicode", kFunctions}; }

}  // namespace gyre::host
