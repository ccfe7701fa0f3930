#include "explore/pool.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <format>
#include <system_error>
#include <utility>

namespace gyre::explore {
namespace {

constexpr int kMomentInMilliseconds = 100;
// As a shell reports it.
constexpr int kKilledBySignal = 128;

int checked(int result, const char* action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), action);
  return result;
}

}  // namespace

Pool::Pool(std::size_t size, Starter starter) : starter_(std::move(starter)), processes_(size) {}

Pool::~Pool() {
  for (Process& process : processes_) {
    if (process.id != 0) bury(process);
    if (process.board != nullptr) munmap(process.board, sizeof(Board));
  }
}

bool Pool::has_room() const {
  return std::ranges::any_of(processes_, [](const Process& process) { return !process.ticket; });
}

void Pool::start(std::size_t ticket, const Plan& plan, Duration limit) {
  Process& process = *std::ranges::find_if(processes_, [](const Process& one) { return !one.ticket; });
  if (process.id == 0) launch(process);
  process.board->post(plan, limit);
  process.ticket = ticket;
  send(process.socket, "", 1, MSG_NOSIGNAL);
}

std::optional<std::pair<std::size_t, Run>> Pool::collect() {
  std::vector<pollfd> sockets;
  for (const Process& process : processes_) sockets.push_back({process.ticket ? process.socket : -1, POLLIN});
  if (poll(sockets.data(), sockets.size(), kMomentInMilliseconds) <= 0) return std::nullopt;
  Process& process =
      processes_[std::ranges::find_if(sockets, [](pollfd socket) { return socket.revents != 0; }) - sockets.begin()];
  const std::size_t ticket = std::exchange(process.ticket, std::nullopt).value_or(0);
  char signal = 0;
  return std::pair(ticket, read(process.socket, &signal, 1) == 1 ? process.board->result() : result_of_death(process));
}

void Pool::abandon_runs() {
  for (Process& process : processes_) {
    if (std::exchange(process.ticket, std::nullopt)) bury(process);
  }
}

void Pool::launch(Process& process) {
  if (process.board == nullptr) {
    void* memory =
        mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    checked(memory == MAP_FAILED ? -1 : 0, "cannot map memory for a job");
    process.board = static_cast<Board*>(memory);
  }
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), "cannot connect to a job");
  process.socket = ends[0];
  process.complaints = checked(memfd_create("stderr", 0), "cannot keep a job's errors");
  const pid_t parent = getpid();
  process.id = checked(fork(), "cannot start a job");
  if (process.id == 0) serve(process, ends[1], parent);
  close(ends[1]);
}

// In a group of its own it does not hear Ctrl-C. Its socket is out of the way of the descriptors that programs get.
void Pool::serve(const Process& process, int socket, pid_t parent) const {
  constexpr int kSocket = 200;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  setpgid(0, 0);
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  dup2(process.complaints, STDERR_FILENO);
  dup2(socket, kSocket);
  for (int descriptor = STDERR_FILENO + 1; descriptor < kSocket; ++descriptor) close(descriptor);
  try {
    const std::function<void()> run = starter_(*process.board);
    for (char signal = 0; read(kSocket, &signal, 1) == 1; send(kSocket, &signal, 1, MSG_NOSIGNAL)) run();
  } catch (const std::exception& error) {
    process.board->stop(error.what());
  }
  _exit(kLimitReached);
}

Run Pool::result_of_death(Process& process) {
  std::string complaints(4096, '\0');
  complaints.resize(std::max<ssize_t>(pread(process.complaints, complaints.data(), complaints.size(), 0), 0));
  const int status = bury(process);
  Run run = process.board->result();
  if (process.board->has_ended() || !run.stopped.empty()) return run;
  run.errors += complaints;
  run.exit = WIFSIGNALED(status) ? kKilledBySignal + WTERMSIG(status) : WEXITSTATUS(status);
  if (WIFSIGNALED(status))
    run.stopped = std::format("the program was killed by signal {} ({})", WTERMSIG(status),
                              strsignal(WTERMSIG(status)));  // NOLINT(concurrency-mt-unsafe)
  return run;
}

// A process that is already on its way out keeps its own status.
int Pool::bury(Process& process) {
  int status = 0;
  kill(process.id, SIGKILL);
  while (waitpid(process.id, &status, 0) < 0 && errno == EINTR) continue;
  close(process.socket);
  close(process.complaints);
  process.id = 0;
  return status;
}

}  // namespace gyre::explore
