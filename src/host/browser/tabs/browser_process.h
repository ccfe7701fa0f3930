#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "host/browser/browser_host.h"
#include "world/links/link.h"

namespace gyre::host {

enum class ProcessModel : std::uint8_t { PerTab, PerSite };

struct Tabs {
  // The paths of the pages that open beside the first.
  std::vector<std::string> others;
  ProcessModel model = ProcessModel::PerTab;
};

// Opens `page` and the other tabs in renderer processes, and serves them until all are idle. Throws UnreadablePage.
void run_browser_process(const Page& page, const Tabs& tabs, const world::Launcher& launch, Surroundings surroundings,
                         const Ending& ending);

// The whole life of a process that the browser process has launched. `page` has what no packet can carry.
void run_child_process(std::string_view type, const Page& page, engine::Library& library, Surroundings surroundings,
                       world::Link& browser);

// The launcher that starts agents of this world. All that it is given must outlive them.
world::Launcher agent_launcher(const Page& page, engine::Library& library, Surroundings surroundings);

// For people to read: "the renderer process of a.html".
std::string describe(const world::Role& role);

}  // namespace gyre::host
