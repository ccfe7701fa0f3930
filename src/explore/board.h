#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "explore/conductor.h"
#include "explore/run.h"

namespace gyre::explore {

// The memory that the search shares with one of its processes. What a run has printed and answered is there even if it
// crashes. Pages that are never written cost nothing.
class Board {
 public:
  static constexpr std::size_t kMostOutput = std::size_t{16} << 20U;

  // For the search.
  void post(const Plan& plan, Duration limit);
  [[nodiscard]] Run result() const;
  [[nodiscard]] bool has_ended() const { return has_ended_; }

  // For the process that runs the program. None of these allocates, but for `plan`.
  [[nodiscard]] Plan plan() const;
  [[nodiscard]] Duration limit() const { return limit_; }
  // False if there is no more room for standard output. Errors are cut off without a word.
  bool print(int descriptor, std::string_view bytes);
  void add(const Answer& answer) { has_all_answers_ &= answers_.add(std::span(&answer, 1)); }
  void copy_from(const Conductor& conductor, bool has_drawn_randomness);
  void end(int exit, const Fingerprint& fingerprint, Duration processor_time);
  // A second call adds to the cause.
  void stop(std::string_view cause);

 private:
  template <typename T, std::size_t Capacity>
  class Shelf {
   public:
    // Takes as many as there is room for.
    bool add(std::span<const T> items) {
      const std::size_t count = std::min(items.size(), Capacity - size_);
      std::copy_n(items.begin(), count, items_.begin() + size_);
      size_ += count;
      return count == items.size();
    }

    void set(std::span<const T> items) {
      size_ = 0;
      add(items);
    }

    [[nodiscard]] std::vector<T> vector() const { return {items_.begin(), items_.begin() + size_}; }
    [[nodiscard]] std::string_view text() const { return {items_.data(), size_}; }

   private:
    std::size_t size_;
    std::array<T, Capacity> items_;
  };

  static constexpr std::size_t kMostAnswers = std::size_t{1} << 16U;
  static constexpr std::size_t kMostText = std::size_t{1} << 20U;

  std::uint64_t seed_;
  Duration slack_;
  std::optional<std::uint64_t> roll_;
  Duration limit_;
  bool hurries_frames_;
  bool is_loose_;
  bool keeps_moments_;
  bool is_narrated_;

  bool has_ended_;
  bool has_all_answers_;
  bool has_read_clock_;
  bool has_drawn_randomness_;
  int exit_;
  std::uint32_t steps_;
  Duration processor_time_;

  Shelf<std::uint8_t, 64> checksums_;
  Shelf<char, 4096> cause_;
  Shelf<std::int64_t, kMostMoments> targets_;
  Shelf<loop::Id, kMostMoments> agents_;
  Shelf<Moment, kMostMoments> moments_;
  Shelf<Answer, kMostMoments> readings_;
  Shelf<Answer, kMostAnswers> planned_;
  Shelf<Answer, kMostAnswers> answers_;
  // Each entry ends with a null character.
  Shelf<char, kMostText> needs_;
  Shelf<char, kMostText> callbacks_;
  Shelf<char, kMostText> errors_;
  Shelf<char, kMostOutput> output_;
};

}  // namespace gyre::explore
