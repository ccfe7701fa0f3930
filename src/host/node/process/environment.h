#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gyre::host {

// The variables behind one `process.env`, or several that share them. Any thread may call.
class Environment {
 public:
  // Those of the process, which follows each change for as long as this lives.
  Environment();
  // Each is NAME=VALUE.
  explicit Environment(std::vector<std::string> variables) : variables_(std::move(variables)) {}
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;
  ~Environment();

  [[nodiscard]] std::optional<std::string> find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;
  // No value removes it. Returns whether the time zone has changed.
  bool set(const std::string& name, const std::optional<std::string>& value);

 private:
  mutable std::mutex mutex_;
  std::vector<std::string> variables_;
  bool is_of_process_ = false;
  std::map<std::string, std::optional<std::string>> originals_;
};

}  // namespace gyre::host
