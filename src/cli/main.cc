#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <exception>

#include "cli/exit_code.h"
#include "cli/run.h"

namespace {

void prepare_process() {
  // A write to a closed pipe then fails with EPIPE, which a program can handle.
  std::signal(SIGPIPE, SIG_IGN);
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
    std::vector<std::string> arguments(values + 1, values + count);
    if (!arguments.empty() && arguments.front() == "run") arguments.erase(arguments.begin());
    gyre::cli::run(arguments);
  } catch (const std::exception& error) {
    gyre::cli::fail(gyre::cli::kFailure, error.what());
  }
}
