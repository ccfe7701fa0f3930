// File operations, most offered twice: at once, and through the pool.

#include "world/files.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "host/node/fs/file_requests.h"
#include "host/node/natives.h"
#include "world/file_operations.h"

namespace gyre::host {
namespace {

// A name from the file system. Unless it is to be read as UTF-8, each byte becomes one character.
struct FileName {
  std::string bytes;
  bool is_utf8;
};

// It is stored only when JavaScript takes the result, so that all requests can share one array.
struct StatusToStore {
  world::Result<world::FileStatus> result;
  bool as_bigints;
  engine::HeldBytes into;
};

template <typename Number>
void store_fields(const world::FileStatus& file, engine::Bytes into) {
  const auto fields = [](auto... field) { return std::array{static_cast<Number>(field)...}; }(
                          file.device, file.mode, file.links, file.user, file.group, file.special_device,
                          file.block_size, file.inode, file.size, file.blocks, file.accessed.seconds,
                          file.accessed.nanoseconds, file.modified.seconds, file.modified.nanoseconds,
                          file.changed.seconds, file.changed.nanoseconds, file.born.seconds, file.born.nanoseconds);
  std::memcpy(into.data(), fields.data(), std::min(into.size(), sizeof fields));
}

}  // namespace
}  // namespace gyre::host

template <>
struct gyre::engine::Convert<gyre::host::FileName> {
  static Value to(v8::Isolate* isolate, const host::FileName& name) {
    if (name.is_utf8) return make_string(isolate, name.bytes);
    return check(v8::String::NewFromOneByte(isolate, std::bit_cast<const std::uint8_t*>(name.bytes.data()),
                                            v8::NewStringType::kNormal, static_cast<int>(name.bytes.size())));
  }
};

template <>
struct gyre::engine::Convert<gyre::host::StatusToStore> {
  static Value to(v8::Isolate* isolate, const host::StatusToStore& status) {
    if (const auto* file = std::get_if<world::FileStatus>(&status.result)) {
      (status.as_bigints ? host::store_fields<std::int64_t> : host::store_fields<double>)(*file, status.into.bytes);
    }
    return to_script(isolate, world::status_of(status.result));
  }
};

// A descriptor, a path, or in an array the path of a link that is not to be followed.
template <>
struct gyre::engine::Convert<gyre::world::Subject> {
  static world::Subject from(v8::Isolate* isolate, Value value) {
    if (value->IsNumber()) return {.descriptor = from_script<int>(isolate, value)};
    if (!value->IsArray()) return {.path = from_script<std::string>(isolate, value)};
    return {.path = from_script<std::vector<std::string>>(isolate, value).at(0), .follow_link = false};
  }
};

namespace gyre::host {
namespace {

using engine::bind;
using engine::HeldBytes;
using engine::OwnedBytes;
using world::Error;
using world::Files;
using world::Result;
using world::Status;
using world::Subject;

using Failure = std::tuple<Status, const char*, std::string>;

template <typename T>
using OrFailure = std::variant<Failure, T>;

Failure as_failure(world::Outcome outcome) { return {outcome.status, outcome.call, std::move(outcome.path)}; }

Result<FileName> as_name(Result<std::string> result, bool is_utf8) {
  if (const auto* error = std::get_if<Error>(&result)) return *error;
  return FileName{std::move(std::get<std::string>(result)), is_utf8};
}

Status read(Files& files, int descriptor, const HeldBytes& into, std::int64_t position) {
  return files.read(descriptor, into.bytes, position);
}

Status write(Files& files, int descriptor, const HeldBytes& from, std::int64_t position) {
  return files.write(descriptor, from.bytes, position);
}

Status write_text(Files& files, int descriptor, const std::string& text, std::int64_t position) {
  return files.write(descriptor, text, position);
}

StatusToStore status(Files& files, const std::string& path, bool follow_link, bool as_bigints, const HeldBytes& into) {
  return {files.status(path, follow_link), as_bigints, into};
}

StatusToStore descriptor_status(Files& files, int descriptor, bool as_bigints, const HeldBytes& into) {
  return {files.descriptor_status(descriptor), as_bigints, into};
}

Result<FileName> read_link(Files& files, const std::string& path, bool is_utf8) {
  return as_name(files.read_link(path), is_utf8);
}

Result<FileName> real_path(Files& files, const std::string& path, bool is_utf8) {
  return as_name(files.real_path(path), is_utf8);
}

using Listing = std::tuple<FileName, std::vector<FileName>, std::vector<int>>;

std::tuple<Status, std::string, std::vector<Listing>> as_listings(world::Listings tree, bool is_utf8) {
  auto& [outcome, found] = tree;
  std::vector<Listing> listings;
  for (auto& [directory, entries] : found) {
    auto& [name, names, types] =
        listings.emplace_back(FileName{std::move(directory), is_utf8}, std::vector<FileName>(), std::vector<int>());
    for (world::DirectoryEntry& entry : entries) {
      names.push_back({std::move(entry.name), is_utf8});
      types.push_back(entry.type);
    }
  }
  return {outcome.status, std::move(outcome.path), std::move(listings)};
}

auto list(Files& files, const std::string& root, bool recursive, bool is_utf8) {
  return Staged{world::list_tree(files, root, recursive),
                [=](world::Listings tree) { return as_listings(std::move(tree), is_utf8); }};
}

std::variant<Failure, OwnedBytes, std::tuple<Status, std::uint64_t>> as_content(world::WholeFile whole) {
  if (whole.outcome.status < 0) return as_failure(std::move(whole.outcome));
  if (!whole.content) return std::tuple(whole.outcome.status, whole.size);
  return OwnedBytes{std::move(whole.content), whole.size};
}

auto read_file(Files& files, const Subject& file, int flags, std::uint64_t size_limit) {
  return Staged{world::read_file(files, file, flags, size_limit), &as_content};
}

std::optional<Failure> failure_in(world::Outcome outcome) {
  return outcome.status < 0 ? std::optional(as_failure(std::move(outcome))) : std::nullopt;
}

auto write_file(Files& files, const Subject& file, int flags, int mode, const HeldBytes& content) {
  return Staged{world::write_file(files, file, flags, mode, content.bytes), &failure_in};
}

std::optional<Failure> remove_tree(Files& files, const std::string& path) {
  return failure_in(world::remove_tree(files, path));
}

OrFailure<FileName> path_made(world::Outcome outcome, bool is_utf8) {
  if (outcome.status < 0) return as_failure(std::move(outcome));
  return FileName{std::move(outcome.path), is_utf8};
}

auto make_directories(Files& files, const std::string& path, int mode) {
  return Staged{world::make_directories(files, path, mode),
                [](world::Outcome made) { return path_made(std::move(made), true); }};
}

OrFailure<FileName> make_temporary_directory(Files& files, const std::string& prefix, bool is_utf8) {
  return path_made(world::make_temporary_directory(files, prefix), is_utf8);
}

Status do_nothing() { return 0; }

std::optional<std::tuple<int, int>> terminal_size(Files& files, int descriptor) {
  const auto size = files.terminal_size(descriptor);
  return size ? std::optional(std::tuple(size->columns, size->rows)) : std::nullopt;
}

constexpr std::array kFunctions{
    bind<&Files::open>("open"),
    bind_request<&Files::open, Use{"open", Use::Opens}>("openInPool"),
    bind<&Files::close>("close"),
    bind_request<&Files::close, Use{"close", Use::Reads}>("closeInPool"),
    bind<&Files::access>("access"),
    bind_request<&Files::access, Use{"access", Use::Reads}>("accessInPool"),
    bind<&Files::volume_status>("volumeStatus"),
    bind_request<&Files::volume_status, Use{"statfs", Use::Reads}>("volumeStatusInPool"),
    bind<&Files::truncate>("truncate"),
    bind_request<&Files::truncate, Use{"truncate", Use::Writes}>("truncateInPool"),
    bind<&Files::flush>("flush"),
    bind_request<&Files::flush, Use{"fsync", Use::Reads}>("flushInPool"),
    bind<&Files::make_directory>("makeDirectory"),
    bind_request<&Files::make_directory, Use{"mkdir", Use::Writes}>("makeDirectoryInPool"),
    bind<&Files::remove_directory>("removeDirectory"),
    bind_request<&Files::remove_directory, Use{"rmdir", Use::Writes}>("removeDirectoryInPool"),
    bind<&Files::unlink>("unlink"),
    bind_request<&Files::unlink, Use{"unlink", Use::Writes}>("unlinkInPool"),
    bind<&Files::rename>("rename"),
    bind_request<&Files::rename, Use{"rename", Use::Writes}>("renameInPool"),
    bind<&Files::link>("link"),
    bind_request<&Files::link, Use{"link", Use::Writes}>("linkInPool"),
    bind<&Files::symlink>("symlink"),
    bind_request<&Files::symlink, Use{"symlink", Use::Writes}>("symlinkInPool"),
    bind<&Files::copy_file>("copyFile"),
    bind_request<&Files::copy_file, Use{"copyFile", Use::Writes}>("copyFileInPool"),
    bind<&Files::change_mode>("changeMode"),
    bind_request<&Files::change_mode, Use{"chmod", Use::Writes}>("changeModeInPool"),
    bind<&Files::change_owner>("changeOwner"),
    bind_request<&Files::change_owner, Use{"chown", Use::Writes}>("changeOwnerInPool"),
    bind<&Files::change_times>("changeTimes"),
    bind_request<&Files::change_times, Use{"utimes", Use::Writes}>("changeTimesInPool"),
    bind<&read>("read"),
    bind_request<&read, Use{"read", Use::Reads}>("readInPool"),
    bind<&write>("write"),
    bind_request<&write, Use{"write", Use::Writes}>("writeInPool"),
    bind<&status>("status"),
    bind_request<&status, Use{"stat", Use::Reads}>("statusInPool"),
    bind<&descriptor_status>("descriptorStatus"),
    bind_request<&descriptor_status, Use{"fstat", Use::Reads}>("descriptorStatusInPool"),
    bind<&read_link>("readLink"),
    bind_request<&read_link, Use{"readlink", Use::Reads}>("readLinkInPool"),
    bind<&real_path>("realPath"),
    bind_request<&real_path, Use{"realpath", Use::Reads}>("realPathInPool"),
    bind_at_once<&list>("list"),
    bind_request<&list, Use{"readdir", Use::Reads}>("listInPool"),
    bind_at_once<&read_file>("readFile"),
    bind_request<&read_file, Use{"readFile", Use::Reads}>("readFileInPool"),
    bind_at_once<&write_file>("writeFile"),
    bind_request<&write_file, Use{"writeFile", Use::Writes}>("writeFileInPool"),
    bind_at_once<&make_directories>("makeDirectories"),
    bind_request<&make_directories, Use{"mkdir", Use::Writes}>("makeDirectoriesInPool"),
    bind<&make_temporary_directory>("makeTemporaryDirectory"),
    bind_request<&make_temporary_directory, Use{"mkdtemp", Use::Writes}>("makeTemporaryDirectoryInPool"),
    bind<&do_nothing>("doNothing"),
    bind_in_pool<&do_nothing>("doNothingInPool"),
    bind<&remove_tree>("removeTree"),
    bind<&write_text>("writeText"),
    bind<&terminal_size>("terminalSize"),
    bind<&Files::working_directory>("workingDirectory"),
    bind<&Files::change_directory>("changeDirectory"),
};

}  // namespace

engine::NativeModule file_natives() { return {"host/node/fs/files", kFunctions}; }

}  // namespace gyre::host
