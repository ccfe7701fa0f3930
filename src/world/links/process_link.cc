#include "world/links/process_link.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "world/links/packet_stream.h"

namespace gyre::world {
namespace {

constexpr int kParentSocket = 3;

// Like Chromium's I/O thread, a thread at each end reads however busy the main one is. So sending can block.
class SocketLink final : public Link {
 public:
  // `child` is zero in the child itself.
  SocketLink(int socket, pid_t child) : socket_(socket), child_(child) {}

  ~SocketLink() override {
    if (child_ != 0) kill(child_, SIGKILL);
    shutdown(socket_, SHUT_RDWR);
    if (reader_.joinable()) reader_.join();
    if (child_ != 0) TEMP_FAILURE_RETRY(waitpid(child_, nullptr, 0));
    close(socket_);
  }

  void listen(Listener listener) override {
    reader_ = std::thread([this, listener = std::move(listener)] {
      std::vector<char> buffer(std::size_t{1} << 16U);
      PacketReader reader([&] {
        const ssize_t count = TEMP_FAILURE_RETRY(recv(socket_, buffer.data(), buffer.size(), 0));
        return std::string_view(buffer.data(), std::max<ssize_t>(count, 0));
      });
      while (std::optional<Packet> packet = reader.next()) listener.received(std::move(*packet));
      listener.closed(wait_for_cause());
    });
  }

  void send(Packet packet) override {
    const std::string bytes = encode(packet);
    const std::scoped_lock lock(sending_);
    for (std::string_view rest = bytes; !rest.empty();) {
      const ssize_t count = TEMP_FAILURE_RETRY(::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL));
      if (count < 0) return;
      rest.remove_prefix(count);
    }
  }

 private:
  // The child is not reaped here, so that its id is still its own when the destructor kills it.
  [[nodiscard]] std::string wait_for_cause() const {
    siginfo_t end{};
    if (child_ == 0 || TEMP_FAILURE_RETRY(waitid(P_PID, child_, &end, WEXITED | WNOWAIT)) != 0) return "has ended";
    return (end.si_code == CLD_EXITED ? "exited with code " : "was killed by signal ") + std::to_string(end.si_status);
  }

  int socket_;
  pid_t child_;
  std::mutex sending_;
  std::thread reader_;
};

int spawn(pid_t& child, const Role& role, int socket) {
  std::vector<std::string> words{program_invocation_name, std::string(kProcessTypeOption) + role.type};
  words.insert(words.end(), role.subjects.begin(), role.subjects.end());
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, kParentSocket);
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null", O_RDWR, 0);
  }
  // This is the same program even if its file has been replaced since.
  const int error = posix_spawn(&child, "/proc/self/exe", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

std::unique_ptr<Link> launch_process(const Role& role) {
  std::array ends{kNoDescriptor, kNoDescriptor};
  pid_t child = 0;
  const bool has_ends = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
  const int error = has_ends ? spawn(child, role, ends[1]) : errno;
  close(ends[1]);
  if (error == 0) return std::make_unique<SocketLink>(ends[0], child);
  close(ends[0]);
  throw std::system_error(error, std::generic_category(), "cannot start a " + role.type + " process");
}

std::unique_ptr<Link> link_to_parent_process() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The socket's maker is no longer the parent if it died before that request.
  ucred maker{};
  socklen_t size = sizeof maker;
  if (getsockopt(kParentSocket, SOL_SOCKET, SO_PEERCRED, &maker, &size) != 0 || maker.pid != getppid()) return nullptr;
  // Or `ps` would call it "exe".
  prctl(PR_SET_NAME, program_invocation_short_name);
  return std::make_unique<SocketLink>(kParentSocket, 0);
}

}  // namespace gyre::world
