#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "world/http/http_client.h"
#include "world/links/link.h"

namespace gyre::host {

// What the processes say to each other. Everything goes to or from the browser process.
// Each comment gives the packet's number, and then its fields.
enum class Say : std::uint8_t {
  // To a renderer.
  Configure,  // whether it reports paints; see `configuration_of`
  Open,       // nothing; for each tab its id, name, file name, "html" or "", and content
  AllLoaded,
  Finish,  // Every tab is idle.
  Stop,    // Even in mid-task.
  // From a renderer.
  Ready,
  Print,  // the descriptor; the text
  Paint,  // the program time in nanoseconds; the text
  Loaded,
  Idle,      // how many packets its main thread has taken
  Ended,     // the exit code
  HitLimit,  // nothing; the cause
  // From a renderer to all those of its site, itself included, which all see these in one order.
  Relay,  // nothing; a heading and any number of parts, which only the glue reads
  // Between a renderer and the network process.
  Request,   // the request's id; see `to_packet`
  Cancel,    // the request's id
  Response,  // the request's id; see `to_packet`
  // Never sent: a process's own note that a link has closed.
  Closed,  // nothing; the cause
};

inline constexpr int kFieldsOfTab = 5;

inline constexpr std::string_view kRendererType = "renderer";
inline constexpr std::string_view kNetworkType = "network";

// A request with this method is for a file of the site, and has its path for a URL. The Head event holds the path of
// the file that was found, or nothing. src/host/browser/network/remote.js mirrors it.
inline constexpr std::string_view kSiteFileMethod = "SITE FILE";

inline world::Packet say(Say kind, std::uint64_t number = 0, std::vector<std::string> fields = {}) {
  return {static_cast<std::uint32_t>(kind), number, std::move(fields)};
}

inline Say kind_of(const world::Packet& packet) { return static_cast<Say>(packet.kind); }

// The browser process adds the root of the sender's site as a last field.
world::Packet to_packet(world::HttpRequest request);
world::Packet to_packet(world::HttpEvent event);
world::HttpRequest to_request(world::Packet packet);
world::HttpEvent to_event(world::Packet packet);

// Whether no other event of its request follows.
bool is_last_response(const world::Packet& response);

struct Page;
// As much of a page's options as a renderer needs.
std::vector<std::string> configuration_of(const Page& page);
void configure(Page& page, const std::vector<std::string>& configuration);

}  // namespace gyre::host
