#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "world/links/link.h"

namespace gyre::world {

// The kind, the number, the count of fields, and then each field's size and bytes.
std::string encode(const Packet& packet);

class PacketReader {
 public:
  // `receive` gives the next bytes, which must last until it is called again. None mean the end.
  explicit PacketReader(std::function<std::string_view()> receive) : receive_(std::move(receive)) {}

  // No value at the end of the stream, be that in the middle of a packet.
  std::optional<Packet> next();

 private:
  bool read(std::uint64_t& number);
  bool read(std::string& into, std::uint64_t size);

  std::function<std::string_view()> receive_;
  std::string_view unread_;
};

}  // namespace gyre::world
