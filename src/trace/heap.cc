#include "trace/heap.h"

#include <cmath>
#include <utility>

#include "engine/convert.h"
#include "trace/json.h"
#include "trace/scripts.h"

namespace gyre::trace {
namespace {

using engine::Value;

constexpr int kLongestString = 120;
constexpr std::uint32_t kMostEntries = 20;
constexpr std::size_t kMostObjectsPerStep = 40;
// Listing the keys of an object takes time in proportion to all of them.
constexpr std::size_t kHugeSize = 1000;
constexpr int kCreditPerStep = 6;

}  // namespace

struct Heap::Description {
  std::string label;
  std::string entries;
  bool has_more = false;
  std::vector<Index>& children;
};

Heap::Seen Heap::see(Value value) {
  if (value->IsObject()) {
    const Index id = identify(value.As<v8::Object>());
    if (known_[id].hash == 0) unseen_.push_back(id);
    return {"{\"ref\":" + std::to_string(id) + "}", id};
  }
  if (value->IsString()) return {json::quote(text_of(value))};
  if (value->IsNumber()) {
    const double number = value.As<v8::Number>()->Value();
    if (std::isfinite(number) && (number != 0 || !std::signbit(number))) return {json::number(number)};
  }
  if (value->IsNull() || value->IsBoolean()) return {text_of(value)};
  return {"{\"raw\":" + json::quote(text_of(value)) + "}"};
}

std::string Heap::take_changes(const std::vector<Index>& roots) {
  credit_ += kCreditPerStep;
  ++visit_;
  std::vector<Index> pending = std::move(unseen_);
  if (credit_ > 0) pending.insert(pending.end(), roots.begin(), roots.end());
  const std::size_t most = credit_ > 0 ? kMostObjectsPerStep : std::min<std::size_t>(pending.size(), 2);
  std::string changes;
  // Describing one object adds those that it leads to.
  for (std::size_t index = 0, described = 0; index < pending.size(); ++index) {
    const Index id = pending[index];
    Known& known = known_[id];
    const bool in_full = described < most;
    if (known.is_fixed || std::exchange(known.last_visit, visit_) == visit_ || (!in_full && known.hash != 0)) continue;
    ++described;
    const std::string description = describe(id, known, in_full, pending);
    const std::size_t hash = std::hash<std::string>()(description) | 1U;
    if (!description.empty() && std::exchange(known.hash, hash) != hash) json::append(changes, description);
  }
  unseen_.clear();
  return changes;
}

std::string Heap::summarize(Value value) {
  if (!value->IsObject()) return value->IsString() ? "'" + text_of(value) + "'" : text_of(value);
  if (value->IsProxy()) return "Proxy";
  const auto object = value.As<v8::Object>();
  const Value message = data_property(object, engine::make_string(isolate_, "message"));
  const std::string name = utf8(isolate_, object->GetConstructorName());
  const std::string text = !message.IsEmpty() && message->IsString() ? text_of(message) : "";
  return text.empty() ? name : name + ": " + text.substr(0, text.find('\n'));
}

Value Heap::data_property(v8::Local<v8::Object> object, v8::Local<v8::Name> key) {
  if (object->IsProxy() || object->HasNamedLookupInterceptor()) return {};
  const v8::TryCatch ignore(isolate_);
  const auto context = isolate_->GetCurrentContext();
  const auto value_key = v8::String::NewFromUtf8Literal(isolate_, "value", v8::NewStringType::kInternalized);
  Value descriptor;
  if (!object->GetOwnPropertyDescriptor(context, key).ToLocal(&descriptor) || !descriptor->IsObject() ||
      !descriptor.As<v8::Object>()->HasOwnProperty(context, value_key).FromMaybe(false)) {
    return {};
  }
  return descriptor.As<v8::Object>()->Get(context, value_key).FromMaybe(Value());
}

Index Heap::identify(v8::Local<v8::Object> object) {
  const int hash = object->GetIdentityHash();
  for (auto [entry, end] = by_identity_hash_.equal_range(hash); entry != end; ++entry) {
    if (known_[entry->second].object == object) return entry->second;
  }
  const Index id = recording_.next_object++;
  by_identity_hash_.emplace(hash, id);
  v8::Global<v8::Object>& handle = known_[id].object;
  handle.Reset(isolate_, object);
  handle.SetWeak();
  return id;
}

std::string Heap::describe(Index id, Known& known, bool in_full, std::vector<Index>& children) {
  const v8::HandleScope handles(isolate_);
  const auto object = known.object.Get(isolate_);
  if (object.IsEmpty() && known.hash != 0) return "";
  --credit_;
  Description description{.children = children};
  std::string name = "Object";
  if (object.IsEmpty() || object->IsProxy()) {
    if (!object.IsEmpty()) name = "Proxy";
    description.has_more = true;
  } else if (object->IsFunction()) {
    name = "Function";
    known.is_fixed = true;
    description.label = utf8(isolate_, object.As<v8::Function>()->GetName());
  } else {
    name = utf8(isolate_, object->GetConstructorName());
    const bool is_global = object == isolate_->GetCurrentContext()->Global();
    if (is_global) name = recording_.trace.is_page() ? "Window" : "global";
    // A timer's fields are the host's business.
    const bool is_timer = name == "Timeout" || name == "Immediate";
    description.has_more =
        !in_full || is_global || is_timer || object->HasNamedLookupInterceptor() || object->IsStringObject();
    if (!description.has_more) describe_contents(object, known, description);
  }
  std::string json = "{\"id\":" + std::to_string(id) + ",\"class\":" + json::quote(name);
  if (!description.label.empty()) json += ",\"label\":" + json::quote(description.label);
  if (!description.entries.empty()) json += ",\"entries\":[" + description.entries + "]";
  return json + (description.has_more ? ",\"more\":true}" : "}");
}

void Heap::describe_contents(v8::Local<v8::Object> object, Known& known, Description& description) {
  if (object->IsPromise()) {
    const auto promise = object.As<v8::Promise>();
    description.label = std::array{"pending", "fulfilled", "rejected"}.at(promise->State());
    if (promise->State() != v8::Promise::kPending) add_entry(description, "[[result]]", promise->Result());
  } else if (object->IsArray() || object->IsTypedArray()) {
    const std::size_t length =
        object->IsArray() ? object.As<v8::Array>()->Length() : object.As<v8::TypedArray>()->Length();
    description.has_more = length > kMostEntries;
    if (description.has_more) description.label = std::to_string(length);
    for (std::uint32_t index = 0; index < std::min<std::size_t>(length, kMostEntries); ++index) {
      const std::string key = std::to_string(index);
      if (!object->HasRealIndexedProperty(isolate_->GetCurrentContext(), index).FromMaybe(false)) continue;
      add_entry(description, key, data_property(object, engine::make_string(isolate_, key)));
    }
  } else if (object->IsMap() || object->IsSet()) {
    describe_collection(object, object->IsMap() ? object.As<v8::Map>()->Size() : object.As<v8::Set>()->Size(),
                        description);
  } else if (object->IsDate()) {
    description.label = text_of(v8::Number::New(isolate_, object.As<v8::Date>()->ValueOf()));
  } else if (object->IsRegExp()) {
    description.label = "/" + text_of(object.As<v8::RegExp>()->GetSource()) + "/";
  } else {
    if (object->IsNativeError()) {
      const Value message = data_property(object, engine::make_string(isolate_, "message"));
      if (!message.IsEmpty() && message->IsString()) description.label = text_of(message);
    }
    describe_properties(object, known, description);
  }
}

void Heap::describe_collection(v8::Local<v8::Object> collection, std::size_t size, Description& description) {
  description.has_more = size > kMostEntries;
  if (description.has_more) description.label = std::to_string(size);
  if (size > kHugeSize) return;
  credit_ -= static_cast<std::int64_t>(size / kMostEntries);
  const bool is_map = collection->IsMap();
  const auto flat = is_map ? collection.As<v8::Map>()->AsArray() : collection.As<v8::Set>()->AsArray();
  const auto at = [&](std::uint32_t index) {
    return flat->Get(isolate_->GetCurrentContext(), index).FromMaybe(Value(flat));
  };
  for (std::uint32_t index = 0; index < std::min<std::size_t>(size, kMostEntries); ++index) {
    add_entry(description, is_map ? summarize(at(2 * index)) : std::to_string(index),
              at(is_map ? (2 * index) + 1 : index));
  }
}

void Heap::describe_properties(v8::Local<v8::Object> object, Known& known, Description& description) {
  const v8::TryCatch ignore(isolate_);
  const auto context = isolate_->GetCurrentContext();
  const auto filter = static_cast<v8::PropertyFilter>(v8::ONLY_ENUMERABLE | v8::SKIP_SYMBOLS);  // NOLINT(*EnumCast*)
  v8::Local<v8::Array> keys;
  if (known.is_huge ||
      !object->GetOwnPropertyNames(context, filter, v8::KeyConversionMode::kConvertToString).ToLocal(&keys)) {
    description.has_more = true;
    return;
  }
  known.is_huge = keys->Length() > kHugeSize;
  credit_ -= keys->Length() / kMostEntries;
  description.has_more = keys->Length() > kMostEntries;
  for (std::uint32_t index = 0; index < std::min(keys->Length(), kMostEntries); ++index) {
    Value key;
    if (keys->Get(context, index).ToLocal(&key))
      add_entry(description, text_of(key), data_property(object, key.As<v8::Name>()));
  }
}

void Heap::add_entry(Description& description, const std::string& key, Value value) {
  --credit_;
  const Seen seen = value.IsEmpty() ? Seen{R"({"none":"accessor"})"} : see(value);
  if (seen.object != kNone) description.children.push_back(seen.object);
  json::append(description.entries, "[" + json::quote(key) + "," + seen.json + "]");
}

// NOLINTNEXTLINE(misc-no-recursion): once, for a symbol's description.
std::string Heap::text_of(Value primitive) {
  if (primitive->IsSymbol()) {
    const Value description = primitive.As<v8::Symbol>()->Description(isolate_);
    return "Symbol(" + (description->IsString() ? text_of(description) : "") + ")";
  }
  if (primitive->IsBigInt() && primitive.As<v8::BigInt>()->WordCount() > kLongestString / 20) return "…n";
  if (primitive->IsNumber() && primitive.As<v8::Number>()->Value() == 0 &&
      std::signbit(primitive.As<v8::Number>()->Value()))
    return "-0";
  const v8::TryCatch ignore(isolate_);
  v8::Local<v8::String> text;
  if (!primitive->ToString(isolate_->GetCurrentContext()).ToLocal(&text)) return "";
  if (text->Length() <= kLongestString) return utf8(isolate_, text) + (primitive->IsBigInt() ? "n" : "");
  // Reading any of a string joins all of its pieces.
  if (text->Length() > kLongestString * static_cast<int>(kHugeSize)) return "…";
  std::array<std::uint16_t, kLongestString> start{};
  text->WriteV2(isolate_, 0, start.size(), start.data());
  return utf8(isolate_, v8::String::NewFromTwoByte(isolate_, start.data(), {}, start.size()).ToLocalChecked()) + "…";
}

}  // namespace gyre::trace
