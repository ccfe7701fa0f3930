#pragma once

#include <CLI/CLI.hpp>
#include <cmath>
#include <string>

namespace gyre::cli {

// Accepts a span of program time. CLI::Range would let "nan" through.
inline CLI::Validator milliseconds_validator() {
  return {[](const std::string& text) {
            constexpr double kMost = 1e12;
            double value = 0;
            const bool is_valid = CLI::detail::lexical_cast(text, value) && value >= 0 && value <= kMost;
            return is_valid ? std::string() : "'" + text + "' is not a number of milliseconds from 0 to 1e12";
          },
          ""};
}

// The same for a limit in real time.
inline CLI::Validator seconds_validator(double least) {
  return CLI::Range(least, 1e6) &
         CLI::Validator(
             [](const std::string& text) {
               return std::isnan(std::strtod(text.c_str(), nullptr)) ? "'" + text + "' is not a number" : "";
             },
             "");
}

}  // namespace gyre::cli
