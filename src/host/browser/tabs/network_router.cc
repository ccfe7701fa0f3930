#include "host/browser/tabs/network_router.h"

#include "host/browser/tabs/packets.h"

namespace gyre::host {

void NetworkRouter::request(Client client, const std::string& site_root, world::Packet request) {
  if (!link_) link_ = launch_();
  const Origin origin(client, std::exchange(request.number, ++last_id_));
  origins_[last_id_] = origin;
  ids_[origin] = last_id_;
  request.fields.push_back(site_root);
  link_->send(std::move(request));
}

void NetworkRouter::cancel(Client client, std::uint64_t request) {
  const auto id = ids_.extract({client, request});
  if (!id) return;
  origins_.erase(id.mapped());
  link_->send(say(Say::Cancel, id.mapped()));
}

void NetworkRouter::cancel_all(Client client) {
  for (auto open = ids_.lower_bound({client, 0}); open != ids_.end() && open->first.first == client;) {
    cancel(client, open++->first.second);
  }
}

void NetworkRouter::respond(world::Packet response) {
  has_responded_ = true;
  const auto found = origins_.find(response.number);
  if (found == origins_.end()) return;
  const Origin origin = found->second;
  if (is_last_response(response)) {
    origins_.erase(found);
    ids_.erase(origin);
  }
  response.number = origin.second;
  deliver_(origin.first, std::move(response));
}

// As in Chromium, what was under way fails, and a new process serves what follows. One that has served nothing is
// replaced only on demand, lest it be unable to start at all.
void NetworkRouter::recover() {
  link_.reset();
  if (std::exchange(has_responded_, false)) link_ = launch_();
  ids_.clear();
  for (const auto& [id, origin] : std::exchange(origins_, {})) {
    deliver_(origin.first, to_packet({origin.second, world::HttpEvent::Kind::Failure, "the network process crashed"}));
  }
}

}  // namespace gyre::host
