// File operations, each offered twice: at once, and through the pool.

#include "world/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <uv.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>

#include "host/node/natives.h"
#include "host/node/scheduling/scheduler.h"

namespace gyre::host {
namespace {

// A name from the file system. Unless it is to be read as UTF-8, each byte becomes one character.
struct FileName {
  std::string bytes;
  bool is_utf8;
};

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

namespace gyre::host {
namespace {

using engine::bind;
using engine::HeldBytes;
using engine::OwnedBytes;
using world::Error;
using world::Files;
using world::Result;
using world::Status;

// Source: lib/internal/fs/utils.js, kIoMaxLength.
constexpr std::size_t kLargestFile = (std::size_t{1} << 31U) - 1;
constexpr std::size_t kFirstReadOfUnknownSize = 8192;

template <typename Number>
void store_fields(const world::FileStatus& file, engine::Bytes into) {
  const auto fields = [](auto... field) { return std::array{static_cast<Number>(field)...}; }(
                          file.device, file.mode, file.links, file.user, file.group, file.special_device,
                          file.block_size, file.inode, file.size, file.blocks, file.accessed.seconds,
                          file.accessed.nanoseconds, file.modified.seconds, file.modified.nanoseconds,
                          file.changed.seconds, file.changed.nanoseconds, file.born.seconds, file.born.nanoseconds);
  std::memcpy(into.data(), fields.data(), std::min(into.size(), sizeof fields));
}

Status store_status(const Result<world::FileStatus>& result, bool as_bigints, const HeldBytes& into) {
  if (const auto* error = std::get_if<Error>(&result)) return static_cast<Status>(*error);
  (as_bigints ? store_fields<std::int64_t> : store_fields<double>)(std::get<world::FileStatus>(result), into.bytes);
  return 0;
}

Result<FileName> as_name(Result<std::string> result, bool is_utf8) {
  if (const auto* error = std::get_if<Error>(&result)) return *error;
  return FileName{std::move(std::get<std::string>(result)), is_utf8};
}

Status open(Files& files, const std::string& path, int flags, int mode) { return files.open(path, flags, mode); }
Status close(Files& files, int descriptor) { return files.close(descriptor); }
Status access(Files& files, const std::string& path, int mode) { return files.access(path, mode); }

Status read(Files& files, int descriptor, const HeldBytes& into, std::int64_t position) {
  return files.read(descriptor, into.bytes, position);
}

Status write(Files& files, int descriptor, const HeldBytes& from, std::int64_t position) {
  return files.write(descriptor, from.bytes, position);
}

Status write_text(Files& files, int descriptor, const std::string& text, std::int64_t position) {
  return files.write(descriptor, text, position);
}

Status status(Files& files, const std::string& path, bool follow_link, bool as_bigints, const HeldBytes& into) {
  return store_status(files.status(path, follow_link), as_bigints, into);
}

Status descriptor_status(Files& files, int descriptor, bool as_bigints, const HeldBytes& into) {
  return store_status(files.descriptor_status(descriptor), as_bigints, into);
}

Result<FileName> read_link(Files& files, const std::string& path, bool is_utf8) {
  return as_name(files.read_link(path), is_utf8);
}
Result<FileName> real_path(Files& files, const std::string& path, bool is_utf8) {
  return as_name(files.real_path(path), is_utf8);
}

// For each folder: its path below the root, then the names and types of its entries.
using Listing = std::tuple<FileName, std::vector<FileName>, std::vector<int>>;

bool is_directory(Files& files, const std::string& path) {
  const auto result = files.status(path, true);
  return std::holds_alternative<world::FileStatus>(result) && S_ISDIR(std::get<world::FileStatus>(result).mode);
}

// Breadth first. On failure, gives the error and the folder.
std::tuple<Status, std::string, std::vector<Listing>> list(Files& files, const std::string& root, bool recursive,
                                                           bool is_utf8) {
  std::vector<Listing> listings;
  for (std::deque<std::string> folders{""}; !folders.empty(); folders.pop_front()) {
    const std::string& folder = folders.front();
    const std::string path = folder.empty() ? root : root + '/' + folder;
    auto result = files.list(path);
    if (const auto* error = std::get_if<Error>(&result)) return {static_cast<Status>(*error), path, {}};
    auto& [name, names, types] =
        listings.emplace_back(FileName{folder, is_utf8}, std::vector<FileName>(), std::vector<int>());
    for (world::DirectoryEntry& entry : std::get<1>(result)) {
      const bool may_be_directory = entry.type == UV_DIRENT_LINK || entry.type == UV_DIRENT_UNKNOWN;
      if (recursive &&
          (entry.type == UV_DIRENT_DIR || (may_be_directory && is_directory(files, path + '/' + entry.name)))) {
        folders.push_back(folder.empty() ? entry.name : folder + '/' + entry.name);
      }
      names.push_back({std::move(entry.name), is_utf8});
      types.push_back(entry.type);
    }
  }
  return {0, "", std::move(listings)};
}

// A size of zero means that it is not known, as for a pipe.
Result<OwnedBytes> read_to_end(Files& files, int descriptor, std::size_t known_size) {
  if (known_size > kLargestFile) return static_cast<Error>(UV_EFBIG);
  OwnedBytes content;
  for (std::size_t capacity = 0; known_size == 0 || content.size < known_size;) {
    if (content.size == capacity) {
      if (capacity > kLargestFile) return static_cast<Error>(UV_EFBIG);
      capacity = known_size > 0 ? known_size : std::max(2 * capacity, kFirstReadOfUnknownSize);
      auto larger = std::make_unique_for_overwrite<char[]>(capacity);  // NOLINT(*-avoid-c-arrays)
      std::copy_n(content.data.get(), content.size, larger.get());
      content.data = std::move(larger);
    }
    const Status count = files.read(descriptor, {content.data.get() + content.size, capacity - content.size}, -1);
    if (count < 0) return static_cast<Error>(count);
    if (count == 0) break;
    content.size += count;
  }
  return content;
}

// The status or descriptor, the call that failed, the content, and the size.
using WholeFile = std::tuple<Status, const char*, std::optional<OwnedBytes>, std::uint64_t>;

WholeFile read_descriptor(Files& files, int descriptor, std::uint64_t size_limit) {
  const auto result = files.descriptor_status(descriptor);
  if (const auto* error = std::get_if<Error>(&result)) return {static_cast<Status>(*error), "fstat", std::nullopt, 0};
  const auto& file = std::get<world::FileStatus>(result);
  const std::uint64_t size = S_ISREG(file.mode) ? file.size : 0;
  if (size > size_limit) return {descriptor, "", std::nullopt, size};
  auto content = read_to_end(files, descriptor, size);
  if (const auto* error = std::get_if<Error>(&content)) return {static_cast<Status>(*error), "read", std::nullopt, 0};
  return {0, "", std::move(std::get<OwnedBytes>(content)), size};
}

// A file over the limit is left open and unread.
WholeFile read_file(Files& files, const std::string& path, int flags, std::uint64_t size_limit) {
  const Status descriptor = files.open(path, flags, DEFFILEMODE);
  if (descriptor < 0) return {descriptor, "open", std::nullopt, 0};
  WholeFile file = read_descriptor(files, static_cast<int>(descriptor), size_limit);
  if (std::get<3>(file) <= size_limit) files.close(static_cast<int>(descriptor));
  return file;
}

Status do_nothing(Files& /*files*/) { return 0; }

std::optional<std::tuple<int, int>> terminal_size(Files& files, int descriptor) {
  const auto size = files.terminal_size(descriptor);
  return size ? std::optional(std::tuple(size->columns, size->rows)) : std::nullopt;
}

template <auto Operation, typename... Parameters>
loop::Id start(Scheduler& scheduler, Files& files, std::decay_t<Parameters>... arguments) {
  return scheduler.start_request(
      [&files, ... arguments = std::move(arguments)] { return Operation(files, arguments...); });
}

template <auto Operation, typename Outcome, typename... Parameters>
constexpr auto starter_for(Outcome (*)(Files&, Parameters...)) {
  return &start<Operation, Parameters...>;
}

template <auto Operation>
constexpr engine::Native bind_in_pool(std::string_view name) {
  return bind<starter_for<Operation>(Operation)>(name);
}

constexpr std::array kFunctions{
    bind<&open>("open"),
    bind_in_pool<&open>("openInPool"),
    bind<&close>("close"),
    bind_in_pool<&close>("closeInPool"),
    bind<&access>("access"),
    bind_in_pool<&access>("accessInPool"),
    bind<&read>("read"),
    bind_in_pool<&read>("readInPool"),
    bind<&write>("write"),
    bind_in_pool<&write>("writeInPool"),
    bind<&status>("status"),
    bind_in_pool<&status>("statusInPool"),
    bind<&descriptor_status>("descriptorStatus"),
    bind_in_pool<&descriptor_status>("descriptorStatusInPool"),
    bind<&read_link>("readLink"),
    bind_in_pool<&read_link>("readLinkInPool"),
    bind<&real_path>("realPath"),
    bind_in_pool<&real_path>("realPathInPool"),
    bind<&list>("list"),
    bind_in_pool<&list>("listInPool"),
    bind<&read_file>("readFile"),
    bind_in_pool<&read_file>("readFileInPool"),
    bind<&do_nothing>("doNothing"),
    bind_in_pool<&do_nothing>("doNothingInPool"),
    bind<&read_descriptor>("readDescriptor"),
    bind<&write_text>("writeText"),
    bind<&terminal_size>("terminalSize"),
    bind<&Files::working_directory>("workingDirectory"),
    bind<&Files::change_directory>("changeDirectory"),
};

}  // namespace

engine::NativeModule file_natives() { return {"host/node/fs/files", kFunctions}; }

}  // namespace gyre::host
