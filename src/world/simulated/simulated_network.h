#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <set>

#include "loop/slots.h"
#include "loop/virtual_reactor.h"
#include "world/simulated/memory_socket.h"
#include "world/world.h"

namespace gyre::world {

// Connects a program to its own servers, in memory. As on a real loopback, a call takes effect at once and the next
// poll sees it. Only the news can be late, so a Chooser never reorders what one socket receives.
class SimulatedNetwork final : public Network, private MemorySocket::Listener {
 public:
  // The time that a poll takes when it has news of a socket.
  static constexpr loop::Duration kLatency = std::chrono::microseconds(50);

  struct Entry {
    std::unique_ptr<MemorySocket> socket;
    bool is_bound = false;
    bool is_ipv6_only = false;
    bool shares_port = false;
    // For a Unix socket, what its path names.
    std::string file;
    loop::Id handle = 0;
    Interest interest;
    Readiness found;
    bool is_registered = false;
    bool is_listed = false;
    bool awaits_news = false;
  };

  // What all agents share.
  struct Sockets {
    loop::Slots<Entry> entries;
    // The sockets that are bound to each port and to each file.
    std::multimap<int, int> ports;
    std::map<std::string, int> files;
    std::set<int> ports_ever_served;
    int last_port = kLastPort;

    void start_ports_at(std::uint64_t random) {
      last_port = kFirstPort + static_cast<int>(random % (kLastPort - kFirstPort));
    }
  };

  // Descriptors that the process was given are left to `given`, and only its first agent may use them.
  SimulatedNetwork(World& world, Sockets& sockets, loop::VirtualReactor& timetable, Network& given, bool is_first)
      : world_(world), shared_(sockets), timetable_(timetable), given_(given), is_first_(is_first) {}
  ~SimulatedNetwork() override;

  Status open(Family family) override;
  Status adopt(int descriptor) override;
  Status bind(int socket, const Address& address) override;
  Status listen(int socket, int backlog) override;
  Status accept(int socket) override;
  Status connect(int socket, const Address& address) override;
  Status take_error(int socket) override;
  Status read(int socket, std::span<char> into, int* attached) override;
  Status write(int socket, Chunks chunks, int attached) override;
  Status shut_down(int socket) override;
  void close(int socket) override;
  Status set_option(int socket, SocketOption option, int value) override;
  Result<Address> address(int socket, bool of_peer) override;
  std::string explain_refusal(const Address& address) override;
  void watch(int socket, loop::Id handle, Interest interest) override;
  Readiness readiness(int socket) override;
  Result<std::vector<std::string>> find_addresses(const NameQuery& query) override;
  Result<std::tuple<std::string, std::string>> find_names(const Address& address) override;

  // The two halves of a poll, around the timetable's. The first says whether the poll must not block.
  bool begin_poll();
  void end_poll(std::vector<loop::Task>& arrived);

 private:
  // Far above the real descriptors and the overlay's. On the timetable it stands in for the socket's handle, which may
  // be closed before the news arrives.
  static constexpr int kFirstDescriptor = 1 << 25;
  static constexpr int kFirstPort = 32768;
  static constexpr int kLastPort = 60999;

  static bool is_given(int descriptor) { return descriptor < kFirstDescriptor; }
  Entry& entry(int socket) { return shared_.entries[socket - kFirstDescriptor]; }
  int add(std::unique_ptr<MemorySocket> socket);
  void socket_changed(MemorySocket& socket) override;
  void list(Entry& changed);
  void announce(Entry& changed);
  static bool is_of_interest(const Entry& entry);

  Status bind_path(Entry& bound, const std::string& path);
  Status bind_port(Entry& bound, Address address);
  Result<std::string> identify_file(const std::string& path);
  Status connect_path(MemorySocket& client, const std::string& path);
  [[nodiscard]] bool is_port_taken(const Entry& claimant, const Address& address);
  MemorySocket* find_server(const Address& address);

  World& world_;
  Sockets& shared_;
  loop::VirtualReactor& timetable_;
  Network& given_;
  bool is_first_;
  std::set<int> open_;
  // Like epoll's ready list: the sockets that the next poll looks at, in order.
  std::vector<int> listed_;
  std::vector<int> newly_watched_;
  bool has_news_ = false;
};

}  // namespace gyre::world
