#include "host/browser/tabs/browser_process.h"
#include "host/browser/tabs/network_process.h"
#include "host/browser/tabs/packets.h"
#include "host/browser/tabs/renderer.h"
#include "world/links/agent_link.h"

namespace gyre::host {

void run_child_process(std::string_view type, const Page& page, engine::Library& library, Surroundings surroundings,
                       world::Link& browser) {
  if (type == kRendererType) {
    Renderer::run(page, library, surroundings, browser);
  } else {
    run_network_process(surroundings.world, browser);
  }
}

world::Launcher agent_launcher(const Page& page, engine::Library& library, Surroundings surroundings) {
  return [&page, &library, surroundings](const world::Role& role) {
    const std::string name = describe(role);
    const bool is_observed = surroundings.observer != nullptr && role.type == kRendererType;
    loop::Observer* observer = is_observed ? surroundings.observer->agent_started(name) : nullptr;
    return world::launch_agent(surroundings.world, name, [=, &page, &library](world::World& own, world::Link& parent) {
      run_child_process(role.type, page, library, {own, surroundings.chooser, observer}, parent);
    });
  };
}

std::string describe(const world::Role& role) {
  std::string text = "the " + role.type + " process";
  for (const std::string& subject : role.subjects) text += (&subject == role.subjects.data() ? " of " : ", ") + subject;
  return text;
}

}  // namespace gyre::host
