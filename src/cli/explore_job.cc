#include "cli/explore_job.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <ctime>
#include <format>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

#include "cli/exit_code.h"
#include "cli/image.h"
#include "cli/inspector.h"
#include "host/natives.h"
#include "world/simulated/overlay_files.h"

namespace gyre::cli {
namespace {

using namespace std::chrono_literals;
using loop::Duration;

constexpr Duration kWatchPeriod = 100ms;
constexpr long kGrowthInKibibytes = 256L * 1024;
constexpr Duration kLongestCollection = 2s;

Duration processor_time() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

long peak_kibibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

// Standard input is a file, so opening it again starts it over.
void rewind_standard_input() {
  const int input = open("/proc/self/fd/0", O_RDONLY);
  if (input <= STDIN_FILENO) return;
  dup2(input, STDIN_FILENO);
  close(input);
}

std::optional<std::string> time_zone() {
  const char* name = std::getenv("TZ");  // NOLINT(concurrency-mt-unsafe): agents take turns.
  return name != nullptr ? std::optional<std::string>(name) : std::nullopt;
}

// A run that is stopped ends this process, so nothing of it can reach the next.
class Job {
 public:
  Job(const ProgramOptions& options, explore::Board& board) : options_(options), board_(board) {
    current = this;
    engine::reuse_isolates();
    std::set_new_handler([] { current->stop(host::kOutOfMemory); });
    std::thread([this] { watch(); }).detach();
  }

  void run() {
    umask(mask_);
    rewind_standard_input();
    const std::optional<std::string> first_zone = time_zone();
    bool has_changed_zone = false;
    started_at_ = processor_time();
    const auto print = [&](int descriptor, std::string_view bytes) {
      if (descriptor == STDOUT_FILENO) world_->conductor->printed();
      if (!board_.print(descriptor, bytes)) stop("the program printed more than 16 MiB");
    };
    const CreatedWorld created = options_.world().create({.plan = board_.plan(), .output = print});
    explore::Conductor& conductor = *created.conductor;
    conductor.on_answer = [&](const explore::Answer& answer) { board_.add(answer); };
    world_ = &created;
    is_running_ = true;

    const auto exit = [&](int code) {
      const std::optional<Duration> duration = options_.program().duration;
      if (duration && created.world->clock().now() >= *duration) conductor.note({loop::Timing::Kind::Untold});
      // Threads do not take turns at file calls.
      if (conductor.has_started_agent() && !created.overlay->changed_paths().empty()) {
        conductor.note({loop::Timing::Kind::Untold});
      }
      board_.copy_from(conductor, created.seed->was_drawn_from());
      board_.end(code & UINT8_MAX, conductor.fingerprint(), processor_time() - started_at_.load());
      conductor.on_answer = nullptr;
      has_changed_zone = time_zone() != first_zone;
    };
    options_.run(library_, {.world = *created.world}, {exit, [&](std::string_view cause) { stop(cause); }});
    const std::scoped_lock lock(mutex_);
    is_running_ = false;
    // ICU and each isolate remember the zone.
    if (has_changed_zone) _exit(0);
  }

 private:
  [[noreturn]] void stop(std::string_view cause) {
    board_.stop(cause);
    if (is_running_) board_.copy_from(*world_->conductor, world_->seed->was_drawn_from());
    _exit(kLimitReached);
  }

  // Periods are counted one by one, so that a suspended process does not seem to have been blocked.
  // A run that is eating memory is left to end for that reason, as it will when it is replayed.
  void watch() {
    long next_peak = 2 * kGrowthInKibibytes;
    for (Duration last{}, blocked{}, spared_until{};; std::this_thread::sleep_for(kWatchPeriod)) {
      const std::scoped_lock lock(mutex_);
      const Duration used = processor_time();
      const long peak = peak_kibibytes();
      if (peak >= next_peak) {
        next_peak = peak + kGrowthInKibibytes;
        spared_until = used + kLongestCollection;
      }
      blocked =
          used - std::exchange(last, used) < kWatchPeriod / 200 && is_running_ ? blocked + kWatchPeriod : Duration();
      if (blocked > board_.limit()) stop_hang(true);
      if (is_running_ && used - started_at_.load() > board_.limit() && used > spared_until) stop_hang(false);
    }
  }

  [[noreturn]] void stop_hang(bool is_blocked) {
    const double seconds = std::chrono::duration<double>(board_.limit()).count();
    board_.stop(std::format(
        "the program hangs: it {} for {:.3g} s without ending. --for ends a program that goes on, and --run-limit "
        "allows longer",
        is_blocked ? "has waited for nothing" : "has run", seconds));
    world_->world->turns()->break_in([this] {
      const std::string line = stack_inspector().running_line();
      stop(line.empty() ? "" : "\n  stopped at " + line);
    });
    std::this_thread::sleep_for(3 * kWatchPeriod);
    _exit(kLimitReached);
  }

  static inline Job* current = nullptr;

  const ProgramOptions& options_;
  explore::Board& board_;
  mode_t mask_ = umask(0);
  engine::Library library_{embedded_image(), host::all_natives()};
  const CreatedWorld* world_ = nullptr;
  // The watcher holds it while it uses the world.
  std::mutex mutex_;
  std::atomic<Duration> started_at_;
  std::atomic<bool> is_running_ = false;
};

}  // namespace

std::function<void()> start_job(const ProgramOptions& options, explore::Board& board) {
  return [job = std::make_shared<Job>(options, board)] { job->run(); };
}

}  // namespace gyre::cli
