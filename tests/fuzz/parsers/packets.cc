// The packets between the processes of tabs, in a stream that arrives in pieces of any size.

#include "host/browser/tabs/packets.h"

#include "fuzzer.h"
#include "world/links/packet_stream.h"

namespace gyre::fuzz {
namespace {

std::vector<world::Packet> read_in_pieces(std::string_view stream, std::size_t piece_size) {
  world::PacketReader reader([&] {
    const std::string_view piece = stream.substr(0, piece_size);
    stream.remove_prefix(piece.size());
    return piece;
  });
  std::vector<world::Packet> packets;
  while (std::optional<world::Packet> packet = reader.next()) packets.push_back(std::move(*packet));
  return packets;
}

void examine_any_stream(const std::string& stream, std::size_t piece_size) {
  std::string written;
  for (const world::Packet& packet : read_in_pieces(stream, piece_size)) written += world::encode(packet);
  expect(stream.starts_with(written), "the packets that were read are those in the stream");
}

void examine_exchange(FuzzedDataProvider& input, std::size_t piece_size) {
  const auto text = [&] { return input.ConsumeRandomLengthString(); };
  world::HttpRequest request{input.ConsumeIntegral<std::uint64_t>(), text(), text()};
  if (input.ConsumeBool()) request.body = text();
  while (input.ConsumeBool()) request.headers.push_back(text());
  const world::HttpEvent event{request.id, static_cast<world::HttpEvent::Kind>(input.ConsumeIntegralInRange(0, 3)),
                               text()};

  const std::string stream = world::encode(host::to_packet(request)) + world::encode(host::to_packet(event));
  const std::vector<world::Packet> packets = read_in_pieces(stream, piece_size);
  expect(packets.size() == 2, "both packets arrive");
  const auto [id, method, url, headers, body] = host::to_request(packets[0]);
  expect(std::tie(id, method, url, headers, body) ==
             std::tie(request.id, request.method, request.url, request.headers, request.body),
         "a request survives");
  const auto [answered, kind, bytes] = host::to_event(packets[1]);
  expect(std::tie(answered, kind, bytes) == std::tie(event.request, event.kind, event.bytes), "an event survives");
  expect(read_in_pieces(stream.substr(0, stream.size() - 1), piece_size).size() == 1, "a cut packet is dropped");
}

}  // namespace

void examine(FuzzedDataProvider& input) {
  const std::size_t piece_size = input.ConsumeIntegralInRange(1, 64);
  if (input.ConsumeBool()) {
    examine_any_stream(input.ConsumeRemainingBytesAsString(), piece_size);
  } else {
    examine_exchange(input, piece_size);
  }
}

}  // namespace gyre::fuzz
