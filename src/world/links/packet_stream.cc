#include "world/links/packet_stream.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace gyre::world {
namespace {

void append_number(std::string& bytes, std::uint64_t number) {
  bytes.append(std::bit_cast<std::array<char, sizeof number>>(number).data(), sizeof number);
}

}  // namespace

std::string encode(const Packet& packet) {
  std::string bytes;
  for (const std::uint64_t number : {std::uint64_t{packet.kind}, packet.number, packet.fields.size()}) {
    append_number(bytes, number);
  }
  for (const std::string& field : packet.fields) {
    append_number(bytes, field.size());
    bytes += field;
  }
  return bytes;
}

std::optional<Packet> PacketReader::next() {
  std::uint64_t kind = 0;
  std::uint64_t count = 0;
  Packet packet;
  if (!read(kind) || !std::in_range<std::uint32_t>(kind) || !read(packet.number) || !read(count)) return std::nullopt;
  packet.kind = kind;
  for (std::uint64_t size = 0; packet.fields.size() < count;) {
    if (!read(size) || !read(packet.fields.emplace_back(), size)) return std::nullopt;
  }
  return packet;
}

bool PacketReader::read(std::uint64_t& number) {
  std::string bytes;
  if (!read(bytes, sizeof number)) return false;
  std::memcpy(&number, bytes.data(), sizeof number);
  return true;
}

// Memory grows with the bytes that come, and not with the size that is claimed.
bool PacketReader::read(std::string& into, std::uint64_t size) {
  while (into.size() < size) {
    if (unread_.empty()) unread_ = receive_();
    if (unread_.empty()) return false;
    const std::string_view piece = unread_.substr(0, size - into.size());
    into += piece;
    unread_.remove_prefix(piece.size());
  }
  return true;
}

}  // namespace gyre::world
