#pragma once

#include <cstdint>
#include <span>

// What differs by chance between two runs of a program, unless a seed fixes it.
namespace gyre::world {

// While one lives, the functions below follow from it, for every agent. A process has one at a time.
class Seed {
 public:
  explicit Seed(std::uint64_t value);
  Seed(const Seed&) = delete;
  Seed& operator=(const Seed&) = delete;
  ~Seed();

  // Whether the program has asked for random numbers or bytes.
  [[nodiscard]] bool was_drawn_from() const { return was_drawn_from_; }

  // For Math.random.
  static double draw_fraction();

 private:
  friend bool fill_from_seed(std::span<char> bytes);
  friend std::uint64_t random_for_name();
  friend int process_id();

  std::uint64_t draw();

  // Apart, so that the program's numbers do not depend on how many temporary files it has made.
  std::uint64_t numbers_;
  std::uint64_t names_;
  int process_id_;
  bool was_drawn_from_ = false;
};

// False if there is no Seed.
bool fill_from_seed(std::span<char> bytes);
std::uint64_t random_for_name();
int process_id();
int parent_process_id();
// Returns a negative errno value or zero. A seeded program has no other process to signal.
int send_signal(int process, int signal);

}  // namespace gyre::world
