#include "world/file_operations.h"

#include <sys/stat.h>
#include <uv.h>

#include <algorithm>
#include <deque>

#include "world/entropy.h"

namespace gyre::world {
namespace {

// Source: lib/internal/fs/utils.js, kIoMaxLength.
constexpr std::size_t kLargestFile = (std::size_t{1} << 31U) - 1;
constexpr std::size_t kFirstReadOfUnknownSize = 8192;

bool is_directory(const Result<FileStatus>& file) {
  return status_of(file) == 0 && S_ISDIR(std::get<FileStatus>(file).mode);
}

// A size of zero means that it is not known, as for a pipe.
Status read_to_end(Files& files, int descriptor, std::size_t known_size, WholeFile& into) {
  if (known_size > kLargestFile) return UV_EFBIG;
  for (std::size_t capacity = 0; known_size == 0 || into.size < known_size;) {
    if (into.size == capacity) {
      if (capacity > kLargestFile) return UV_EFBIG;
      capacity = known_size > 0 ? known_size : std::max(2 * capacity, kFirstReadOfUnknownSize);
      auto larger = std::make_unique_for_overwrite<char[]>(capacity);  // NOLINT(*-avoid-c-arrays)
      std::copy_n(into.content.get(), into.size, larger.get());
      into.content = std::move(larger);
    }
    const Status count = files.read(descriptor, {into.content.get() + into.size, capacity - into.size}, -1);
    if (count <= 0) return count;
    into.size += count;
  }
  return 0;
}

Status open_subject(Files& files, const Subject& file, int flags, int mode) {
  return file.descriptor >= 0 ? file.descriptor : files.open(file.path, flags, mode);
}

std::string join(const std::string& directory, const std::string& name) {
  return directory.empty() || name.empty() ? directory + name : directory + '/' + name;
}

}  // namespace

Effects<WholeFile> read_file(Files& files, Subject file, int flags, std::uint64_t size_limit) {
  co_yield "open";
  const int descriptor = static_cast<int>(open_subject(files, file, flags, DEFFILEMODE));
  if (descriptor < 0) co_return WholeFile{{descriptor, "open"}};

  co_yield "fstat";
  const auto found = files.descriptor_status(descriptor);
  WholeFile whole{{status_of(found), "fstat"}};
  if (const auto* status = std::get_if<FileStatus>(&found)) {
    const std::uint64_t size = S_ISREG(status->mode) ? status->size : 0;
    if (size > size_limit) co_return WholeFile{{descriptor}, nullptr, size};
    co_yield "read";
    whole.outcome = {read_to_end(files, descriptor, size, whole), "read"};
  }

  co_yield "close";
  if (file.descriptor < 0) files.close(descriptor);
  co_return whole;
}

Effects<Outcome> write_file(Files& files, Subject file, int flags, int mode, std::span<const char> content) {
  co_yield "open";
  const int descriptor = static_cast<int>(open_subject(files, file, flags, mode));
  if (descriptor < 0) co_return Outcome{descriptor, "open"};

  // A write that fills the disk succeeds in part, and only the next one says why.
  Status written = 0;
  for (; written >= 0 && !content.empty(); content = content.subspan(std::max<Status>(written, 0))) {
    co_yield "write";
    written = files.write(descriptor, content, -1);
  }

  co_yield "close";
  const Status closed = file.descriptor < 0 ? files.close(descriptor) : 0;
  co_return written < 0 ? Outcome{written, "write"} : Outcome{closed, "close"};
}

// Climbs to the first directory that can be made, and then comes down. Source: src/node_file.cc, MKDirpSync.
Effects<Outcome> make_directories(Files& files, std::string path, int mode) {
  Outcome outcome;
  bool climbs = true;
  for (std::vector pending{path}; !pending.empty();) {
    const std::string next = pending.back();
    co_yield "mkdir";
    Status status = files.make_directory(next, mode);
    if (const std::size_t slash = next.rfind('/'); status == UV_ENOENT && climbs && slash != std::string::npos) {
      pending.push_back(next.substr(0, slash));
      continue;
    }
    climbs = false;
    pending.pop_back();
    if (status == 0 && outcome.path.empty()) outcome.path = next;
    if (status == UV_EEXIST) {
      co_yield "stat";
      const auto found = files.status(next, true);
      if (is_directory(found)) continue;
      if (!pending.empty()) status = UV_ENOTDIR;
      if (status_of(found) < 0) status = status_of(found);
    }
    if (status < 0) co_return Outcome{status, "mkdir", path};
  }
  co_return outcome;
}

Effects<Listings> list_tree(Files& files, std::string root, bool recursive) {
  Listings listings;
  for (std::deque<std::string> directories{""}; !directories.empty(); directories.pop_front()) {
    const std::string path = join(root, directories.front());
    co_yield "scandir";
    auto result = files.list(path);
    if (status_of(result) < 0) co_return Listings{{status_of(result), "scandir", path}};
    const Listing& listing = listings.found.emplace_back(directories.front(), std::move(std::get<1>(result)));
    if (!recursive) break;
    for (const auto& [name, type] : listing.entries) {
      const bool may_be_directory = type == UV_DIRENT_LINK || type == UV_DIRENT_UNKNOWN;
      if (type == UV_DIRENT_DIR || (may_be_directory && is_directory(files.status(join(path, name), true)))) {
        directories.push_back(join(listing.directory, name));
      }
    }
  }
  co_return listings;
}

Outcome make_temporary_directory(Files& files, const std::string& prefix) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  for (;;) {
    std::string path = prefix;
    std::generate_n(std::back_inserter(path), 6, [&] { return kLetters[random_for_name() % kLetters.size()]; });
    const Status status = files.make_directory(path, S_IRWXU);
    if (status != UV_EEXIST) return {status, "mkdtemp", status < 0 ? prefix + "XXXXXX" : path};
  }
}

Outcome remove_tree(Files& files, const std::string& path) {  // NOLINT(misc-no-recursion): PATH_MAX bounds the depth.
  const bool is_tree = is_directory(files.status(path, false));
  if (is_tree) {
    const auto listed = files.list(path);
    if (status_of(listed) < 0) return {status_of(listed), "rm", path};
    for (const DirectoryEntry& entry : std::get<1>(listed)) {
      if (Outcome outcome = remove_tree(files, join(path, entry.name)); outcome.status < 0) return outcome;
    }
  }
  const Status status = is_tree ? files.remove_directory(path) : files.unlink(path);
  return {status == UV_ENOENT ? 0 : status, "rm", path};
}

}  // namespace gyre::world
