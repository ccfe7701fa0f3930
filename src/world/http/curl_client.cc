#include "world/http/curl_client.h"

#include <curl/curl.h>
#include <dlfcn.h>

#include <array>
#include <bit>
#include <climits>
#include <condition_variable>
#include <map>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

namespace gyre::world {
namespace {

using Kind = HttpEvent::Kind;

// Linking libcurl would slow down the start of every program.
struct Curl {
  template <typename Function>
  Function* find(const char* name) const {
    void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
    if (symbol == nullptr) throw std::runtime_error("libcurl.so.4 cannot be loaded");
    return std::bit_cast<Function*>(symbol);
  }

  // The path that is built into libcurl is the toolchain's, which an installed copy does not have.
  [[nodiscard]] std::string find_certificates() const {
    std::array<char, PATH_MAX> folder{};
    dlinfo(library, RTLD_DI_ORIGIN, folder.data());
    return std::string(folder.data()) + "/../ssl/cacert.pem";
  }

  void* library = dlopen("libcurl.so.4", RTLD_NOW);
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define GYRE_CURL_FUNCTION(name) decltype(curl_##name)* name = find<decltype(curl_##name)>("curl_" #name)
  GYRE_CURL_FUNCTION(global_init);
  GYRE_CURL_FUNCTION(easy_init);
  GYRE_CURL_FUNCTION(easy_setopt);
  GYRE_CURL_FUNCTION(easy_cleanup);
  GYRE_CURL_FUNCTION(easy_strerror);
  GYRE_CURL_FUNCTION(slist_append);
  GYRE_CURL_FUNCTION(slist_free_all);
  GYRE_CURL_FUNCTION(multi_init);
  GYRE_CURL_FUNCTION(multi_setopt);
  GYRE_CURL_FUNCTION(multi_add_handle);
  GYRE_CURL_FUNCTION(multi_remove_handle);
  GYRE_CURL_FUNCTION(multi_perform);
  GYRE_CURL_FUNCTION(multi_poll);
  GYRE_CURL_FUNCTION(multi_wakeup);
  GYRE_CURL_FUNCTION(multi_info_read);
  GYRE_CURL_FUNCTION(multi_cleanup);
#undef GYRE_CURL_FUNCTION
  std::string certificates = find_certificates();
};

class CurlClient final : public HttpClient {
 public:
  CurlClient() = default;
  CurlClient(const CurlClient&) = delete;
  CurlClient& operator=(const CurlClient&) = delete;

  ~CurlClient() override {
    if (!thread_.joinable()) return;
    thread_.request_stop();
    curl_->multi_wakeup(multi_);
    thread_.join();
    while (!transfers_.empty()) drop(transfers_.begin()->first);
    curl_->multi_cleanup(multi_);
  }

  void on_events(std::function<void()> wake) override { wake_ = std::move(wake); }

  void start(HttpRequest request) override {
    try {
      if (multi_ == nullptr) start_thread();
    } catch (const std::runtime_error& error) {
      emit({request.id, Kind::Failure, error.what()});
      return;
    }
    const std::scoped_lock lock(mutex_);
    started_.push_back(std::move(request));
    curl_->multi_wakeup(multi_);
  }

  void cancel(std::uint64_t request) override {
    if (multi_ == nullptr) return;
    const std::scoped_lock lock(mutex_);
    cancelled_.push_back(request);
    curl_->multi_wakeup(multi_);
  }

  std::vector<HttpEvent> take_events(bool blocks) override {
    std::unique_lock lock(mutex_);
    if (blocks) has_events_.wait_for(lock, kLongestBlock, [&] { return !events_.empty(); });
    return std::exchange(events_, {});
  }

 private:
  // As in Chromium.
  static constexpr long kConnectionsPerHost = 6;
  // A worker that is terminated notices only while it runs JavaScript.
  static constexpr std::chrono::milliseconds kLongestBlock{50};
  static constexpr int kLongestPollInMilliseconds = 60'000;

  struct Transfer {
    CurlClient& client;
    HttpRequest request;
    CURL* handle = nullptr;
    curl_slist* headers = nullptr;
    std::string head;
    bool has_sent_head = false;
  };

  void start_thread() {
    curl_ = std::make_unique<Curl>();
    if (curl_->global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK) multi_ = curl_->multi_init();
    if (multi_ == nullptr) throw std::runtime_error("libcurl cannot start");
    (curl_->multi_setopt)(multi_, CURLMOPT_MAX_HOST_CONNECTIONS, kConnectionsPerHost);
    thread_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) turn();
    });
  }

  void turn() {
    std::unique_lock lock(mutex_);
    std::vector<HttpRequest> started = std::exchange(started_, {});
    const std::vector<std::uint64_t> cancelled = std::exchange(cancelled_, {});
    lock.unlock();
    for (HttpRequest& request : started) add(std::move(request));
    for (const std::uint64_t request : cancelled) drop(request);

    int count = 0;
    curl_->multi_perform(multi_, &count);
    while (const CURLMsg* done = curl_->multi_info_read(multi_, &count)) {
      const std::uint64_t request = requests_.at(done->easy_handle);
      finish(transfers_.at(request), done->data.result);
      drop(request);
    }
    curl_->multi_poll(multi_, nullptr, 0, kLongestPollInMilliseconds, nullptr);
  }

  void add(HttpRequest added) {
    const std::uint64_t id = added.id;
    Transfer& transfer = transfers_.emplace(id, Transfer{*this, std::move(added), curl_->easy_init()}).first->second;
    const HttpRequest& request = transfer.request;
    requests_[transfer.handle] = id;
    for (const std::string& header : request.headers) {
      transfer.headers = curl_->slist_append(transfer.headers, header.c_str());
    }
    // A name alone stops libcurl from adding that header of its own accord.
    for (const char* name : {"Expect:", "Content-Type:"})
      transfer.headers = curl_->slist_append(transfer.headers, name);

    const auto set = [&](CURLoption option, auto value) { (curl_->easy_setopt)(transfer.handle, option, value); };
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_CAINFO, curl_->certificates.c_str());
    set(CURLOPT_PROXY_CAINFO, curl_->certificates.c_str());
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_ACCEPT_ENCODING, "");
    set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    set(CURLOPT_HTTPHEADER, transfer.headers);
    if (request.body) {
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
      set(CURLOPT_POSTFIELDS, request.body->data());
    }
    if (request.method == "HEAD") set(CURLOPT_NOBODY, 1L);
    set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    set(CURLOPT_HEADERFUNCTION, &receive_header);
    set(CURLOPT_HEADERDATA, &transfer);
    set(CURLOPT_WRITEFUNCTION, &receive_data);
    set(CURLOPT_WRITEDATA, &transfer);
    curl_->multi_add_handle(multi_, transfer.handle);
  }

  void finish(Transfer& transfer, CURLcode result) {
    const std::uint64_t request = transfer.request.id;
    // To libcurl, as to Chromium, the end of the connection also ends a head.
    if (result == CURLE_OK && !transfer.has_sent_head) end_head(transfer);
    if (result == CURLE_OK && transfer.has_sent_head) {
      emit({request, Kind::End});
    } else {
      const bool lacks_answer = result == CURLE_OK || result == CURLE_WRITE_ERROR;
      emit({request, Kind::Failure, lacks_answer ? "the server gave no final response" : curl_->easy_strerror(result)});
    }
  }

  // The head of an interim response is dropped.
  void end_head(Transfer& transfer) {
    std::string head = std::exchange(transfer.head, {});
    transfer.has_sent_head = !head.empty() && !status_in(head).starts_with('1');
    if (transfer.has_sent_head) emit({transfer.request.id, Kind::Head, std::move(head)});
  }

  static std::string_view status_in(std::string_view head) { return head.substr(head.find(' ') + 1, 3); }

  void drop(std::uint64_t request) {
    const auto transfer = transfers_.extract(request);
    if (!transfer) return;
    requests_.erase(transfer.mapped().handle);
    curl_->multi_remove_handle(multi_, transfer.mapped().handle);
    curl_->easy_cleanup(transfer.mapped().handle);
    curl_->slist_free_all(transfer.mapped().headers);
  }

  // Gets whole lines, those of interim responses and of trailers too.
  static std::size_t receive_header(const char* bytes, std::size_t /*one*/, std::size_t size, Transfer* transfer) {
    const std::string_view line(bytes, size);
    if (transfer->has_sent_head) return size;
    if (line != "\r\n" && line != "\n") {
      transfer->head += line;
      return size;
    }
    // No request asks to switch protocols, and libcurl would take all that follows for a body.
    if (status_in(transfer->head) == "101") return CURL_WRITEFUNC_ERROR;
    transfer->client.end_head(*transfer);
    return size;
  }

  static std::size_t receive_data(const char* bytes, std::size_t /*one*/, std::size_t size, Transfer* transfer) {
    if (size > 0) transfer->client.emit({transfer->request.id, Kind::Data, {bytes, size}});
    return size;
  }

  void emit(HttpEvent event) {
    const std::scoped_lock lock(mutex_);
    events_.push_back(std::move(event));
    has_events_.notify_one();
    if (events_.size() == 1) wake_();
  }

  std::function<void()> wake_;
  std::unique_ptr<Curl> curl_;
  CURLM* multi_ = nullptr;

  std::mutex mutex_;
  std::condition_variable has_events_;
  std::vector<HttpRequest> started_;
  std::vector<std::uint64_t> cancelled_;
  std::vector<HttpEvent> events_;

  // Only the thread touches these.
  std::map<std::uint64_t, Transfer> transfers_;
  std::map<CURL*, std::uint64_t> requests_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<HttpClient> make_curl_client() { return std::make_unique<CurlClient>(); }

}  // namespace gyre::world
