// build_image LIBRARY IMAGE: adds snapshots and code caches to the archive that pack_library.js wrote.

#include <fstream>
#include <iostream>
#include <sstream>

#include "engine/snapshot.h"
#include "host/natives.h"

int main(int count, char** arguments) {
  try {
    if (count != 3) throw std::invalid_argument("usage: build_image LIBRARY IMAGE");
    const std::string archive = (std::ostringstream() << std::ifstream(arguments[1], std::ios::binary).rdbuf()).str();
    gyre::engine::Library library(archive, gyre::host::all_natives());
    const std::string image = gyre::engine::build_snapshots(library, gyre::host::kEntryModules);
    std::ofstream output(arguments[2], std::ios::binary);
    output.exceptions(std::ios::failbit | std::ios::badbit);
    output << image << std::flush;
  } catch (const std::exception& error) {
    std::cerr << "build_image: " << error.what() << '\n';
    return 1;
  }
}
