#include "world/live/live_processes.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "world/live/live_network.h"

namespace gyre::world {
namespace {

std::vector<char*> as_c_strings(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  // NOLINTNEXTLINE(*-const-cast): libuv only reads them.
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

unsigned flag_if(bool condition, unsigned flag) { return condition ? flag : 0; }

// Runs one child on a Reactor of its own, so that nothing else is served meanwhile. Source: src/spawn_sync.cc.
class BlockingRun {
 public:
  BlockingRun(std::vector<std::span<const char>> inputs, RunLimits limits)
      : inputs_(std::move(inputs)), limits_(limits) {}

  Run run(const Command& command) {
    Child child = processes_.spawn(kChild, command);
    pipes_ = std::move(child.pipes);
    if (child.status < 0) {
      close_pipes();
      return {.error = child.status};
    }
    result_.process = static_cast<int>(child.status);
    result_.outputs.resize(pipes_.size());
    inputs_.resize(pipes_.size());
    for (loop::Id index = 0; index < pipes_.size(); ++index) feed(index);

    loop::RealClock clock;
    const loop::Duration start = clock.now();
    while (!has_ended_ || std::ranges::any_of(pipes_, [](int pipe) { return pipe >= 0; })) {
      loop::Wait wait;
      if (limits_.time && !was_killed_) wait.timeout = *limits_.time - (clock.now() - start);
      if (wait.timeout && *wait.timeout <= loop::Duration::zero()) {
        kill(UV_ETIMEDOUT);
      } else {
        serve(wait);
      }
    }
    return std::move(result_);
  }

 private:
  // The other handles are the indices of the pipes.
  static constexpr loop::Id kChild = loop::kNoId;

  void serve(loop::Wait wait) {
    std::vector<loop::Task> arrived;
    reactor_.wait(wait, arrived);
    for (const loop::Task task : arrived) {
      if (task.id == kChild) {
        has_ended_ = true;
        result_.exit = processes_.exit_of(kChild);
        continue;
      }
      if (!inputs_[task.id].empty()) feed(task.id);
      collect(task.id);
    }
  }

  void feed(loop::Id index) {
    const int pipe = pipes_[index];
    if (pipe < 0) return;
    std::span<const char>& input = inputs_[index];
    const Status count = input.empty() ? 0 : network_.write(pipe, {&input, 1}, kNoDescriptor);
    if (count >= 0) {
      input = input.subspan(count);
    } else if (count != UV_EAGAIN) {
      input = {};
      fail(count);
    }
    // Nothing comes back through standard input, which a grandchild may hold open.
    const Interest interest{.reads = index != STDIN_FILENO, .writes = !input.empty()};
    interest.any() ? network_.watch(pipe, index, interest) : close_pipe(index);
  }

  void collect(loop::Id index) {
    if (pipes_[index] < 0 || index == STDIN_FILENO) return;
    const Status count = network_.read(pipes_[index], buffer_, nullptr);
    if (count <= 0 && count != UV_EAGAIN) close_pipe(index);
    if (count <= 0) return;
    result_.outputs[index].append(buffer_.data(), count);
    output_bytes_ += static_cast<double>(count);
    if (limits_.output_bytes > 0 && output_bytes_ > limits_.output_bytes) kill(UV_ENOBUFS);
  }

  void fail(Status error) {
    if (result_.error == 0) result_.error = error;
  }

  void kill(Status reason) {
    result_.error = reason;
    was_killed_ = true;
    if (!has_ended_ && uv_kill(result_.process, limits_.signal) == UV_EINVAL) uv_kill(result_.process, SIGKILL);
    close_pipes();
  }

  void close_pipe(loop::Id index) {
    if (pipes_[index] >= 0) network_.close(std::exchange(pipes_[index], kNoDescriptor));
  }

  void close_pipes() {
    for (loop::Id index = 0; index < pipes_.size(); ++index) close_pipe(index);
  }

  LiveReactor reactor_;
  LiveNetwork network_{reactor_};
  LiveProcesses processes_{reactor_};
  std::vector<std::span<const char>> inputs_;
  RunLimits limits_;
  std::vector<int> pipes_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16U);
  Run result_;
  double output_bytes_ = 0;
  bool has_ended_ = false;
  bool was_killed_ = false;
};

}  // namespace

LiveProcesses::~LiveProcesses() {
  for (const auto& [handle, child] : children_) reactor_.close_handle(child);
  for (const auto& [handle, signal] : signals_) reactor_.close_handle(signal);
}

// As in libuv, a pipe is a pair of sockets. Those of a child that does not start simply end.
Child LiveProcesses::spawn(loop::Id handle, const Command& command) {
  std::vector<int> descriptors = command.descriptors;
  Child child{.status = reactor_.prepare_to_watch(), .pipes = std::vector(descriptors.size(), kNoDescriptor)};
  for (std::size_t index = 0; index < descriptors.size() && child.status == 0; ++index) {
    if (descriptors[index] != kNewPipe) continue;
    std::array ends{kNoDescriptor, kNoDescriptor};
    child.status = uv_socketpair(SOCK_STREAM, 0, ends.data(), UV_NONBLOCK_PIPE, 0);
    child.pipes[index] = ends[0];
    descriptors[index] = ends[1];
  }
  if (child.status == 0) child.status = start(handle, command, descriptors);
  for (std::size_t index = 0; index < descriptors.size(); ++index) {
    if (child.pipes[index] == kNoDescriptor) continue;
    close(descriptors[index]);
    // After these errors Node's library does not take the pipes, and so never closes them.
    if (child.status == UV_EMFILE || child.status == UV_ENFILE) close(std::exchange(child.pipes[index], kNoDescriptor));
  }
  return child;
}

Status LiveProcesses::start(loop::Id handle, const Command& command, const std::vector<int>& descriptors) {
  std::vector<uv_stdio_container_t> stdio;
  stdio.reserve(descriptors.size());
  for (const int descriptor : descriptors) {
    stdio.push_back({.flags = descriptor == kNullDevice ? UV_IGNORE : UV_INHERIT_FD, .data = {.fd = descriptor}});
  }
  std::vector<char*> arguments = as_c_strings(command.arguments);
  std::vector<char*> environment = command.environment ? as_c_strings(*command.environment) : std::vector<char*>();
  const uv_process_options_t options{
      .exit_cb =
          [](uv_process_t* process, std::int64_t code, int signal) {
            auto* ended = static_cast<WatchedChild*>(process);
            ended->exit = {static_cast<int>(code), signal};
            LiveReactor::report(ended->loop, ended->handle);
          },
      .file = command.file.c_str(),
      .args = arguments.data(),
      .env = command.environment ? environment.data() : nullptr,
      .cwd = command.directory.empty() ? nullptr : command.directory.c_str(),
      .flags = flag_if(command.is_detached, UV_PROCESS_DETACHED) |
               flag_if(command.user.has_value(), UV_PROCESS_SETUID) |
               flag_if(command.group.has_value(), UV_PROCESS_SETGID),
      .stdio_count = static_cast<int>(stdio.size()),
      .stdio = stdio.data(),
      .uid = command.user.value_or(0),
      .gid = command.group.value_or(0),
  };
  // A child gets only the descriptors that its command names, and not those that gyre was given.
  uv_disable_stdio_inheritance();
  WatchedChild* child = children_[handle] = reactor_.open_handle<WatchedChild>();
  child->handle = handle;
  const int status = uv_spawn(reactor_.uv(), child, &options);
  return status < 0 ? status : child->pid;
}

Run LiveProcesses::run(const Command& command, std::vector<std::span<const char>> inputs, RunLimits limits) {
  try {
    return BlockingRun(std::move(inputs), limits).run(command);
  } catch (const std::system_error& error) {
    return {.error = -error.code().value()};
  }
}

Status LiveProcesses::catch_signal(loop::Id handle, int signal) {
  WatchedSignal* watched = signals_[handle] = reactor_.open_handle<WatchedSignal>();
  watched->handle = handle;
  uv_signal_init(reactor_.uv(), watched);
  const auto report = [](uv_signal_t* caught, int /*signal*/) {
    LiveReactor::report(caught->loop, static_cast<WatchedSignal*>(caught)->handle);
  };
  return uv_signal_start(watched, report, signal);
}

void LiveProcesses::forget(loop::Id handle) {
  if (const auto child = children_.extract(handle)) reactor_.close_handle(child.mapped());
  if (const auto signal = signals_.extract(handle)) reactor_.close_handle(signal.mapped());
}

}  // namespace gyre::world
