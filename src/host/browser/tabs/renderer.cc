#include "host/browser/tabs/renderer.h"

#include <bit>
#include <utility>

#include "engine/structured_clone.h"
#include "host/browser/network/network.h"

namespace gyre::host {
namespace {

using engine::bind;
using world::Packet;

// A request's id on the link is its client's number above its own id.
constexpr unsigned kClientShift = 32;
constexpr loop::Id kOrderHandle = 0;

class PaintForwarder final : public loop::Observer {
 public:
  explicit PaintForwarder(world::Link& browser) : browser_(browser) {}

  void painted(loop::Duration program_time, std::string_view text) override {
    browser_.send(say(Say::Paint, program_time.count(), {std::string(text)}));
  }

 private:
  world::Link& browser_;
};

// No value if it holds memory or compiled code, which cannot leave the process.
std::optional<std::tuple<engine::OwnedBytes, engine::HostObjects>> write_value(engine::Agent& agent,
                                                                               engine::Value value, engine::Value brand,
                                                                               v8::Local<v8::Function> refuse) {
  engine::HostObjects objects;
  const engine::Serialized written =
      engine::serialize(agent, value, {}, {brand, refuse}, [&](const engine::HostObjects& found) { objects = found; });
  if (!written.shared.empty() || !written.wasm_modules.empty()) return std::nullopt;
  return std::tuple(to_bytes({std::bit_cast<const char*>(written.bytes.get()), written.size}), objects);
}

engine::Value read_value(engine::Agent& agent, engine::HeldBytes source, const engine::HostObjects& objects) {
  const std::shared_ptr<std::uint8_t> bytes(source.owner, std::bit_cast<std::uint8_t*>(source.bytes.data()));
  return engine::deserialize(agent, {bytes, source.bytes.size()}, objects);
}

}  // namespace

// Has the network process do the loading.
class Renderer::Client final : public world::HttpClient {
 public:
  Client(Renderer& renderer, loop::Reactor& reactor) : renderer_(renderer), reactor_(reactor) {
    const std::scoped_lock lock(renderer.mutex_);
    number_ = ++renderer.last_client_;
    renderer.clients_[number_] = &events_;
  }

  ~Client() override {
    const std::scoped_lock lock(renderer_.mutex_);
    renderer_.clients_.erase(number_);
  }

  void on_events(std::function<void()> wake) override { events_.on_filled(std::move(wake)); }

  void start(world::HttpRequest request) override {
    request.id = on_link(request.id);
    renderer_.browser_.send(to_packet(std::move(request)));
  }

  void cancel(std::uint64_t request) override { renderer_.browser_.send(say(Say::Cancel, on_link(request))); }

  std::vector<world::HttpEvent> take_events(bool blocks) override {
    return blocks ? events_.wait_and_take(reactor_) : events_.take();
  }

  [[nodiscard]] bool keeps_real_time() const override { return false; }

 private:
  [[nodiscard]] std::uint64_t on_link(std::uint64_t request) const {
    return std::uint64_t{number_} << kClientShift | request;
  }

  Renderer& renderer_;
  loop::Reactor& reactor_;
  std::uint32_t number_ = 0;
  Mailbox<world::HttpEvent> events_;
};

void Renderer::run(Page page, engine::Library& library, Surroundings surroundings, world::Link& browser) {
  loop::Reactor& reactor = surroundings.world.reactor();
  // The link may outlive this call.
  const auto self = std::make_shared<Renderer>(browser);
  self->orders_.on_filled([&reactor] { reactor.wake(kOrderHandle); });
  browser.listen({[self](Packet packet) { self->receive(std::move(packet)); },
                  [self](const std::string& /*cause*/) { self->stop(); }});

  const std::optional<Packet> configuration = self->await_order(reactor);
  if (!configuration) return;
  configure(page, configuration->fields);
  page.renderer = self.get();
  PaintForwarder forwarder(browser);
  if (configuration->number != 0 && surroundings.observer == nullptr) surroundings.observer = &forwarder;
  const Ending ending{[&](int code) { browser.send(say(Say::Ended, code)); },
                      [&](std::string_view cause) { browser.send(say(Say::HitLimit, 0, {std::string(cause)})); }};
  engine::RestoredIsolate isolate(library, kBrowserEntryModule, heap_limit_for(page, ending));

  browser.send(say(Say::Ready));
  std::optional<Packet> opening = self->await_order(reactor);
  if (!opening) return;
  self->tabs_ = std::move(opening->fields);
  self->watch(&isolate.agent());
  const auto unwatch = [](Renderer* renderer) { renderer->watch(nullptr); };
  const std::unique_ptr<Renderer, decltype(unwatch)> watching(self.get());
  run_page(page, isolate.agent(), surroundings, ending);
}

void Renderer::print(int descriptor, std::string text) {
  browser_.send(say(Say::Print, descriptor, {std::move(text)}));
}

std::unique_ptr<world::HttpClient> Renderer::make_http_client(loop::Reactor& reactor) {
  return std::make_unique<Client>(*this, reactor);
}

loop::Id Renderer::attach(loop::BrowserLoop& loop, loop::Reactor& reactor) {
  const loop::Id source = loop.open_source();
  mail_.on_filled([&reactor, source] { reactor.wake(source); });
  return source;
}

// The count tells the browser process whether something is still on its way here.
bool Renderer::report_idle() {
  if (is_finished_) return false;
  if (std::exchange(idle_after_, taken_) != taken_) browser_.send(say(Say::Idle, taken_));
  return true;
}

// Called on any thread.
void Renderer::receive(Packet packet) {
  const Say kind = kind_of(packet);
  if (kind == Say::Stop) {
    stop();
  } else if (kind == Say::Response) {
    const std::scoped_lock lock(mutex_);
    const auto client = clients_.find(packet.number >> kClientShift);
    packet.number = static_cast<std::uint32_t>(packet.number);
    if (client != clients_.end()) client->second->put(to_event(std::move(packet)));
  } else {
    (kind == Say::Configure || kind == Say::Open ? orders_ : mail_).put(std::move(packet));
  }
}

// Called on any thread. The empty event ends the wait of a synchronous request.
void Renderer::stop() {
  const std::scoped_lock lock(mutex_);
  is_stopped_ = true;
  if (agent_ != nullptr) agent_->halt();
  orders_.put(say(Say::Stop));
  for (const auto& [number, events] : clients_) events->put({});
}

void Renderer::watch(engine::Agent* agent) {
  const std::scoped_lock lock(mutex_);
  agent_ = agent;
  if (agent != nullptr && is_stopped_) agent->halt();
}

// Each order is taken only after its wake has arrived, so none is left over for the loop to mistake for its own.
std::optional<Packet> Renderer::await_order(loop::Reactor& reactor) {
  for (std::vector<loop::Task> arrived; arrived.empty();) reactor.wait({}, arrived);
  Packet order = std::move(orders_.take().back());
  return kind_of(order) == Say::Stop ? std::nullopt : std::optional(std::move(order));
}

std::vector<Renderer::Tab> Renderer::take_tabs() {
  const std::vector<std::string> fields = std::exchange(tabs_, {});
  std::vector<Tab> tabs;
  for (auto tab = fields.begin(); tab != fields.end(); tab += kFieldsOfTab) {
    tabs.emplace_back(std::stoi(tab[0]), tab[1], tab[2], !tab[3].empty(), to_bytes(tab[4]));
  }
  return tabs;
}

std::vector<Renderer::Mail> Renderer::take_relayed() {
  std::vector<Mail> relayed;
  for (const Packet& packet : mail_.take()) {
    ++taken_;
    have_all_loaded_ |= kind_of(packet) == Say::AllLoaded;
    is_finished_ |= kind_of(packet) == Say::Finish;
    if (kind_of(packet) != Say::Relay) continue;
    std::vector<engine::OwnedBytes> parts;
    for (const std::string& field : std::span(packet.fields).subspan(1)) parts.push_back(to_bytes(field));
    relayed.emplace_back(packet.fields[0], std::move(parts));
  }
  return relayed;
}

engine::NativeModule Renderer::natives() {
  static constexpr std::array kFunctions{
      bind<&Renderer::take_tabs>("takeTabs"),
      bind<&Renderer::take_relayed>("takeRelayed"),
      bind<&Renderer::relay>("relay"),
      bind<&Renderer::print>("print"),
      bind<&Renderer::report_load>("reportLoad"),
      bind<&Renderer::have_all_loaded>("haveAllLoaded"),
      bind<&write_value>("writeValue"),
      bind<&read_value>("readValue"),
  };
  return {"host/browser/tabs/renderer", kFunctions};
}

}  // namespace gyre::host
