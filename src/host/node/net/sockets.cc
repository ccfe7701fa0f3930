// Streams, as the glue calls them.

#include "host/node/net/natives.h"
#include "host/node/net/refusal.h"
#include "host/node/net/streams.h"

namespace gyre::host {
namespace {

using engine::bind;
using loop::Id;
using world::Family;
using world::Status;

// An event crosses to the glue as one small integer.
constexpr int kEventKinds = 8;

// Lets the glue say once where reads go and where writes are assembled, since finding a buffer's memory is slow.
struct SharedBuffers {
  engine::HeldBytes reads;
  engine::HeldBytes writes;
};

std::unique_ptr<SharedBuffers> share_buffers(engine::HeldBytes reads, engine::HeldBytes writes) {
  return std::make_unique<SharedBuffers>(std::move(reads), std::move(writes));
}

Status bind_to(Streams& streams, Id id, Family family, std::string host, int port, bool is_ipv6_only,
               bool shares_port) {
  return unless_refused([&] { return streams.bind(id, {family, std::move(host), port}, is_ipv6_only, shares_port); });
}

Status connect(Streams& streams, Id id, Family family, std::string host, int port) {
  return unless_refused([&] { return streams.connect(id, {family, std::move(host), port}); });
}

std::string explain_refusal(world::Network& network, Family family, std::string host, int port) {
  return network.explain_refusal({family, std::move(host), port});
}

world::Result<std::tuple<std::string, Family, int>> address(Streams& streams, Id id, bool of_peer) {
  auto result = streams.address(id, of_peer);
  if (const auto* error = std::get_if<world::Error>(&result)) return *error;
  auto& [family, host, port] = std::get<world::Address>(result);
  return std::tuple(std::move(host), family, port);
}

std::int32_t write_assembled(Streams& streams, Id id, SharedBuffers* buffers, std::size_t size) {
  WritePart part{buffers->writes.bytes.first(size)};
  return static_cast<std::int32_t>(streams.write(id, {&part, 1}, world::kNoDescriptor));
}

Status write_views(Streams& streams, Id id, std::vector<engine::HeldBytes> views, int attached) {
  std::vector<WritePart> parts;
  parts.reserve(views.size());
  for (engine::HeldBytes& view : views) parts.push_back({view.bytes, std::move(view.owner)});
  return streams.write(id, parts, attached);
}

std::int32_t next_event(Streams& streams, Id id, bool is_ready, SharedBuffers* buffers, std::size_t read_limit) {
  const engine::Bytes into = buffers->reads.bytes;
  const StreamEvent event = streams.next_event(id, is_ready, into.first(std::min(read_limit, into.size())));
  return static_cast<std::int32_t>((event.value * kEventKinds) + static_cast<int>(event.kind));
}

// The memory is never cleared, since it is filled at once.
v8::Local<v8::ArrayBuffer> copy_of_read(engine::Agent& agent, SharedBuffers* buffers, std::size_t size) {
  const auto copy = v8::ArrayBuffer::New(agent.isolate(), size, v8::BackingStoreInitializationMode::kUninitialized);
  std::ranges::copy(buffers->reads.bytes.first(size), static_cast<char*>(copy->Data()));
  return copy;
}

constexpr std::array kFunctions{
    bind<&share_buffers>("shareBuffers"),
    bind<&Streams::create>("create"),
    bind<&world::Network::adopt>("adopt"),
    bind<&Streams::attach>("attach"),
    bind<&bind_to>("bind"),
    bind<&Streams::listen>("listen"),
    bind<&connect>("connect"),
    bind<&explain_refusal>("explainRefusal"),
    bind<&address>("address"),
    bind<&Streams::set_reading>("setReading"),
    bind<&write_assembled>("writeAssembled"),
    bind<&write_views>("writeViews"),
    bind<&Streams::shut_down>("shutDown"),
    bind<&Streams::set_option>("setOption"),
    bind<&Streams::set_referenced>("setReferenced"),
    bind<&Streams::close>("close"),
    bind<&next_event>("nextEvent"),
    bind<&copy_of_read>("copyOfRead"),
    bind<&Streams::descriptor>("descriptor"),
    bind<&Streams::queued_bytes>("queuedBytes"),
    bind<&Streams::take_attached>("takeAttached"),
};

}  // namespace

engine::NativeModule socket_natives() { return {"host/node/net/sockets", kFunctions}; }

}  // namespace gyre::host
