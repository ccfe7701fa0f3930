// Child processes and signals.

#include <algorithm>

#include "host/node/net/natives.h"
#include "host/node/net/refusal.h"
#include "loop/handles.h"
#include "world/processes.h"

namespace gyre::host {
namespace {

using engine::bind;
using loop::Handles;
using world::Command;
using world::Processes;
using world::Status;

std::unique_ptr<Command> create_command(std::string file, std::vector<std::string> arguments, std::string directory,
                                        std::optional<std::vector<std::string>> environment,
                                        std::vector<int> descriptors, bool is_detached, std::optional<unsigned> user,
                                        std::optional<unsigned> group) {
  return std::make_unique<Command>(std::move(file), std::move(arguments), std::move(directory), std::move(environment),
                                   std::move(descriptors), is_detached, user, group);
}

std::tuple<Status, std::vector<int>> spawn(Processes& processes, loop::Id handle, Command* command) {
  world::Child child = unless_refused([&] { return processes.spawn(handle, *command); });
  return {child.status, std::move(child.pipes)};
}

std::tuple<int, int> exit_of(Processes& processes, loop::Id handle) {
  const world::Exit exit = processes.exit_of(handle);
  return {exit.code, exit.signal};
}

std::tuple<Status, int, int, int, std::vector<engine::OwnedBytes>> run(Processes& processes, Command* command,
                                                                       std::vector<engine::Bytes> inputs,
                                                                       std::int64_t milliseconds, double output_bytes,
                                                                       int signal) {
  world::RunLimits limits{.output_bytes = output_bytes, .signal = signal};
  if (milliseconds > 0) limits.time = std::chrono::milliseconds(std::min<std::int64_t>(milliseconds, UINT32_MAX));
  world::Run run = unless_refused([&] { return processes.run(*command, {inputs.begin(), inputs.end()}, limits); });
  std::vector<engine::OwnedBytes> outputs;
  for (std::string& output : run.outputs) {
    outputs.push_back({std::make_unique_for_overwrite<char[]>(output.size()), output.size()});  // NOLINT(*-c-arrays)
    std::ranges::copy(std::exchange(output, {}), outputs.back().data.get());
  }
  return {run.error, run.process, run.exit.code, run.exit.signal, std::move(outputs)};
}

// Until it watches something, the handle does not keep the loop alive.
loop::Id open_handle(Handles& handles) {
  const loop::Id handle = handles.open();
  handles.set_referenced(handle, false);
  return handle;
}

void close_handle(Handles& handles, Processes& processes, loop::Id handle) {
  processes.forget(handle);
  handles.close(handle);
}

constexpr std::array kFunctions{
    bind<&open_handle>("openHandle"),
    bind<&close_handle>("closeHandle"),
    bind<&create_command>("createCommand"),
    bind<&spawn>("spawn"),
    bind<&exit_of>("exitOf"),
    bind<&run>("run"),
    bind<&Processes::catch_signal>("catchSignal"),
};

}  // namespace

engine::NativeModule child_natives() { return {"host/node/child/children", kFunctions}; }

}  // namespace gyre::host
