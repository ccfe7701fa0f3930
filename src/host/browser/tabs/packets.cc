#include "host/browser/tabs/packets.h"

#include <algorithm>
#include <iterator>

#include "host/browser/browser_host.h"

namespace gyre::host {
namespace {

using EventKind = world::HttpEvent::Kind;

// A field that may have no value starts with a mark if it has one.
std::string from_optional(const std::optional<std::string>& text) { return text ? "=" + *text : ""; }

std::optional<std::string> to_optional(const std::string& field) {
  return field.empty() ? std::nullopt : std::optional(field.substr(1));
}

template <typename Number>
std::string from_number(std::optional<Number> number) {
  return number ? std::to_string(*number) : "";
}

EventKind event_kind_of(const world::Packet& response) { return static_cast<EventKind>(response.fields[0][0]); }

}  // namespace

world::Packet to_packet(world::HttpRequest request) {
  world::Packet packet = say(Say::Request, request.id, {request.method, request.url, from_optional(request.body)});
  std::ranges::move(request.headers, std::back_inserter(packet.fields));
  return packet;
}

world::HttpRequest to_request(world::Packet packet) {
  const std::vector<std::string>& fields = packet.fields;
  return {packet.number, fields[0], fields[1], {fields.begin() + 3, fields.end()}, to_optional(fields[2])};
}

world::Packet to_packet(world::HttpEvent event) {
  world::Packet packet = say(Say::Response, event.request, {std::string(1, static_cast<char>(event.kind))});
  packet.fields.push_back(std::move(event.bytes));
  return packet;
}

world::HttpEvent to_event(world::Packet packet) {
  return {packet.number, event_kind_of(packet), std::move(packet.fields[1])};
}

bool is_last_response(const world::Packet& response) {
  return event_kind_of(response) == EventKind::End || event_kind_of(response) == EventKind::Failure;
}

std::vector<std::string> configuration_of(const Page& page) {
  std::vector<std::string> fields{page.legacy_await ? "legacy" : "", from_number(page.heap_limit),
                                  page.duration ? std::to_string(page.duration->count()) : ""};
  for (const auto& [selector, text, time] : page.inputs) {
    fields.insert(fields.end(), {selector, from_optional(text), from_number(time)});
  }
  return fields;
}

void configure(Page& page, const std::vector<std::string>& configuration) {
  page.legacy_await = !configuration[0].empty();
  if (!configuration[1].empty()) page.heap_limit = std::stoull(configuration[1]);
  if (!configuration[2].empty()) page.duration = loop::Duration(std::stoll(configuration[2]));
  page.inputs.clear();
  for (auto input = configuration.begin() + 3; input != configuration.end(); input += 3) {
    page.inputs.push_back({input[0], to_optional(input[1])});
    if (!input[2].empty()) page.inputs.back().time = std::stod(input[2]);
  }
}

}  // namespace gyre::host
