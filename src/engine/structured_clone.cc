#include "engine/structured_clone.h"

#include <cstdlib>

#include "engine/natives.h"

namespace gyre::engine {
namespace {

using Function = v8::Local<v8::Function>;
using Object = v8::Local<v8::Object>;
using ArrayBuffer = v8::Local<v8::ArrayBuffer>;

class Writer final : public v8::ValueSerializer::Delegate {
 public:
  Writer(Agent& agent, Value host_brand, Function refuse)
      : agent_(agent), host_brand_(v8::Local<v8::Data>(host_brand).As<v8::Private>()), refuse_(refuse) {}

  Serialized write(Value value, const std::vector<ArrayBuffer>& transfers) {
    for (std::uint32_t id = 0; const ArrayBuffer buffer : transfers) serializer_.TransferArrayBuffer(id++, buffer);
    serializer_.WriteHeader();
    check(serializer_.WriteValue(agent_.context(), value));
    const auto [bytes, size] = serializer_.Release();
    result_.bytes.reset(bytes, std::free);
    result_.size = size;
    return std::move(result_);
  }

  [[nodiscard]] std::vector<Object> host_objects() const {
    std::vector<Object> objects;
    for (const auto& object : host_objects_) objects.push_back(object.Get(agent_.isolate()));
    return objects;
  }

  void ThrowDataCloneError(v8::Local<v8::String> message) override { std::ignore = agent_.call(refuse_, message); }
  bool HasCustomHostObject(v8::Isolate*) override { return true; }

  v8::Maybe<bool> IsHostObject(v8::Isolate*, Object object) override {
    return object->HasPrivate(agent_.context(), host_brand_);
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate* isolate, Object object) override {
    serializer_.WriteUint32(host_objects_.size());
    host_objects_.emplace_back(isolate, object);
    return v8::Just(true);
  }

  v8::Maybe<std::uint32_t> GetSharedArrayBufferId(v8::Isolate*, v8::Local<v8::SharedArrayBuffer> buffer) override {
    result_.shared.push_back(buffer->GetBackingStore());
    return v8::Just<std::uint32_t>(result_.shared.size() - 1);
  }

  v8::Maybe<std::uint32_t> GetWasmModuleTransferId(v8::Isolate*, v8::Local<v8::WasmModuleObject> module) override {
    result_.wasm_modules.push_back(std::make_shared<v8::CompiledWasmModule>(module->GetCompiledModule()));
    return v8::Just<std::uint32_t>(result_.wasm_modules.size() - 1);
  }

 private:
  Agent& agent_;
  v8::Local<v8::Private> host_brand_;
  Function refuse_;
  v8::ValueSerializer serializer_{agent_.isolate(), this};
  Serialized result_;
  std::vector<v8::Global<v8::Object>> host_objects_;
};

class Reader final : public v8::ValueDeserializer::Delegate {
 public:
  Reader(Agent& agent, const Serialized& serialized, const HostObjects& host_objects)
      : agent_(agent), serialized_(serialized), host_objects_(host_objects) {}

  Value read() {
    for (std::uint32_t id = 0; const auto& store : serialized_.transferred) {
      deserializer_.TransferArrayBuffer(id++, v8::ArrayBuffer::New(agent_.isolate(), store));
    }
    check(deserializer_.ReadHeader(agent_.context()));
    return check(deserializer_.ReadValue(agent_.context()));
  }

  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate*) override {
    std::uint32_t id = 0;
    if (!deserializer_.ReadUint32(&id) || id >= host_objects_.size()) return {};
    return host_objects_[id];
  }

  v8::MaybeLocal<v8::SharedArrayBuffer> GetSharedArrayBufferFromId(v8::Isolate* isolate, std::uint32_t id) override {
    return v8::SharedArrayBuffer::New(isolate, serialized_.shared[id]);
  }

  v8::MaybeLocal<v8::WasmModuleObject> GetWasmModuleFromId(v8::Isolate* isolate, std::uint32_t id) override {
    return v8::WasmModuleObject::FromCompiledModule(isolate, *serialized_.wasm_modules[id]);
  }

 private:
  Agent& agent_;
  const Serialized& serialized_;
  const HostObjects& host_objects_;
  v8::ValueDeserializer deserializer_{agent_.isolate(), serialized_.bytes.get(), serialized_.size, this};
};

Value clone(Agent& agent, Value value, const std::vector<ArrayBuffer>& transfers, Value host_brand, Function refuse,
            Function copy_host_objects) {
  HostObjects copies;
  const Serialized serialized =
      serialize(agent, value, transfers, {host_brand, refuse}, [&](const HostObjects& objects) {
        copies = from_script<HostObjects>(agent.isolate(), check(agent.call(copy_host_objects, objects)));
      });
  return deserialize(agent, serialized, copies);
}

void set_detach_key(ArrayBuffer buffer, Value key) { buffer->SetDetachKey(key); }

constexpr std::array kFunctions{bind<&clone>("clone"), bind<&set_detach_key>("setDetachKey")};

}  // namespace

Serialized serialize(Agent& agent, Value value, const std::vector<ArrayBuffer>& transfers, CloneHost host,
                     const std::function<void(const HostObjects&)>& take_objects) {
  Writer writer(agent, host.brand, host.refuse);
  Serialized serialized = writer.write(value, transfers);
  for (const ArrayBuffer buffer : transfers) {
    if (!buffer->IsDetachable() || buffer->WasDetached()) {
      check(agent.call(host.refuse, "An ArrayBuffer is detached and could not be cloned"));
    }
  }
  take_objects(writer.host_objects());
  for (const ArrayBuffer buffer : transfers) {
    serialized.transferred.push_back(buffer->GetBackingStore());
    check(buffer->Detach({}));
  }
  return serialized;
}

Value deserialize(Agent& agent, const Serialized& serialized, const HostObjects& objects) {
  return Reader(agent, serialized, objects).read();
}

NativeModule structured_clone_natives() { return {"engine/structured_clone", kFunctions}; }

}  // namespace gyre::engine
