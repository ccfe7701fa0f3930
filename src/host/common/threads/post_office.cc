#include "host/common/threads/post_office.h"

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
  Parcel parcel;
  parcel.value = engine::serialize(
      agent, value, buffers.value_or(Buffers()), {host_brand, refuse}, [&](const engine::HostObjects& objects) {
        if (objects.empty() && !buffers) return;
        auto ids = engine::from_script<std::vector<Id>>(agent.isolate(), engine::check(agent.call(describe, objects)));
        if (ids.empty()) return;
        parcel.objects = std::make_shared<Parcel>(take_packed(ids.front()));
        for (const Id link : std::span(ids).subspan(1)) parcel.ports.push_back(remove(link));
      });
  return packed_.add(std::move(parcel));
}

Parcel PostOffice::take_packed(Id parcel) {
  packed_.remove(parcel);
  return std::move(packed_[parcel]);
}

void PostOffice::send(Id link, Id parcel) {
  if (turns_ != nullptr) turns_->touch_shared_memory();
  links_[link].link->send(take_packed(parcel));
}

void PostOffice::broadcast(std::optional<Id> sender, const std::string& name, Id parcel) {
  if (turns_ != nullptr) turns_->touch_shared_memory();
  family_.broadcast(name, sender ? links_[*sender].link.get() : nullptr, take_packed(parcel));
  collect();
}

Value PostOffice::unpack(engine::Agent& agent, Id link, Function revive) {
  return read(agent, links_[link].link->take(), revive);
}

Value PostOffice::receive_at_once(engine::Agent& agent, Id link) {
  links_[link].link->take_news();
  return unpack(agent, link, {});
}

Value PostOffice::read(engine::Agent& agent, const Parcel& parcel, Function revive) {
  if (!parcel.objects) return engine::deserialize(agent, parcel.value, {});
  const Value descriptions = read(agent, *parcel.objects, revive);
  std::vector<Id> links;
  links.reserve(parcel.ports.size());
  for (const auto& port : parcel.ports) links.push_back(add(port));
  const Value objects = engine::check(agent.call(revive, descriptions, std::move(links)));
  return engine::deserialize(agent, parcel.value, engine::from_script<engine::HostObjects>(agent.isolate(), objects));
}

engine::NativeModule PostOffice::natives() {
  using engine::bind;
  static constexpr std::array kFunctions{
      bind<&PostOffice::create_links>("createLinks"),
      bind<&PostOffice::close>("closeLink"),
      bind<&PostOffice::listen>("listen"),
      bind<&PostOffice::collect>("collect"),
      bind<&PostOffice::join>("joinAudience"),
      bind<&PostOffice::pack>("pack"),
      bind<&PostOffice::send>("send"),
      bind<&PostOffice::drop>("drop"),
      bind<&PostOffice::put_first>("putFirst"),
      bind<&PostOffice::broadcast>("broadcast"),
      bind<&PostOffice::has_parcel>("hasParcel"),
      bind<&PostOffice::unpack>("unpack"),
      bind<&PostOffice::receive_at_once>("receiveAtOnce"),
  };
  return {"host/common/threads/post_office", kFunctions};
}

}  // namespace gyre::host
