// V8's wire format, a piece at a time. `host` is the JavaScript object with the methods of v8.Serializer or
// v8.Deserializer that a program may override.

#include <bit>
#include <cstdlib>

#include "engine/natives.h"

namespace gyre::engine {
namespace {

using Object = v8::Local<v8::Object>;

template <typename... Arguments>
v8::MaybeLocal<v8::Value> call_method(Object host, std::string_view name, Arguments... arguments) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const auto context = isolate->GetCurrentContext();
  Value method;
  if (!host->Get(context, make_string(isolate, name)).ToLocal(&method)) return {};
  if (!method->IsFunction()) {
    ScriptError{.message = std::string(name) + " must be a function to copy this value"}.raise(isolate);
    return {};
  }
  std::array<Value, sizeof...(Arguments)> values{arguments...};
  return method.As<v8::Function>()->Call(context, host, values.size(), values.data());
}

struct Writer final : v8::ValueSerializer::Delegate {
  v8::ValueSerializer wire{v8::Isolate::GetCurrent(), this};
  // Set only while a value is written.
  Object host;

  void ThrowDataCloneError(v8::Local<v8::String> message) override {
    Value error;
    if (call_method(host, "_getDataCloneError", message).ToLocal(&error))
      v8::Isolate::GetCurrent()->ThrowException(error);
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate* /*isolate*/, Object object) override {
    return call_method(host, "_writeHostObject", object).IsEmpty() ? v8::Nothing<bool>() : v8::Just(true);
  }
};

struct Reader final : v8::ValueDeserializer::Delegate {
  explicit Reader(HeldBytes held)
      : source(std::move(held)),
        wire(v8::Isolate::GetCurrent(), std::bit_cast<std::uint8_t*>(source.bytes.data()), source.bytes.size(), this) {}

  HeldBytes source;
  v8::ValueDeserializer wire;
  Object host;

  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* isolate) override {
    const v8::Isolate::AllowJavascriptExecutionScope allowed(isolate);
    Value object;
    if (!call_method(host, "_readHostObject").ToLocal(&object)) return {};
    if (object->IsObject()) return object.As<v8::Object>();
    ScriptError{ScriptError::Type::TypeError, "readHostObject must return an object"}.raise(isolate);
    return {};
  }
};

std::unique_ptr<Writer> create_writer() { return std::make_unique<Writer>(); }
void write_header(Writer* writer) { writer->wire.WriteHeader(); }
void write_uint32(Writer* writer, std::uint32_t value) { writer->wire.WriteUint32(value); }
void write_uint64(Writer* writer, std::uint64_t value) { writer->wire.WriteUint64(value); }
void write_double(Writer* writer, double value) { writer->wire.WriteDouble(value); }
void write_bytes(Writer* writer, Bytes bytes) { writer->wire.WriteRawBytes(bytes.data(), bytes.size()); }
void leave_views_to_host(Writer* writer, bool leaves) { writer->wire.SetTreatArrayBufferViewsAsHostObjects(leaves); }

bool write_value(Agent& agent, Writer* writer, Object host, Value value) {
  const Object outer = std::exchange(writer->host, host);
  const auto written = writer->wire.WriteValue(agent.context(), value);
  writer->host = outer;
  return check(written);
}

Value release(Agent& agent, Writer* writer) {
  const auto [bytes, size] = writer->wire.Release();
  const auto deleter = [](void* data, std::size_t, void*) { std::free(data); };  // NOLINT(*-no-malloc)
  return v8::ArrayBuffer::New(agent.isolate(), v8::ArrayBuffer::NewBackingStore(bytes, size, deleter, nullptr));
}

template <typename End>
void transfer(End* end, std::uint32_t id, v8::Local<v8::ArrayBuffer> buffer) {
  end->wire.TransferArrayBuffer(id, buffer);
}

std::unique_ptr<Reader> create_reader(HeldBytes source) { return std::make_unique<Reader>(std::move(source)); }
bool read_header(Agent& agent, Reader* reader) { return check(reader->wire.ReadHeader(agent.context())); }
std::uint32_t format_version(Reader* reader) { return reader->wire.GetWireFormatVersion(); }

Value read_value(Agent& agent, Reader* reader, Object host) {
  const Object outer = std::exchange(reader->host, host);
  const auto value = reader->wire.ReadValue(agent.context());
  reader->host = outer;
  return check(value);
}

template <typename T>
T read(Reader* reader, bool (v8::ValueDeserializer::*method)(T*), const std::string& name) {
  T value{};
  if (!(reader->wire.*method)(&value)) throw ScriptError{.message = name + "() failed"};
  return value;
}

std::uint32_t read_uint32(Reader* reader) { return read(reader, &v8::ValueDeserializer::ReadUint32, "ReadUint32"); }
double read_double(Reader* reader) { return read(reader, &v8::ValueDeserializer::ReadDouble, "ReadDouble"); }

std::tuple<std::uint32_t, std::uint32_t> read_uint64(Reader* reader) {
  const std::uint64_t value = read(reader, &v8::ValueDeserializer::ReadUint64, "ReadUint64");
  return {value >> 32U, value};
}

double skip_bytes(Reader* reader, std::size_t size) {
  const void* start = nullptr;
  if (!reader->wire.ReadRawBytes(size, &start)) throw ScriptError{.message = "ReadRawBytes() failed"};
  return static_cast<double>(static_cast<const char*>(start) - reader->source.bytes.data());
}

constexpr std::array kFunctions{
    bind<&create_writer>("createWriter"),   bind<&write_header>("writeHeader"),
    bind<&write_value>("writeValue"),       bind<&write_uint32>("writeUint32"),
    bind<&write_uint64>("writeUint64"),     bind<&write_double>("writeDouble"),
    bind<&write_bytes>("writeBytes"),       bind<&leave_views_to_host>("leaveViewsToHost"),
    bind<&transfer<Writer>>("transferOut"), bind<&release>("release"),
    bind<&create_reader>("createReader"),   bind<&read_header>("readHeader"),
    bind<&format_version>("formatVersion"), bind<&read_value>("readValue"),
    bind<&read_uint32>("readUint32"),       bind<&read_uint64>("readUint64"),
    bind<&read_double>("readDouble"),       bind<&skip_bytes>("skipBytes"),
    bind<&transfer<Reader>>("transferIn"),
};

}  // namespace

NativeModule serializer_natives() { return {"engine/serializer", kFunctions}; }

}  // namespace gyre::engine
