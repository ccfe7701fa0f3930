#include "engine/convert.h"

namespace gyre::engine {

void ScriptError::raise(v8::Isolate* isolate) const {
  const auto text = make_string(isolate, message);
  constexpr std::array kConstructors{v8::Exception::Error, v8::Exception::TypeError, v8::Exception::RangeError};
  const Value error = kConstructors.at(static_cast<std::size_t>(type))(text, {});
  if (!code.empty()) {
    std::ignore = error.As<v8::Object>()->CreateDataProperty(isolate->GetCurrentContext(), make_string(isolate, "code"),
                                                             make_string(isolate, code));
  }
  isolate->ThrowException(error);
}

void raise_caught(v8::Isolate* isolate) {
  try {
    throw;
  } catch (const ScriptError& error) {
    error.raise(isolate);
  } catch (const PendingException&) {  // NOLINT(bugprone-empty-catch): V8 throws it on return.
  } catch (const std::exception& error) {
    ScriptError{.message = error.what()}.raise(isolate);
  }
}

void throw_wrong_type(std::string_view expected) {
  throw ScriptError{ScriptError::Type::TypeError, "argument must be " + std::string(expected), "ERR_INVALID_ARG_TYPE"};
}

v8::Local<v8::String> make_string(v8::Isolate* isolate, std::string_view utf8) {
  if (utf8.size() > v8::String::kMaxLength) {
    throw ScriptError{ScriptError::Type::Error, "The text is longer than a string can be", "ERR_STRING_TOO_LONG"};
  }
  return check(
      v8::String::NewFromUtf8(isolate, utf8.data(), v8::NewStringType::kNormal, static_cast<int>(utf8.size())));
}

std::string Convert<std::string>::from(v8::Isolate* isolate, Value value) {
  if (value->IsArrayBufferView()) {
    const auto bytes = from_script<Bytes>(isolate, value);
    return {bytes.begin(), bytes.end()};
  }
  const auto text = from_script<v8::Local<v8::String>>(isolate, value);
  std::string utf8(text->Utf8LengthV2(isolate), '\0');
  text->WriteUtf8V2(isolate, utf8.data(), utf8.size(), v8::String::WriteFlags::kReplaceInvalidUtf8);
  return utf8;
}

Bytes Convert<Bytes>::from(v8::Isolate* /*isolate*/, Value value) {
  if (value->IsArrayBufferView()) {
    const auto view = value.As<v8::ArrayBufferView>();
    return {static_cast<char*>(view->Buffer()->Data()) + view->ByteOffset(), view->ByteLength()};
  }
  const auto whole = [](auto buffer) { return Bytes(static_cast<char*>(buffer->Data()), buffer->ByteLength()); };
  if (value->IsArrayBuffer()) return whole(value.As<v8::ArrayBuffer>());
  if (value->IsSharedArrayBuffer()) return whole(value.As<v8::SharedArrayBuffer>());
  throw_wrong_type("a buffer");
}

HeldBytes Convert<HeldBytes>::from(v8::Isolate* isolate, Value value) {
  if (!value->IsArrayBufferView()) throw_wrong_type("a buffer");
  return {from_script<Bytes>(isolate, value), value.As<v8::ArrayBufferView>()->Buffer()->GetBackingStore()};
}

Value Convert<OwnedBytes>::to(v8::Isolate* isolate, OwnedBytes value) {
  const auto release = [](void* data, std::size_t, void*) { delete[] static_cast<char*>(data); };
  return v8::ArrayBuffer::New(isolate,
                              v8::ArrayBuffer::NewBackingStore(value.data.release(), value.size, release, nullptr));
}

}  // namespace gyre::engine
