#include "world/simulated/simulated_world.h"

#include <thread>

#include "world/entropy.h"
#include "world/http/refusing_client.h"
#include "world/refused.h"
#include "world/simulated/racing_files.h"

namespace gyre::world {
namespace {

constexpr loop::Wait kOnlyLook{.timeout = loop::Duration::zero()};

[[noreturn]] void refuse(const Command& command) {
  throw Refused("cannot start '" + command.file +
                "': with --virtual there are no child processes, since they would run on real time and real files. "
                "Run without --virtual to start one.");
}

}  // namespace

struct SimulatedWorld::Machine {
  explicit Machine(const Settings& settings)
      : chooser(settings.chooser), clock(settings.wall_start), files(settings.create_files(clock)) {
    if (chooser == nullptr) return;
    chooser->attach(clock);
    sockets.start_ports_at(random_for_name());
    auto racing = std::make_unique<RacingFiles>(std::move(files), clock, *chooser);
    racing_files = racing.get();
    files = std::move(racing);
  }

  loop::Chooser* chooser;
  loop::VirtualClock clock;
  std::unique_ptr<Files> files;
  RacingFiles* racing_files = nullptr;
  RealEvents real_events;
  LiveNetwork given_descriptors{real_events.reactor()};
  SimulatedNetwork::Sockets sockets;
  std::unique_ptr<Baton> baton;
};

class SimulatedWorld::Agent final : public AgentThread {
 public:
  Agent(const std::shared_ptr<Machine>& machine, std::string name, std::function<void(World&)> body)
      : baton_(*machine->baton),
        world_(machine, std::move(name), false),
        thread_([this, body = std::move(body)] { baton_.run(world_.runner_, [&] { body(world_); }); }) {
    baton_.add(world_.runner_, kAgentLatency);
  }

  ~Agent() override { baton_.join(world_.runner_); }

  void interrupt() override { baton_.interrupt(world_.runner_); }

 private:
  Baton& baton_;
  SimulatedWorld world_;
  std::jthread thread_;
};

SimulatedWorld::AgentClock::AgentClock(Machine& machine) : VirtualClock(&machine.clock), machine_(machine) {}

// The others run first, so that the answer is never stale.
loop::Duration SimulatedWorld::AgentClock::read() {
  if (machine_.chooser != nullptr) slip(machine_.chooser->delay({loop::ChoicePoint::ClockReading}));
  machine_.baton->give_way();
  return VirtualClock::read() - (machine_.chooser != nullptr ? machine_.chooser->concealed() : loop::Duration::zero());
}

void SimulatedWorld::AgentClock::stall(loop::Duration duration) { machine_.baton->stall(duration); }

Child SimulatedWorld::SignalsOnly::spawn(loop::Id /*handle*/, const Command& command) { refuse(command); }

Run SimulatedWorld::SignalsOnly::run(const Command& command, std::vector<std::span<const char>> /*inputs*/,
                                     RunLimits /*limits*/) {
  refuse(command);
}

SimulatedWorld::SimulatedWorld(const Settings& settings)
    : SimulatedWorld(std::make_shared<Machine>(settings), "the main thread", true) {
  machine_->baton =
      std::make_unique<Baton>(runner_, machine_->clock, machine_->real_events, settings.chooser, settings.turn_limit);
}

SimulatedWorld::SimulatedWorld(std::shared_ptr<Machine> machine, std::string name, bool is_first)
    : machine_(std::move(machine)),
      is_first_(is_first),
      clock_(*machine_),
      timetable_(clock_, machine_->chooser),
      runner_(std::move(name), timetable_),
      network_(*this, machine_->sockets, timetable_, machine_->given_descriptors, is_first),
      processes_(machine_->real_events.reactor()) {}

// The baton's watcher may be looking at the first runner.
SimulatedWorld::~SimulatedWorld() {
  if (machine_->racing_files != nullptr) machine_->racing_files->finish_all_of(this);
  if (is_first_) machine_->baton.reset();
}

Files& SimulatedWorld::files() { return *machine_->files; }

std::unique_ptr<HttpClient> SimulatedWorld::make_http_client() {
  return std::make_unique<RefusingClient>("with --virtual a page reaches only its own folder");
}

std::unique_ptr<AgentThread> SimulatedWorld::start_agent(std::string name, std::function<void(World&)> body) {
  return std::make_unique<Agent>(machine_, std::move(name), std::move(body));
}

void SimulatedWorld::put_off(loop::Id request, FileWork work) {
  const std::string_view name = work.name;
  machine_->racing_files->put_off(this, request, std::move(work));
  timetable_.finish_request_after(request, kPoolLatency, name);
}

loop::Chooser* SimulatedWorld::chooser() { return machine_->chooser; }

Turns* SimulatedWorld::turns() { return machine_->baton.get(); }

void SimulatedWorld::wait(loop::Wait wait, std::vector<loop::Task>& arrived) {
  RacingFiles* racing_files = machine_->racing_files;
  if (racing_files != nullptr) racing_files->serve_watchers();
  machine_->real_events.look();
  if (network_.begin_poll() || wait.timeout == loop::Duration::zero() || !from_agents_.empty()) {
    machine_->baton->offer_turn(loop::ChoicePoint::BetweenTasks);
  } else {
    machine_->baton->poll(wait);
  }
  timetable_.wait(kOnlyLook, arrived);
  if (racing_files != nullptr) racing_files->finish(this, arrived);
  network_.end_poll(arrived);
  for (const loop::Id handle : from_agents_) arrived.push_back({loop::TaskKind::Ready, handle});
  from_agents_.clear();
  if (is_first_) machine_->real_events.move_to(arrived);
}

// The engine's threads keep real time. What another agent does shows at the very next poll, as it does in shared
// memory, but a sleeping thread takes a while to wake.
void SimulatedWorld::wake(loop::Id handle) {
  if (!machine_->baton->is_held_here()) {
    timetable_.wake(handle);
    machine_->real_events.end_wait();
  } else if (machine_->baton->is_held_by(runner_)) {
    timetable_.wake(handle);
  } else {
    from_agents_.push_back(handle);
    if (from_agents_.size() == 1) machine_->baton->end_poll(runner_, kWakeLatency);
  }
}

}  // namespace gyre::world
