#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gyre::world {

struct HttpRequest {
  // The caller's own, and never used twice.
  std::uint64_t id = 0;
  std::string method;
  std::string url;
  // Each is "Name: value".
  std::vector<std::string> headers;
  std::optional<std::string> body;
};

// A request gives Head, any number of Data, and End. Failure may replace whatever is left of these.
struct HttpEvent {
  // src/host/browser/network/remote.js mirrors these values.
  enum class Kind : std::uint8_t { Head, Data, End, Failure };

  std::uint64_t request = 0;
  Kind kind = Kind::End;
  // The status line and the headers as they came, a piece of the decoded body, nothing, or the reason.
  std::string bytes;
};

// Fetches URLs that are not the page's own. It follows no redirect.
class HttpClient {
 public:
  HttpClient() = default;
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  virtual ~HttpClient() = default;

  // `wake` is called from any thread when there is something for `take_events`. Call this first.
  virtual void on_events(std::function<void()> wake) = 0;
  virtual void start(HttpRequest request) = 0;
  // Some of its events may still come.
  virtual void cancel(std::uint64_t request) = 0;
  // With `blocks`, waits for one, but may give up first.
  virtual std::vector<HttpEvent> take_events(bool blocks) = 0;
  // False if its events come from another agent, which needs virtual time to pass.
  [[nodiscard]] virtual bool keeps_real_time() const { return true; }
};

}  // namespace gyre::world
