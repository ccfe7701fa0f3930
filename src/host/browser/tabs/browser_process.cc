#include "host/browser/tabs/browser_process.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <format>
#include <map>
#include <mutex>

#include "host/browser/tabs/mailbox.h"
#include "host/browser/tabs/network_router.h"
#include "host/browser/tabs/packets.h"

namespace gyre::host {
namespace {

using EventKind = world::HttpEvent::Kind;
using world::Packet;

constexpr int kFailure = 1;
// Chromium too reloads a page whose load has failed.
constexpr int kMostLoadAttempts = 3;
// The loop has no other handle.
constexpr loop::Id kHandle = 0;

// Renderers go by their indices.
constexpr std::size_t kNetworkProcess = SIZE_MAX;
constexpr std::size_t kBrowserProcess = SIZE_MAX - 1;

std::string name_of(const Program& program) {
  if (program.source_kind != SourceKind::File) return program.source_kind == SourceKind::Text ? "eval" : "stdin";
  std::string name = program.source;
  std::ranges::replace(name, '\n', ' ');
  return name;
}

class Browser {
 public:
  Browser(const Page& page, const Tabs& tabs, const world::Launcher& launch, Surroundings surroundings,
          const Ending& ending)
      : page_(page), launch_(launch), surroundings_(surroundings), ending_(ending) {
    add_tab(page, tabs.model);
    for (const std::string& path : tabs.others) add_tab({.source = path}, tabs.model);
    mail_.on_filled([this] { surroundings_.world.reactor().wake(kHandle); });
    supervise({.stop = [this](std::string_view cause) { give_up(cause); }});
  }

  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  ~Browser() {
    // Agents end one after another, and none may hold up the rest meanwhile.
    send_to_all(say(Say::Stop));
    renderers_.clear();
    network_.reset();
    supervise({});
  }

  void run() {
    start_processes();
    const auto is_running = [](const Renderer& renderer) { return renderer.link != nullptr; };
    for (std::vector<loop::Task> arrived; std::ranges::any_of(renderers_, is_running); arrived.clear()) {
      surroundings_.world.reactor().wait({}, arrived);
      if (has_given_up_) return;
      for (auto& [sender, packet] : mail_.take()) {
        sender == kNetworkProcess ? hear_network(std::move(packet)) : hear_renderer(sender, std::move(packet));
      }
      if (has_lost_output_) failure_ = "cannot write to standard output";
      if (!failure_.empty()) {
        report(failure_);
        ending_.exit(kFailure);
        return;
      }
      announce_progress();
    }
    network_.reset();
    limit_.empty() ? ending_.exit(exit_code_) : ending_.stop_at_limit(limit_);
  }

 private:
  struct Tab {
    std::string name;
    Entry entry;
    std::size_t renderer = 0;
    bool has_content = false;
    int attempts = 0;
  };

  struct Renderer {
    world::Role role;
    std::string site_root;
    // Null once it has ended.
    std::unique_ptr<world::Link> link;
    bool is_ready = false;
    bool has_loaded = false;
    // Packets for its main thread, and how many of them it had taken when it last had nothing to do.
    std::uint64_t sent = 0;
    std::optional<std::uint64_t> idle_after;
  };

  enum class Stage : std::uint8_t { Starting, Loading, Running, Finishing };

  void add_tab(const Program& program, ProcessModel model) {
    Tab& tab = tabs_.emplace_back(name_of(program), find_entry(program, surroundings_.world.files()));
    if (const int copies = ++copies_of_name_[tab.name]; copies > 1) tab.name += std::format("#{}", copies);
    tab.has_content = tab.entry.file_name.empty();
    const auto of_site = std::ranges::find(renderers_, tab.entry.site_root, &Renderer::site_root);
    tab.renderer = (model == ProcessModel::PerSite ? of_site : renderers_.end()) - renderers_.begin();
    if (tab.renderer == renderers_.size()) renderers_.push_back({{std::string(kRendererType)}, tab.entry.site_root});
    renderers_[tab.renderer].role.subjects.push_back(tab.name);
  }

  void supervise(world::Supervision supervision) const {
    if (world::Turns* turns = surroundings_.world.turns()) turns->supervise(std::move(supervision));
  }

  // Called on any thread.
  void give_up(std::string_view cause) {
    has_given_up_ = true;
    ending_.stop_at_limit(cause);
  }

  void start_processes() {
    network_ = std::make_unique<NetworkRouter>(
        [this] { return start(kNetworkProcess, {std::string(kNetworkType)}); },
        [this](std::size_t client, Packet response) { deliver(client, std::move(response)); });
    Page options = page_;
    for (std::size_t index = 0; Renderer& renderer : renderers_) {
      renderer.link = start(index++, renderer.role);
      renderer.link->send(say(Say::Configure, surroundings_.observer != nullptr ? 1 : 0, configuration_of(options)));
      // The user is at the first tab.
      options.inputs.clear();
    }
    for (std::size_t tab = 0; tab < tabs_.size(); ++tab) {
      if (!tabs_[tab].has_content) load(tab);
    }
  }

  std::unique_ptr<world::Link> start(std::size_t sender, const world::Role& role) {
    std::unique_ptr<world::Link> link = launch_(role);
    link->listen({[this, sender](Packet packet) { receive(sender, std::move(packet)); },
                  [this, sender](const std::string& cause) { mail_.put({sender, say(Say::Closed, 0, {cause})}); }});
    return link;
  }

  // Called on any thread. Output is written at once, so a line comes before whatever its tab causes afterwards, and a
  // slow reader holds up the tab.
  void receive(std::size_t sender, Packet packet) {
    if (kind_of(packet) == Say::Print) {
      if (print(static_cast<int>(packet.number), packet.fields[0]) || packet.number != STDOUT_FILENO) return;
      has_lost_output_ = true;
      surroundings_.world.reactor().wake(kHandle);
    } else if (kind_of(packet) == Say::Paint) {
      const std::scoped_lock lock(printing_);
      surroundings_.observer->painted(loop::Duration(packet.number), packet.fields[0]);
    } else {
      mail_.put({sender, std::move(packet)});
    }
  }

  bool print(int descriptor, const std::string& text) {
    const std::scoped_lock lock(printing_);
    return surroundings_.world.files().write(descriptor, text, -1) >= 0;
  }

  void report(const std::string& message) { print(STDERR_FILENO, "gyre: " + message + "\n"); }

  void hear_network(Packet packet) {
    if (kind_of(packet) == Say::Response) {
      network_->respond(std::move(packet));
      return;
    }
    report("the network process " + packet.fields[0] + "; its requests have failed, and a new one takes its place");
    network_->recover();
  }

  void hear_renderer(std::size_t index, Packet packet) {
    Renderer& renderer = renderers_[index];
    if (!renderer.link) return;
    switch (kind_of(packet)) {
      case Say::Ready:
        renderer.is_ready = true;
        return;
      case Say::Idle:
        renderer.idle_after = packet.number;
        [[fallthrough]];
      case Say::Loaded:
        renderer.has_loaded = true;
        return;
      case Say::Relay:
        for (Renderer& other : renderers_) {
          if (other.site_root == renderer.site_root) send(other, packet);
        }
        return;
      case Say::Request:
        network_->request(index, renderer.site_root, std::move(packet));
        return;
      case Say::Cancel:
        network_->cancel(index, packet.number);
        return;
      case Say::Ended:
        end(index, static_cast<int>(packet.number));
        return;
      case Say::HitLimit:
        report(describe(renderer.role) + " has crashed: " + packet.fields[0]);
        limit_ = describe(renderer.role) + " has hit a limit";
        end(index, kFailure);
        return;
      default:
        report(describe(renderer.role) + " " + packet.fields[0]);
        end(index, kFailure);
        return;
    }
  }

  void end(std::size_t index, int code) {
    exit_code_ = std::max(exit_code_, code);
    network_->cancel_all(index);
    renderers_[index].link.reset();
  }

  void load(std::size_t index) {
    Tab& tab = tabs_[index];
    ++tab.attempts;
    const world::HttpRequest request{index, std::string(kSiteFileMethod), tab.entry.file_name};
    network_->request(kBrowserProcess, tab.entry.site_root, to_packet(request));
  }

  void deliver(std::size_t client, Packet response) {
    client == kBrowserProcess ? continue_load(to_event(std::move(response)))
                              : renderers_[client].link->send(std::move(response));
  }

  void continue_load(world::HttpEvent event) {
    Tab& tab = tabs_[event.request];
    if (event.kind == EventKind::Head) {
      if (event.bytes.empty()) throw UnreadablePage("cannot read the file '" + tab.name + "'");
    } else if (event.kind == EventKind::Data) {
      tab.entry.code = std::move(event.bytes);
    } else if (event.kind == EventKind::End) {
      tab.has_content = true;
    } else if (tab.attempts < kMostLoadAttempts) {
      load(event.request);
    } else {
      failure_ = "cannot load " + tab.name + ": " + event.bytes;
    }
  }

  // All tabs open together, so that none misses what another says at once.
  void announce_progress() {
    const auto all = [this](auto condition) {
      return std::ranges::all_of(renderers_, [&](const Renderer& each) { return !each.link || condition(each); });
    };
    if (stage_ == Stage::Starting && all(std::mem_fn(&Renderer::is_ready)) &&
        std::ranges::all_of(tabs_, &Tab::has_content)) {
      stage_ = Stage::Loading;
      open_tabs();
    }
    if (stage_ == Stage::Loading && all(std::mem_fn(&Renderer::has_loaded))) {
      stage_ = Stage::Running;
      if (!page_.inputs.empty()) send(renderers_.front(), say(Say::AllLoaded));
    }
    if (stage_ == Stage::Running && all([](const Renderer& each) { return each.idle_after == each.sent; })) {
      stage_ = Stage::Finishing;
      send_to_all(say(Say::Finish));
    }
  }

  void open_tabs() {
    std::vector orders(renderers_.size(), say(Say::Open));
    for (std::size_t id = 0; const auto& [name, entry, renderer, has_content, attempts] : tabs_) {
      std::vector<std::string>& fields = orders[renderer].fields;
      fields.insert(fields.end(),
                    {std::to_string(id++), name, entry.file_name, entry.is_html ? "html" : "", entry.code});
    }
    for (std::size_t index = 0; const Renderer& renderer : renderers_) {
      if (renderer.link) renderer.link->send(std::move(orders[index]));
      ++index;
    }
  }

  static void send(Renderer& renderer, const Packet& packet) {
    if (!renderer.link) return;
    ++renderer.sent;
    renderer.link->send(packet);
  }

  void send_to_all(const Packet& packet) {
    for (Renderer& renderer : renderers_) send(renderer, packet);
  }

  const Page& page_;
  const world::Launcher& launch_;
  Surroundings surroundings_;
  const Ending& ending_;

  std::mutex printing_;
  std::atomic<bool> has_lost_output_ = false;
  std::atomic<bool> has_given_up_ = false;
  Mailbox<std::pair<std::size_t, Packet>> mail_;

  std::vector<Tab> tabs_;
  std::map<std::string, int> copies_of_name_;
  std::vector<Renderer> renderers_;
  std::unique_ptr<NetworkRouter> network_;
  Stage stage_ = Stage::Starting;
  int exit_code_ = 0;
  std::string limit_;
  std::string failure_;
};

}  // namespace

void run_browser_process(const Page& page, const Tabs& tabs, const world::Launcher& launch, Surroundings surroundings,
                         const Ending& ending) {
  Browser(page, tabs, launch, surroundings, ending).run();
}

}  // namespace gyre::host
