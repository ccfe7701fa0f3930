#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/library.h"
#include "host/common/program.h"

namespace gyre::host {

inline constexpr std::string_view kBrowserEntryModule = "host/browser/boot";

struct UserInput {
  std::string selector;
  // No value for a click.
  std::optional<std::string> text;
  // In milliseconds of program time. No value for after the page's load, or after the input before it.
  std::optional<double> time;
};

class MemoryResources;
class Renderer;

// A source that is not an HTML file runs as the one script of an empty page.
struct Page : Program {
  std::vector<UserInput> inputs;
  // In a renderer process, whose tabs take the place of the source.
  Renderer* renderer = nullptr;
  // For a worker, whose source is the root of its site: those of its parent.
  std::shared_ptr<MemoryResources> resources;
};

struct UnreadablePage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Entry {
  std::string site_root;
  // Empty for code that has no file.
  std::string file_name;
  bool is_html = false;
  std::string code;
};

bool is_html_file(std::string_view path);

// Throws UnreadablePage.
Entry find_entry(const Program& page, world::Files& files);

void run_page(const Page& page, engine::Library& library, Surroundings surroundings, const Ending& ending);

// The same in an agent that has just run the entry module.
void run_page(const Page& page, engine::Agent& agent, Surroundings surroundings, const Ending& ending);

}  // namespace gyre::host
