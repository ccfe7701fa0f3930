// Facts about this machine, for node:os. A number in place of a result is a negative errno value.

#include <uv.h>

#include <array>
#include <bit>
#include <climits>

#include "host/node/natives.h"

namespace gyre::host {
namespace {

using engine::bind;

template <typename T>
using OrStatus = std::variant<int, T>;

template <int (*Read)(char*, std::size_t*)>
OrStatus<std::string> text_from() {
  std::array<char, PATH_MAX> text{};
  std::size_t size = text.size();
  if (const int status = Read(text.data(), &size); status < 0) return status;
  return std::string(text.data(), size);
}

std::vector<std::string> kernel() {
  uv_utsname_t name{};
  uv_os_uname(&name);
  return {name.sysname, name.version, name.release, name.machine};
}

std::vector<double> load_averages() {
  std::vector<double> averages(3);
  uv_loadavg(averages.data());
  return averages;
}

double uptime() {
  double seconds = 0;
  uv_uptime(&seconds);
  return seconds;
}

using Processor = std::tuple<std::string, int, double, double, double, double, double>;

std::vector<Processor> processors() {
  uv_cpu_info_t* list = nullptr;
  int count = 0;
  if (uv_cpu_info(&list, &count) != 0) return {};
  std::vector<Processor> found;
  for (const auto& [model, speed, times] : std::span(list, count)) {
    found.emplace_back(model, speed, times.user, times.nice, times.sys, times.idle, times.irq);
  }
  uv_free_cpu_info(list, count);
  return found;
}

using Interface = std::tuple<std::string, std::string, std::string, const char*, std::vector<int>, bool, std::int64_t>;

Interface describe(const uv_interface_address_t& entry) {
  const auto text = [](const auto& address) {
    std::array<char, INET6_ADDRSTRLEN> name{};
    uv_ip_name(std::bit_cast<const sockaddr*>(&address), name.data(), name.size());
    return std::string(name.data());
  };
  const bool is_v6 = entry.address.address4.sin_family == AF_INET6;
  return {entry.name,
          text(entry.address),
          text(entry.netmask),
          is_v6 ? "IPv6" : "IPv4",
          {std::begin(entry.phys_addr), std::end(entry.phys_addr)},
          entry.is_internal != 0,
          is_v6 ? std::int64_t{entry.address.address6.sin6_scope_id} : -1};
}

OrStatus<std::vector<Interface>> interfaces() {
  uv_interface_address_t* list = nullptr;
  int count = 0;
  if (const int status = uv_interface_addresses(&list, &count); status < 0) return status;
  std::vector<Interface> found;
  for (const uv_interface_address_t& entry : std::span(list, count)) found.push_back(describe(entry));
  uv_free_interface_addresses(list, count);
  return found;
}

OrStatus<std::tuple<double, double, std::string, std::string, std::string>> user() {
  uv_passwd_t entry{};
  if (const int status = uv_os_get_passwd(&entry); status < 0) return status;
  std::tuple<double, double, std::string, std::string, std::string> fields(entry.uid, entry.gid, entry.username,
                                                                           entry.homedir, entry.shell);
  uv_os_free_passwd(&entry);
  return fields;
}

std::tuple<int, int> priority(int process) {
  int value = 0;
  const int status = uv_os_getpriority(process, &value);
  return {status, value};
}

constexpr std::array kFunctions{
    bind<&text_from<uv_os_homedir>>("homeDirectory"),
    bind<&text_from<uv_os_gethostname>>("hostName"),
    bind<&uv_available_parallelism>("parallelism"),
    bind<&uv_get_free_memory>("freeMemory"),
    bind<&uv_get_total_memory>("totalMemory"),
    bind<&uv_os_setpriority>("setPriority"),
    bind<&priority>("priority"),
    bind<&kernel>("kernel"),
    bind<&load_averages>("loadAverages"),
    bind<&uptime>("uptime"),
    bind<&processors>("processors"),
    bind<&interfaces>("interfaces"),
    bind<&user>("user"),
};

}  // namespace

engine::NativeModule system_natives() { return {"host/node/os/system", kFunctions}; }

}  // namespace gyre::host
