#include "world/entropy.h"

#include <uv.h>

#include <random>

namespace gyre::world {
namespace {

constexpr int kLeastProcessId = 1000;
constexpr int kProcessIds = 30'000;

Seed* current = nullptr;

// Stored schedules depend on these numbers. Source: Steele, Lea and Flood, SplitMix64.
std::uint64_t next(std::uint64_t& state) {
  std::uint64_t bits = state += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31U);
}

}  // namespace

Seed::Seed(std::uint64_t value)
    : numbers_(next(value)),
      names_(next(value)),
      process_id_(kLeastProcessId + static_cast<int>(next(value) % kProcessIds)) {
  current = this;
}

Seed::~Seed() {
  if (current == this) current = nullptr;
}

std::uint64_t Seed::draw() {
  was_drawn_from_ = true;
  return next(numbers_);
}

double Seed::draw_fraction() { return static_cast<double>(current->draw() >> 11U) * 0x1p-53; }

bool fill_from_seed(std::span<char> bytes) {
  if (current == nullptr) return false;
  for (char& byte : bytes) byte = static_cast<char>(current->draw());
  return true;
}

std::uint64_t random_for_name() { return current != nullptr ? next(current->names_) : std::random_device()(); }

int process_id() { return current != nullptr ? current->process_id_ : uv_os_getpid(); }

int parent_process_id() { return current != nullptr ? process_id() - 1 : uv_os_getppid(); }

int send_signal(int process, int signal) {
  if (current == nullptr) return uv_kill(process, signal);
  if (process == parent_process_id()) return signal == 0 ? 0 : UV_EPERM;
  return process == process_id() || process == 0 ? uv_kill(uv_os_getpid(), signal) : UV_ESRCH;
}

}  // namespace gyre::world
