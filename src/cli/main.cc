#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <exception>
#include <new>

#include "cli/commands.h"
#include "cli/exit_code.h"
#include "host/common/program.h"
#include "world/links/process_link.h"

namespace {

struct Command {
  std::string_view name;
  void (*run)(const gyre::cli::Arguments&);
};

constexpr std::array kCommands{
    Command{"run", gyre::cli::run},         Command{"explain", gyre::cli::explain},
    Command{"compare", gyre::cli::compare}, Command{"explore", gyre::cli::explore_orders},
    Command{"serve", gyre::cli::serve},
};

void prepare_process() {
  std::set_new_handler([] { gyre::cli::fail(gyre::cli::kLimitReached, gyre::host::kOutOfMemory); });
  // A write to a closed pipe, or past `ulimit -f`, then fails with an error that a program can handle.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A parent's settings outlive `exec`, and would hide signals and the ends of children.
  std::signal(SIGCHLD, SIG_DFL);
  const sigset_t none{};
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  // Otherwise the next file to be opened would receive the program's output.
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
}

}  // namespace

int main(int count, char** values) {
  try {
    prepare_process();
    using gyre::world::kProcessTypeOption;
    if (count > 1 && std::string_view(values[1]).starts_with(kProcessTypeOption)) {
      gyre::cli::child_process(values[1] + kProcessTypeOption.size());
    }
    for (const Command& command : kCommands) {
      if (count > 1 && values[1] == command.name) command.run({values + 2, values + count});
    }
    gyre::cli::run({values + 1, values + count});
  } catch (const std::exception& error) {
    gyre::cli::fail(gyre::cli::kFailure, error.what());
  }
}
