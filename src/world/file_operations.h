#pragma once

#include <memory>

#include "world/effects.h"
#include "world/files.h"

// The operations that take several calls to a file system.
namespace gyre::world {

struct Outcome {
  Status status = 0;
  // The system call that failed.
  const char* call = "";
  // What it failed on, or else what the operation made.
  std::string path;
};

struct WholeFile {
  // A file over the size limit is left unread, and the status is then its open descriptor.
  Outcome outcome;
  std::unique_ptr<char[]> content;  // NOLINT(*-avoid-c-arrays)
  std::uint64_t size = 0;
};

struct Listing {
  // Below the root.
  std::string directory;
  std::vector<DirectoryEntry> entries;
};

struct Listings {
  Outcome outcome;
  std::vector<Listing> found;
};

// A file that is given by its descriptor stays open.
Effects<WholeFile> read_file(Files& files, Subject file, int flags, std::uint64_t size_limit);
Effects<Outcome> write_file(Files& files, Subject file, int flags, int mode, std::span<const char> content);
// The outcome's path is the first directory that was made.
Effects<Outcome> make_directories(Files& files, std::string path, int mode);
// Breadth first, and through links to directories.
Effects<Listings> list_tree(Files& files, std::string root, bool recursive);

Outcome make_temporary_directory(Files& files, const std::string& prefix);
// What is already gone is no error.
Outcome remove_tree(Files& files, const std::string& path);

}  // namespace gyre::world
