#include "host/browser/browser_host.h"

#include <strings.h>
#include <unistd.h>

#include <filesystem>

#include "engine/modules.h"
#include "engine/realms.h"
#include "host/browser/network/memory_resources.h"
#include "host/browser/network/network.h"
#include "host/browser/scheduling/page_scheduler.h"
#include "host/browser/tabs/renderer.h"
#include "host/browser/workers/page_workers.h"
#include "host/common/conclusion.h"
#include "host/common/tracing.h"

namespace gyre::host {
namespace {

template <typename T>
T require(world::Result<T> result, const std::string& failure) {
  if (!std::holds_alternative<T>(result)) throw UnreadablePage(failure);
  return std::get<T>(std::move(result));
}

auto inputs_for_script(const Page& page) {
  std::vector<std::tuple<std::string, std::optional<std::string>, std::optional<double>>> inputs;
  inputs.reserve(page.inputs.size());
  for (const auto& [selector, text, time] : page.inputs) inputs.emplace_back(selector, text, time);
  return inputs;
}

}  // namespace

bool is_html_file(std::string_view path) {
  const std::string extension = std::filesystem::path(path).extension();
  return strcasecmp(extension.c_str(), ".html") == 0 || strcasecmp(extension.c_str(), ".htm") == 0;
}

Entry find_entry(const Program& page, world::Files& files) {
  if (page.source_kind == SourceKind::Worker) return {.site_root = page.source};
  if (page.source_kind == SourceKind::File) {
    const std::string failure = "cannot find the file '" + page.source + "'";
    const std::filesystem::path path = require(files.real_path(page.source), failure);
    if (!Site(files, path.parent_path()).has_file(path.filename())) throw UnreadablePage(failure);
    return {path.parent_path(), path.filename(), is_html_file(page.source)};
  }
  return {.site_root = require(files.real_path("."), "cannot find the working directory"),
          .code = page.source_kind == SourceKind::Text
                      ? page.source
                      : require(read_to_end(files, STDIN_FILENO), "cannot read standard input")};
}

void run_page(const Page& page, engine::Library& library, Surroundings surroundings, const Ending& ending) {
  engine::RestoredIsolate isolate(library, kBrowserEntryModule, heap_limit_for(page, ending));
  run_page(page, isolate.agent(), surroundings, ending);
}

void run_page(const Page& page, engine::Agent& agent, Surroundings surroundings, const Ending& ending) {
  world::World& world = surroundings.world;
  Renderer* renderer = page.renderer;
  const Entry entry = renderer != nullptr ? Entry{} : find_entry(page, world.files());
  const v8::HandleScope scope(agent.isolate());
  engine::Modules modules(agent);
  engine::Realms realms(agent);
  loop::BrowserLoop loop({world.clock(), world.reactor(), surroundings.chooser, surroundings.observer});
  const std::unique_ptr<world::HttpClient> http =
      renderer != nullptr ? renderer->make_http_client(world.reactor()) : world.make_http_client();
  Network network(renderer != nullptr ? std::nullopt : std::optional(Site(world.files(), entry.site_root)), *http);
  PageScheduler scheduler(agent, loop, network);
  agent.provide(network);
  agent.provide(surroundings);
  agent.provide(world.clock());
  if (renderer != nullptr) agent.provide(*renderer);
  const auto resources = page.resources ? page.resources : std::make_shared<MemoryResources>();
  agent.provide(*resources);
  Threads threads(agent, surroundings, door_to(loop, world.reactor()),
                  workers_of(page, agent.service<engine::Library>(), entry.site_root, resources));
  loop.collect_mail_with([&threads] { threads.post_office().collect(); });
  agent.isolate()->SetAllowAtomicsWait(threads.is_worker());
  const Conclusion conclusion(agent, world, ending);
  engine::set_date_clock(&world.clock());
  const Tracing tracing(agent, surroundings);

  const loop::Id engine_source = loop.open_source();
  const loop::Id network_source = loop.open_source();
  agent.service<engine::EngineTasks>().on_posted([&, engine_source] {
    world.reactor().wake(engine_source);
    if (threads.is_worker()) threads.post_office().rouse();
  });
  http->on_events([&world, network_source] { world.reactor().wake(network_source); });

  const bool has_tabs = renderer != nullptr && !threads.is_worker();
  const auto browser_source = has_tabs ? std::optional(renderer->attach(loop, world.reactor())) : std::nullopt;
  if (agent
          .call_hook("start", std::tuple(entry.file_name, entry.is_html, entry.code), inputs_for_script(page),
                     page.legacy_await, threads.is_worker(), engine_source, network_source, browser_source)
          .IsEmpty() &&
      !agent.is_halted()) {
    throw std::runtime_error("the browser host did not start");
  }
  if (page.duration) loop.end_after(*page.duration);
  for (loop.run(scheduler); !loop.has_reached_its_end(); loop.run(scheduler)) {
    if (threads.is_worker()) {
      threads.post_office().rest();
    } else if (!has_tabs || !renderer->report_idle()) {
      break;
    }
    loop.wait_until_woken();
  }
  std::ignore = agent.call_hook("finish");
  engine::set_date_clock(nullptr);
  agent.service<engine::EngineTasks>().on_posted(nullptr);
}

}  // namespace gyre::host
