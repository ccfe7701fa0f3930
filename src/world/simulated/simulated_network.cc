#include "world/simulated/simulated_network.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "world/refused.h"
#include "world/socket_address.h"

namespace gyre::world {
namespace {

constexpr std::string_view kMappedPrefix = "::ffff:";
constexpr std::string_view kWayOut =
    "with --virtual a program reaches only its own servers. Run without --virtual to use the real network.";

[[noreturn]] void refuse(const std::string& action) { throw Refused("cannot " + action + ": " + std::string(kWayOut)); }

bool is_wildcard(const Address& address) { return address.host == "0.0.0.0" || address.host == "::"; }
bool is_local(const Address& address) {
  return is_wildcard(address) || address.host == "::1" || address.host.starts_with("127.");
}

// The canonical form, in which an IPv4 address is never written as an IPv6 one.
Result<Address> plain(const Address& address) {
  SocketAddress parsed;
  if (const Status status = parsed.assign(address); status < 0) return static_cast<Error>(status);
  Address result = parsed.to_address();
  if (result.host.starts_with(kMappedPrefix) && result.host.find('.') != std::string::npos) {
    return Address{Family::Ipv4, result.host.substr(kMappedPrefix.size()), result.port};
  }
  return result;
}

Address seen_by(Family family, const Address& address) {
  if (address.family == family) return address;
  return {family, std::string(kMappedPrefix) + address.host, address.port};
}

Address loopback(Family family, int port) { return {family, family == Family::Ipv4 ? "127.0.0.1" : "::1", port}; }

bool covers(const Address& bound, bool is_ipv6_only, const Address& address) {
  if (!is_wildcard(bound)) return bound.host == seen_by(bound.family, address).host;
  return bound.family == address.family || (bound.family == Family::Ipv6 && !is_ipv6_only);
}

}  // namespace

SimulatedNetwork::~SimulatedNetwork() {
  while (!open_.empty()) close(*open_.begin());
}

Status SimulatedNetwork::open(Family family) {
  Listener& listener = *this;
  auto socket = std::make_unique<MemorySocket>(listener, family);
  if (family != Family::Unix) socket->local.host = family == Family::Ipv4 ? "0.0.0.0" : "::";
  return add(std::move(socket));
}

int SimulatedNetwork::add(std::unique_ptr<MemorySocket> socket) {
  const int descriptor = kFirstDescriptor + static_cast<int>(shared_.entries.add({.socket = std::move(socket)}));
  open_.insert(descriptor);
  return entry(descriptor).socket->descriptor = descriptor;
}

Status SimulatedNetwork::adopt(int descriptor) {
  if (is_given(descriptor) && !is_first_) refuse("use a real descriptor in a worker");
  if (is_given(descriptor)) return given_.adopt(descriptor);
  return open_.contains(descriptor) ? 0 : UV_EBADF;
}

Status SimulatedNetwork::bind(int socket, const Address& address) {
  if (is_given(socket)) refuse("bind a real socket");
  Entry& bound = entry(socket);
  const Result<Address> parsed = plain(address);
  if (const auto* error = std::get_if<Error>(&parsed)) return static_cast<Status>(*error);
  if (bound.is_bound || address.family != bound.socket->local.family) return UV_EINVAL;
  if (address.family == Family::Unix) return bind_path(bound, address.host);
  if (!is_local(std::get<Address>(parsed))) refuse("use the address " + address.host);
  return bind_port(bound, std::get<Address>(parsed));
}

// An empty file stands for the socket, so that the program can look for it and remove it.
Status SimulatedNetwork::bind_path(Entry& bound, const std::string& path) {
  if (path[0] != '\0') {
    const Status file = world_.files().open(path, O_WRONLY | O_CREAT | O_EXCL, ACCESSPERMS);
    if (file < 0) return file == UV_EEXIST ? Status{UV_EADDRINUSE} : file;
    world_.files().close(static_cast<int>(file));
  }
  const Result<std::string> file = identify_file(path);
  if (const auto* error = std::get_if<Error>(&file)) return static_cast<Status>(*error);
  if (path[0] == '\0' && shared_.files.contains(path)) return UV_EADDRINUSE;
  bound.file = std::get<std::string>(file);
  shared_.files[bound.file] = bound.socket->descriptor;
  bound.socket->local.host = path;
  bound.is_bound = true;
  return 0;
}

Result<std::string> SimulatedNetwork::identify_file(const std::string& path) {
  return path[0] == '\0' ? path : world_.files().real_path(path);
}

Status SimulatedNetwork::bind_port(Entry& bound, Address address) {
  if (address.port != 0 && is_port_taken(bound, address)) return UV_EADDRINUSE;
  for (int tried = 0; address.port == 0; ++tried) {
    if (tried > kLastPort - kFirstPort) return UV_EADDRINUSE;
    shared_.last_port = shared_.last_port == kLastPort ? kFirstPort : shared_.last_port + 1;
    if (!shared_.ports.contains(shared_.last_port)) address.port = shared_.last_port;
  }
  shared_.ports.emplace(address.port, bound.socket->descriptor);
  bound.socket->local = seen_by(bound.socket->local.family, address);
  bound.is_bound = true;
  return 0;
}

// With SO_REUSEADDR, which every socket has, only a listener takes a port for itself.
bool SimulatedNetwork::is_port_taken(const Entry& claimant, const Address& address) {
  const auto [first, last] = shared_.ports.equal_range(address.port);
  return std::any_of(first, last, [&](const auto& user) {
    const Entry& other = entry(user.second);
    if (&other == &claimant || !other.socket->is_listening() || (other.shares_port && claimant.shares_port)) {
      return false;
    }
    return covers(other.socket->local, other.is_ipv6_only, address) ||
           covers(address, claimant.is_ipv6_only, other.socket->local);
  });
}

Status SimulatedNetwork::listen(int socket, int backlog) {
  if (is_given(socket)) return given_.listen(socket, backlog);
  Entry& server = entry(socket);
  const Address& local = server.socket->local;
  if (local.family == Family::Unix) return server.is_bound ? server.socket->listen() : Status{UV_EINVAL};
  if (const Status status = server.is_bound ? 0 : bind_port(server, local); status < 0) return status;
  if (is_port_taken(server, local)) return UV_EADDRINUSE;
  shared_.ports_ever_served.insert(local.port);
  return server.socket->listen();
}

Status SimulatedNetwork::accept(int socket) {
  if (is_given(socket)) return given_.accept(socket);
  if (!entry(socket).socket->is_listening()) return UV_EINVAL;
  std::unique_ptr<MemorySocket> connection = entry(socket).socket->accept();
  return connection ? add(std::move(connection)) : UV_EAGAIN;
}

Status SimulatedNetwork::connect(int socket, const Address& address) {
  if (is_given(socket)) refuse("connect a real socket");
  MemorySocket& client = *entry(socket).socket;
  const Result<Address> parsed = plain(address);
  if (const auto* error = std::get_if<Error>(&parsed)) return static_cast<Status>(*error);
  if (!client.is_fresh()) return UV_EISCONN;
  if (address.family != client.local.family) return UV_EAFNOSUPPORT;
  if (address.family == Family::Unix) return connect_path(client, address.host);

  Address target = std::get<Address>(parsed);
  if (!is_local(target)) refuse("connect to " + address.host + ':' + std::to_string(address.port));
  if (is_wildcard(target)) target = loopback(target.family, target.port);
  if (const Status status = entry(socket).is_bound ? 0 : bind_port(entry(socket), client.local); status < 0) {
    return UV_EADDRNOTAVAIL;
  }
  if (is_wildcard(client.local)) client.local = seen_by(address.family, loopback(target.family, client.local.port));

  MemorySocket* server = find_server(target);
  if (server == nullptr) {
    client.fail_to_connect(UV_ECONNREFUSED);
    return 0;
  }
  MemorySocket& accepted = client.connect_to(*server);
  client.remote = seen_by(address.family, target);
  accepted.local = seen_by(server->local.family, target);
  accepted.remote = seen_by(server->local.family, std::get<Address>(plain(client.local)));
  return 0;
}

Status SimulatedNetwork::connect_path(MemorySocket& client, const std::string& path) {
  const Result<std::string> file = identify_file(path);
  if (const auto* error = std::get_if<Error>(&file)) return static_cast<Status>(*error);
  if (const Status status = path[0] == '\0' ? 0 : world_.files().access(path, W_OK); status < 0) return status;
  const auto server = shared_.files.find(std::get<std::string>(file));
  if (server == shared_.files.end() || !entry(server->second).socket->is_listening()) return UV_ECONNREFUSED;
  client.connect_to(*entry(server->second).socket);
  return 0;
}

// A listener on the very address comes before one on all addresses.
MemorySocket* SimulatedNetwork::find_server(const Address& address) {
  MemorySocket* found = nullptr;
  for (auto [user, last] = shared_.ports.equal_range(address.port); user != last; ++user) {
    const Entry& other = entry(user->second);
    if (!other.socket->is_listening() || !covers(other.socket->local, other.is_ipv6_only, address)) continue;
    if (found == nullptr || !is_wildcard(other.socket->local)) found = other.socket.get();
  }
  return found;
}

// A server that the program has stopped is no surprise to it. Any other may be running outside.
std::string SimulatedNetwork::explain_refusal(const Address& address) {
  return address.family != Family::Unix && shared_.ports_ever_served.contains(address.port) ? "" : std::string(kWayOut);
}

Status SimulatedNetwork::take_error(int socket) {
  return is_given(socket) ? given_.take_error(socket) : entry(socket).socket->take_error();
}

Status SimulatedNetwork::read(int socket, std::span<char> into, int* attached) {
  return is_given(socket) ? given_.read(socket, into, attached) : entry(socket).socket->read(into);
}

Status SimulatedNetwork::write(int socket, Chunks chunks, int attached) {
  return is_given(socket) ? given_.write(socket, chunks, attached) : entry(socket).socket->write(chunks);
}

Status SimulatedNetwork::shut_down(int socket) {
  return is_given(socket) ? given_.shut_down(socket) : entry(socket).socket->shut_down();
}

void SimulatedNetwork::close(int socket) {
  if (is_given(socket)) {
    given_.close(socket);
    return;
  }
  const Entry closed = std::exchange(entry(socket), {});
  const Address& local = closed.socket->local;
  if (closed.is_bound && local.family == Family::Unix) {
    if (const auto file = shared_.files.find(closed.file); file != shared_.files.end() && file->second == socket)
      shared_.files.erase(file);
    if (local.host[0] != '\0') world_.files().unlink(local.host);
  } else if (closed.is_bound) {
    const auto [first, last] = shared_.ports.equal_range(local.port);
    shared_.ports.erase(std::find_if(first, last, [&](const auto& user) { return user.second == socket; }));
  }
  open_.erase(socket);
  // The descriptor is free again once no list or timetable holds it.
  entry(socket).is_listed = closed.is_listed;
  entry(socket).awaits_news = closed.awaits_news;
  if (!closed.is_listed) shared_.entries.remove(socket - kFirstDescriptor);
}

Status SimulatedNetwork::set_option(int socket, SocketOption option, int value) {
  if (is_given(socket)) return given_.set_option(socket, option, value);
  if (option == SocketOption::Ipv6Only) entry(socket).is_ipv6_only = value != 0;
  if (option == SocketOption::ReusePort) entry(socket).shares_port = value != 0;
  if (option == SocketOption::ResetOnClose) entry(socket).socket->resets_on_close = value != 0;
  return 0;
}

Result<Address> SimulatedNetwork::address(int socket, bool of_peer) {
  if (is_given(socket)) return given_.address(socket, of_peer);
  const MemorySocket& asked = *entry(socket).socket;
  if (of_peer && !asked.is_connected()) return static_cast<Error>(UV_ENOTCONN);
  return of_peer ? asked.remote : asked.local;
}

// As in libuv, a new interest counts from the next poll, after what has happened until then.
void SimulatedNetwork::watch(int socket, loop::Id handle, Interest interest) {
  if (is_given(socket)) {
    given_.watch(socket, handle, interest);
    return;
  }
  Entry& watched = entry(socket);
  watched.handle = handle;
  watched.interest = interest;
  newly_watched_.push_back(socket);
}

Readiness SimulatedNetwork::readiness(int socket) {
  return is_given(socket) ? given_.readiness(socket) : entry(socket).found;
}

void SimulatedNetwork::socket_changed(MemorySocket& socket) {
  if (socket.descriptor == kNoDescriptor || !entry(socket.descriptor).is_registered) return;
  // As with epoll, a socket takes its place at its first change, even if only a later one makes it ready.
  list(entry(socket.descriptor));
  announce(entry(socket.descriptor));
}

void SimulatedNetwork::list(Entry& changed) {
  if (!std::exchange(changed.is_listed, true)) listed_.push_back(changed.socket->descriptor);
}

void SimulatedNetwork::announce(Entry& changed) {
  if (changed.awaits_news || !is_of_interest(changed)) return;
  list(changed);
  changed.awaits_news = has_news_ = true;
  timetable_.make_ready_after(changed.socket->descriptor, kLatency);
}

bool SimulatedNetwork::is_of_interest(const Entry& entry) {
  if (!entry.socket || !entry.interest.any()) return false;
  const Readiness readiness = entry.socket->readiness(entry.interest);
  return readiness.readable || readiness.writable;
}

bool SimulatedNetwork::begin_poll() {
  for (const int socket : newly_watched_) {
    if (!open_.contains(socket)) continue;
    entry(socket).is_registered = entry(socket).interest.any();
    announce(entry(socket));
  }
  newly_watched_.clear();
  if (std::exchange(has_news_, false)) {
    world_.clock().stall(kLatency);
    return true;
  }
  return std::ranges::any_of(listed_,
                             [&](int socket) { return !entry(socket).awaits_news && is_of_interest(entry(socket)); });
}

void SimulatedNetwork::end_poll(std::vector<loop::Task>& arrived) {
  if (listed_.empty()) return;
  std::erase_if(arrived, [&](loop::Task task) {
    if (task.kind != loop::TaskKind::Ready || is_given(static_cast<int>(task.id))) return false;
    entry(static_cast<int>(task.id)).awaits_news = false;
    return true;
  });
  std::erase_if(listed_, [&](int socket) {
    Entry& listed = entry(socket);
    if (listed.awaits_news) return false;
    listed.is_listed = is_of_interest(listed);
    if (listed.is_listed) {
      listed.found = listed.socket->readiness(listed.interest);
      arrived.push_back({loop::TaskKind::Ready, listed.handle});
    } else if (!listed.socket) {
      shared_.entries.remove(socket - kFirstDescriptor);
    }
    return !listed.is_listed;
  });
}

// `localhost` is 127.0.0.1 and, while the program listens there alone, ::1 too.
Result<std::vector<std::string>> SimulatedNetwork::find_addresses(const NameQuery& query) {
  std::string name = query.name;
  std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  if (name.ends_with('.')) name.pop_back();
  if (name != "localhost" && !name.ends_with(".localhost")) refuse("look up " + query.name);
  if (query.family == 6) return std::vector<std::string>{"::1"};
  const bool serves_ipv6 =
      query.family == 0 && std::ranges::any_of(shared_.ports, [&](const auto& user) {
        const Entry& other = entry(user.second);
        return other.socket->is_listening() && (other.is_ipv6_only || other.socket->local.host == "::1");
      });
  return serves_ipv6 ? std::vector<std::string>{"127.0.0.1", "::1"} : std::vector<std::string>{"127.0.0.1"};
}

Result<std::tuple<std::string, std::string>> SimulatedNetwork::find_names(const Address& address) {
  if (!is_local(address)) refuse("look up " + address.host);
  SocketAddress target;
  target.assign(address);
  std::array<char, NI_MAXSERV> service{};
  getnameinfo(target.get(), target.size, nullptr, 0, service.data(), service.size(), 0);
  return std::tuple<std::string, std::string>("localhost", service.data());
}

}  // namespace gyre::world
