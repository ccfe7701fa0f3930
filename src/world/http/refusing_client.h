#pragma once

#include <utility>

#include "world/http/http_client.h"

namespace gyre::world {

// Fails every request at once.
class RefusingClient final : public HttpClient {
 public:
  explicit RefusingClient(std::string reason) : reason_(std::move(reason)) {}

  void on_events(std::function<void()> wake) override { wake_ = std::move(wake); }

  void start(HttpRequest request) override {
    events_.push_back({request.id, HttpEvent::Kind::Failure, reason_});
    wake_();
  }

  void cancel(std::uint64_t /*request*/) override {}
  std::vector<HttpEvent> take_events(bool /*blocks*/) override { return std::exchange(events_, {}); }

 private:
  std::string reason_;
  std::function<void()> wake_;
  std::vector<HttpEvent> events_;
};

}  // namespace gyre::world
