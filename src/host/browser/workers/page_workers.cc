#include "host/browser/workers/page_workers.h"

namespace gyre::host {

PostOffice::Door door_to(loop::BrowserLoop& loop, loop::Reactor& reactor) {
  return {.ring = [&reactor] { reactor.wake(loop::kMail); },
          .deliver = [&loop](loop::Id port,
                             PortLink::News news) { loop.add_mail(port, news.parcels + (news.is_hung_up ? 1 : 0)); }};
}

Threads::BodyMaker workers_of(const Page& parent, engine::Library& library, std::string site_root,
                              std::shared_ptr<MemoryResources> resources) {
  return [&, site_root = std::move(site_root), resources = std::move(resources)](engine::Value,
                                                                                 std::optional<std::size_t>) {
    Page page = parent;
    page.source_kind = SourceKind::Worker;
    page.source = site_root;
    page.duration.reset();
    page.inputs.clear();
    page.resources = resources;
    return [page = std::move(page), &library](Surroundings surroundings, const Ending& ending) {
      run_page(page, library, surroundings, ending);
    };
  };
}

}  // namespace gyre::host
