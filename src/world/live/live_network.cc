#include "world/live/live_network.h"

#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "world/socket_address.h"

namespace gyre::world {
namespace {

constexpr std::size_t kChunksPerWrite = 1024;

template <typename Function, typename... Arguments>
Status call(Function function, Arguments... arguments) {
  for (;;) {
    const auto result = function(arguments...);
    if (result >= 0) return result;
    if (errno != EINTR) return -errno;
  }
}

template <typename Value>
Status set(int socket, int level, int name, Value value) {
  return call(setsockopt, socket, level, name, &value, sizeof value);
}

Status get(int socket, int name) {
  int value = 0;
  socklen_t size = sizeof value;
  const Status status = call(getsockopt, socket, SOL_SOCKET, name, &value, &size);
  return status < 0 ? status : value;
}

int open_spare() { return open("/", O_RDONLY | O_CLOEXEC); }

// Room for one descriptor beside a message's bytes.
struct alignas(cmsghdr) Attachment {
  std::array<char, CMSG_SPACE(sizeof(int))> space{};

  void offer_to(msghdr& message) {
    message.msg_control = space.data();
    message.msg_controllen = space.size();
  }
};

}  // namespace

Status LiveNetwork::open(Family family) {
  if (const Status status = reactor_.prepare_to_watch(); status < 0) return status;
  const int domain = family == Family::Ipv4 ? AF_INET : AF_INET6;
  return call(socket, family == Family::Unix ? AF_UNIX : domain, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

// The standard descriptors are left blocking, since other processes share that flag.
Status LiveNetwork::adopt(int descriptor) {
  if (const Status status = reactor_.prepare_to_watch(); status < 0) return status;
  struct stat file{};
  if (const Status status = call(fstat, descriptor, &file); status < 0) return status;
  if (!S_ISSOCK(file.st_mode)) other_kinds_.insert(descriptor);
  if (descriptor <= STDERR_FILENO) return 0;
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return call(fcntl, descriptor, F_SETFL, static_cast<unsigned>(fcntl(descriptor, F_GETFL)) | O_NONBLOCK);
}

Status LiveNetwork::bind(int socket, const Address& address) {
  SocketAddress target;
  if (const Status status = target.assign(address); status < 0) return status;
  if (address.family != Family::Unix) set(socket, SOL_SOCKET, SO_REUSEADDR, 1);
  const Status status = call(::bind, socket, target.get(), target.size);
  if (status == 0 && address.family == Family::Unix) bound_paths_[socket] = address.host;
  return status;
}

LiveNetwork::~LiveNetwork() {
  if (spare_descriptor_ >= 0) ::close(spare_descriptor_);
}

Status LiveNetwork::listen(int socket, int backlog) {
  if (spare_descriptor_ < 0) spare_descriptor_ = open_spare();
  return call(::listen, socket, backlog);
}

// Source: libuv src/unix/stream.c, uv__emfile_trick. With no descriptor left, those who wait are turned away, since
// they would otherwise keep the listener ready for ever.
Status LiveNetwork::accept(int socket) {
  const auto take = [socket] { return call(accept4, socket, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC); };
  const Status status = take();
  if ((status != UV_EMFILE && status != UV_ENFILE) || spare_descriptor_ < 0) return status;
  ::close(spare_descriptor_);
  for (Status waiting = take(); waiting >= 0; waiting = take()) ::close(static_cast<int>(waiting));
  spare_descriptor_ = open_spare();
  return status;
}

Status LiveNetwork::connect(int socket, const Address& address) {
  SocketAddress target;
  if (const Status status = target.assign(address); status < 0) return status;
  const Status status = call(::connect, socket, target.get(), target.size);
  return status == -EINPROGRESS ? 0 : status;
}

Status LiveNetwork::take_error(int socket) { return -std::abs(get(socket, SO_ERROR)); }

Status LiveNetwork::read(int socket, std::span<char> into, int* attached) {
  if (other_kinds_.contains(socket)) {
    pollfd readiness{.fd = socket, .events = POLLIN};
    return call(poll, &readiness, 1, 0) > 0 ? call(::read, socket, into.data(), into.size()) : Status{UV_EAGAIN};
  }
  if (attached == nullptr) return call(recv, socket, into.data(), into.size(), MSG_DONTWAIT);

  iovec vector{into.data(), into.size()};
  msghdr message{.msg_iov = &vector, .msg_iovlen = 1};
  Attachment attachment;
  attachment.offer_to(message);
  const Status count = call(recvmsg, socket, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message); count > 0 && header != nullptr) {
    if (header->cmsg_type == SCM_RIGHTS) std::memcpy(attached, CMSG_DATA(header), sizeof *attached);
  }
  return count;
}

Status LiveNetwork::write(int socket, Chunks chunks, int attached) {
  const bool is_socket = !other_kinds_.contains(socket);
  if (is_socket && chunks.size() == 1 && attached == kNoDescriptor) {
    return call(send, socket, chunks[0].data(), chunks[0].size(), MSG_NOSIGNAL);
  }
  std::vector<iovec> vectors;
  for (const auto chunk : chunks.first(std::min(chunks.size(), kChunksPerWrite))) {
    vectors.push_back({const_cast<char*>(chunk.data()), chunk.size()});  // NOLINT(*-const-cast): it is only read.
  }
  if (!is_socket) return call(writev, socket, vectors.data(), vectors.size());

  msghdr message{.msg_iov = vectors.data(), .msg_iovlen = vectors.size()};
  Attachment attachment;
  if (attached != kNoDescriptor) {
    attachment.offer_to(message);
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(sizeof attached);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), &attached, sizeof attached);
  }
  return call(sendmsg, socket, &message, MSG_NOSIGNAL);
}

Status LiveNetwork::shut_down(int socket) { return call(shutdown, socket, SHUT_WR); }

void LiveNetwork::close(int socket) {
  reactor_.forget(socket);
  other_kinds_.erase(socket);
  // An abstract name starts with a zero byte, and so names no file.
  if (const auto path = bound_paths_.extract(socket)) unlink(path.mapped().c_str());
  if (socket > STDERR_FILENO) ::close(socket);
}

Status LiveNetwork::set_option(int socket, SocketOption option, int value) {
  switch (option) {
    case SocketOption::NoDelay:
      return set(socket, IPPROTO_TCP, TCP_NODELAY, value);
    case SocketOption::KeepAlive:
      return set(socket, SOL_SOCKET, SO_KEEPALIVE, value);
    case SocketOption::KeepAliveDelay:
      return set(socket, IPPROTO_TCP, TCP_KEEPIDLE, value);
    case SocketOption::KeepAliveInterval:
      return set(socket, IPPROTO_TCP, TCP_KEEPINTVL, value);
    case SocketOption::KeepAliveCount:
      return set(socket, IPPROTO_TCP, TCP_KEEPCNT, value);
    case SocketOption::TypeOfService:
      if (get(socket, SO_DOMAIN) == AF_INET6) return set(socket, IPPROTO_IPV6, IPV6_TCLASS, value);
      return set(socket, IPPROTO_IP, IP_TOS, value);
    case SocketOption::Ipv6Only:
      return set(socket, IPPROTO_IPV6, IPV6_V6ONLY, value);
    case SocketOption::ReusePort:
      return set(socket, SOL_SOCKET, SO_REUSEPORT, value);
    case SocketOption::ResetOnClose:
      return set(socket, SOL_SOCKET, SO_LINGER, linger{value, 0});
  }
  return UV_EINVAL;
}

Result<Address> LiveNetwork::address(int socket, bool of_peer) {
  SocketAddress found;
  const Status status = call(of_peer ? getpeername : getsockname, socket, found.get(), &found.size);
  if (status < 0) return static_cast<Error>(status);
  return found.to_address();
}

std::string LiveNetwork::explain_refusal(const Address& /*address*/) { return {}; }

void LiveNetwork::watch(int socket, loop::Id handle, Interest interest) { reactor_.watch(socket, handle, interest); }

Readiness LiveNetwork::readiness(int socket) { return reactor_.readiness(socket); }

// libuv's lookups block when they have no callback, and then only count themselves in their loop.
Result<std::vector<std::string>> LiveNetwork::find_addresses(const NameQuery& query) {
  const int family = query.family == 4 ? AF_INET : AF_INET6;
  const addrinfo hints{
      .ai_flags = query.hints, .ai_family = query.family == 0 ? AF_UNSPEC : family, .ai_socktype = SOCK_STREAM};
  uv_loop_t loop{};
  uv_getaddrinfo_t request{};
  if (const int status = uv_getaddrinfo(&loop, &request, nullptr, query.name.c_str(), nullptr, &hints); status < 0) {
    return static_cast<Error>(status);
  }
  std::vector<std::string> addresses;
  for (const addrinfo* entry = request.addrinfo; entry != nullptr; entry = entry->ai_next) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    if (uv_ip_name(entry->ai_addr, text.data(), text.size()) == 0) addresses.emplace_back(text.data());
  }
  uv_freeaddrinfo(request.addrinfo);
  return addresses;
}

Result<std::tuple<std::string, std::string>> LiveNetwork::find_names(const Address& address) {
  SocketAddress target;
  uv_loop_t loop{};
  uv_getnameinfo_t request{};
  Status status = target.assign(address);
  if (status == 0) status = uv_getnameinfo(&loop, &request, nullptr, target.get(), NI_NAMEREQD);
  if (status < 0) return static_cast<Error>(status);
  return std::tuple<std::string, std::string>(request.host, request.service);
}

}  // namespace gyre::world
