#include "host/browser/tabs/network_process.h"

#include "host/browser/network/site.h"
#include "host/browser/tabs/mailbox.h"
#include "host/browser/tabs/packets.h"

namespace gyre::host {
namespace {

using EventKind = world::HttpEvent::Kind;

// The loop has no other handle, and looks at everything whenever it wakes.
constexpr loop::Id kHandle = 0;

void serve_file(const Site& site, const world::HttpRequest& request, world::Link& browser) {
  const std::string path = site.find(request.url);
  std::optional<std::string> content = site.read(path);
  browser.send(to_packet({request.id, EventKind::Head, content ? path : ""}));
  browser.send(to_packet({request.id, EventKind::Data, std::move(content).value_or("")}));
  browser.send(to_packet({request.id, EventKind::End}));
}

}  // namespace

void run_network_process(world::World& world, world::Link& browser) {
  const auto wake = [&world] { world.reactor().wake(kHandle); };
  const auto mail = std::make_shared<Mailbox<world::Packet>>();
  mail->on_filled(wake);
  const std::unique_ptr<world::HttpClient> http = world.make_http_client();
  http->on_events(wake);
  browser.listen({[mail](world::Packet packet) { mail->put(std::move(packet)); },
                  [mail](const std::string& /*cause*/) { mail->put(say(Say::Closed)); }});

  for (std::vector<loop::Task> arrived;; arrived.clear()) {
    world.reactor().wait({}, arrived);
    for (world::Packet& packet : mail->take()) {
      if (kind_of(packet) == Say::Closed) return;
      if (kind_of(packet) == Say::Cancel) {
        http->cancel(packet.number);
        continue;
      }
      const Site site(world.files(), packet.fields.back());
      packet.fields.pop_back();
      world::HttpRequest request = to_request(std::move(packet));
      request.method == kSiteFileMethod ? serve_file(site, request, browser) : http->start(std::move(request));
    }
    for (world::HttpEvent& event : http->take_events(false)) browser.send(to_packet(std::move(event)));
  }
}

}  // namespace gyre::host
