#include "host/common/threads/post_office.h"

#include <algorithm>
#include <cstring>

namespace gyre::host {

using engine::Value;
using loop::Id;

PostOffice::PostOffice(Family& family, bool is_of_worker, world::Turns* turns, Door door)
    : family_(family), is_of_worker_(is_of_worker), turns_(turns), door_(std::move(door)) {
  if (is_of_worker_) work_.emplace(family_);
}

// Other threads call `has_news` until the links are gone.
PostOffice::~PostOffice() { links_ = {}; }

void PostOffice::has_news(Id link) {
  const std::scoped_lock lock(mutex_);
  if (is_of_worker_ && !work_) work_.emplace(family_);
  with_news_.push_back(link);
  if (!has_mail_.exchange(true)) door_.ring();
}

void PostOffice::deliver_news() {
  {
    const std::scoped_lock lock(mutex_);
    collected_.swap(with_news_);
    has_mail_ = false;
  }
  for (const Id link : collected_) {
    if (link == loop::kNoId || links_[link].port == loop::kNoId) continue;
    door_.deliver(links_[link].port, links_[link].link->take_news());
  }
  collected_.clear();
}

void PostOffice::poll() {
  if (turns_ != nullptr) turns_->touch_shared_memory(true);
  collect();
}

void PostOffice::rest() {
  const std::scoped_lock lock(mutex_);
  if (with_news_.empty()) work_.reset();
}

std::shared_ptr<PortLink> PostOffice::remove(Id link) {
  listen(link, std::nullopt);
  links_.remove(link);
  return std::move(links_[link].link);
}

std::tuple<Id, Id> PostOffice::create_links() {
  auto [first, second] = PortLink::pair();
  return {add(std::move(first)), add(std::move(second))};
}

void PostOffice::listen(Id link, std::optional<Id> port) {
  links_[link].port = port.value_or(loop::kNoId);
  links_[link].link->listen(port ? this : nullptr, link);
}

// Without a transfer list or host objects, which is the usual case, the glue is not called back.
Id PostOffice::pack(engine::Agent& agent, Value value, Value transfers, Value host_brand, Function refuse,
                    Function describe) {
  using Buffers = std::vector<v8::Local<v8::ArrayBuffer>>;
  const auto buffers = engine::from_script<std::optional<Buffers>>(agent.isolate(), transfers);
  auto cargo = std::make_shared<Cargo>();
  cargo->value = engine::serialize(
      agent, value, buffers.value_or(Buffers()), {host_brand, refuse}, [&](const engine::HostObjects& objects) {
        if (objects.empty() && !buffers) return;
        auto ids = engine::from_script<std::vector<Id>>(agent.isolate(), engine::check(agent.call(describe, objects)));
        if (ids.empty()) return;
        cargo->objects = take_packed(ids.front()).cargo;
        for (const Id link : std::span(ids).subspan(1)) cargo->ports.push_back(remove(link));
      });
  return packed_.add({std::move(cargo)});
}

Id PostOffice::pack_plain(std::size_t size) {
  Parcel parcel;
  if (size > parcel.plain.size()) {
    parcel.cargo = std::make_shared<Cargo>(Cargo{.plain{plain_->data(), size}});
  } else {
    std::memcpy(parcel.plain.data(), plain_->data(), parcel.plain.size());
  }
  return packed_.add(std::move(parcel));
}

Parcel PostOffice::take_packed(Id parcel) {
  packed_.remove(parcel);
  return std::move(packed_[parcel]);
}

void PostOffice::send(Id link, Id parcel) {
  if (turns_ != nullptr) turns_->post_message();
  links_[link].link->send(take_packed(parcel));
}

void PostOffice::broadcast(std::optional<Id> sender, const std::string& name, Id parcel) {
  if (turns_ != nullptr) turns_->post_message();
  family_.broadcast(name, sender ? links_[*sender].link.get() : nullptr, take_packed(parcel));
  collect();
}

Value PostOffice::unpack(engine::Agent& agent, Id link, Function revive) {
  return read(agent, *links_[link].link->take().cargo, revive);
}

// Each realm has a view of its own, and none outlives this.
Value PostOffice::plain_buffer(engine::Agent& agent) {
  return v8::ArrayBuffer::New(
      agent.isolate(),
      v8::ArrayBuffer::NewBackingStore(plain_->data(), plain_->size(), v8::BackingStore::EmptyDeleter, nullptr));
}

bool PostOffice::take_plain(Id link) {
  const Cargo* cargo = links_[link].link->next().cargo.get();
  if (cargo != nullptr && cargo->plain.empty()) return false;
  const Parcel parcel = links_[link].link->take();
  if (cargo != nullptr) {
    std::ranges::copy(cargo->plain, plain_->begin());
  } else {
    std::memcpy(plain_->data(), parcel.plain.data(), parcel.plain.size());
  }
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): descriptions nest only as deeply as the host's own objects do.
Value PostOffice::read(engine::Agent& agent, const Cargo& cargo, Function revive) {
  if (!cargo.objects) return engine::deserialize(agent, cargo.value, {});
  const Value descriptions = read(agent, *cargo.objects, revive);
  std::vector<Id> links;
  links.reserve(cargo.ports.size());
  for (const auto& port : cargo.ports) links.push_back(add(port));
  const Value objects = engine::check(agent.call(revive, descriptions, std::move(links)));
  return engine::deserialize(agent, cargo.value, engine::from_script<engine::HostObjects>(agent.isolate(), objects));
}

engine::NativeModule PostOffice::natives() {
  using engine::bind;
  static constexpr std::array kFunctions{
      bind<&PostOffice::create_links>("createLinks"),
      bind<&PostOffice::close>("closeLink"),
      bind<&PostOffice::listen>("listen"),
      bind<&PostOffice::poll>("collect"),
      bind<&PostOffice::join>("joinAudience"),
      bind<&PostOffice::pack>("pack"),
      bind<&PostOffice::send>("send"),
      bind<&PostOffice::drop>("drop"),
      bind<&PostOffice::put_first>("putFirst"),
      bind<&PostOffice::broadcast>("broadcast"),
      bind<&PostOffice::has_parcel>("hasParcel"),
      bind<&PostOffice::unpack>("unpack"),
      bind<&PostOffice::collect_at_once>("collectAtOnce"),
      bind<&PostOffice::pack_plain>("packPlain"),
      bind<&PostOffice::plain_buffer>("plainBuffer"),
      bind<&PostOffice::take_plain>("takePlain"),
  };
  return {"host/common/threads/post_office", kFunctions};
}

}  // namespace gyre::host
