#include "cli/traced_run.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "cli/exit_code.h"
#include "cli/image.h"
#include "cli/milliseconds.h"
#include "cli/saved_text.h"
#include "host/natives.h"

namespace gyre::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kWidestText = 120;
constexpr std::uintmax_t kLargestEntryShown = 4'000'000;

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t index = 0; index < text.size(); ++index) {
    unsigned char byte = 0;
    const bool is_escape =
        text[index] == '%' && index + 2 < text.size() &&
        std::from_chars(&text[index + 1], &text[index + 2] + 1, byte, 16).ptr == &text[index + 2] + 1;
    decoded += is_escape ? static_cast<char>(byte) : text[index];
    if (is_escape) index += 2;
  }
  return decoded;
}

std::optional<std::string> read_source(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error) || fs::file_size(path, error) > kLargestEntryShown) return std::nullopt;
  return to_utf8((std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str(),
                 host::is_html_file(path.native()));
}

// A page's files go by their paths in its site, and Node's by their paths from the working directory.
void describe_sources(const ProgramOptions& options, trace::Recording& recording) {
  const host::NodeProgram& program = options.program();
  const bool is_file = program.source_kind == host::SourceKind::File;
  const bool is_page = options.host_name() == "browser";
  std::error_code error;
  const fs::path entry = is_file ? fs::weakly_canonical(program.source, error) : fs::path();
  const fs::path root = is_page && is_file ? entry.parent_path() : fs::current_path(error);
  const std::string nameless = program.source_kind == host::SourceKind::Text ? "[eval]" : "[stdin]";

  recording.name_source = [=](const std::string& script) -> std::string {
    constexpr std::string_view kSite = "http://gyre.localhost/";
    constexpr std::string_view kFile = "file://";
    if (script.starts_with(kSite)) {
      const std::string path = percent_decode(script.substr(kSite.size(), script.find('?') - kSite.size()));
      return path == "[eval].js" ? nameless : path;
    }
    const fs::path path = script.starts_with(kFile) ? percent_decode(script.substr(kFile.size())) : script;
    if (!path.is_absolute()) return script.substr(0, 80);
    const fs::path relative = path.lexically_relative(root);
    if (!relative.empty() && *relative.begin() != "..") return relative;
    const fs::path beside_entry = path.lexically_relative(entry.parent_path());
    return !beside_entry.empty() && *beside_entry.begin() != ".." ? beside_entry : path;
  };
  recording.read_page = [=](const std::string& name) -> std::optional<std::string> {
    std::error_code failure;
    const fs::path path = fs::weakly_canonical(root / name, failure);
    const fs::path inside = path.lexically_relative(root);
    return !inside.empty() && *inside.begin() != ".." ? read_source(path) : std::nullopt;
  };
  if (!is_file) {
    recording.trace.sources.push_back({nameless, program.source_kind == host::SourceKind::Text ? program.source : ""});
  } else {
    recording.trace.sources.push_back(
        {is_page ? entry.filename().string() : recording.name_source(entry), read_source(entry).value_or("")});
  }
}

// A host ends the run itself when it cannot find the file or an element.
void fail_if_misused(const trace::Trace& trace) {
  constexpr std::string_view kPrefix = "gyre: ";
  if (trace.exit != kUsageError) return;
  const auto lines = trace.lines(true);
  if (lines.empty() || !lines.back().first.starts_with(kPrefix) || lines.back().second->site != trace::kNone) return;
  fail(kUsageError, lines.back().first.substr(kPrefix.size()));
}

}  // namespace

void TracedRun::add_to(CLI::App& app) {
  app.add_flag("--live", is_live_, "Use the real clock, files and network, so that computing takes time");
  app.add_option("--max-time", limits_.seconds, "Stop with exit code 3 after this much real time (default 10)")
      ->check(seconds_validator(0.01))
      ->option_text("SECONDS");
  app.add_option("--max-steps", limits_.steps, "Stop with exit code 3 after this many steps (default 1000000)")
      ->check(CLI::Range(1, 1 << 30))
      ->option_text("N");
  app.add_option("--max-memory", limits_.mebibytes, "Stop with exit code 3 past this much memory (default 1536)")
      ->check(CLI::Range(64, 1 << 20))
      ->option_text("MIB");
}

void TracedRun::run(const ProgramOptions& options, bool records_values,
                    const trace::Session::Conclude& conclude) const {
  // What a child process prints must not end up in the report.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  CreatedWorld created;
  trace::Session session(limits_, [&](const trace::Trace& trace) {
    fail_if_misused(trace);
    // Another thread may be using the files still.
    if (!trace.hit_limit) created.report_discarded();
    conclude(trace);
  });
  trace::Recording& recording = session.recording();
  recording.records_values = records_values;
  recording.trace.host = options.host_name();
  recording.trace.is_live = is_live_;
  recording.trace.end = options.program().duration;
  describe_sources(options, recording);

  engine::Library library(embedded_image(), host::all_natives());
  created = options.world().create({
      .is_simulated = !is_live_,
      .output = [&](int descriptor, std::string_view bytes) { session.print(descriptor, bytes); },
  });
  if (is_live_ && (options.world().is_virtual() || created.conductor)) {
    fail(kUsageError, "--live cannot go with --virtual, --seed or --schedule");
  }
  const auto stop = [&](std::string_view cause) { session.stop({"limit", {{"message", std::string(cause)}}}); };
  options.run(library, {.world = *created.world, .observer = &session.start()},
              {[&](int code) { session.exit(code); }, stop});
  exit_now(kFailure);
}

trace::TextStyle terminal_style() {
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no thread has started.
    return value != nullptr && *value != '\0' && std::string_view(value) != "0";
  };
  trace::TextStyle style{.has_colour = !is_set("NO_COLOR") && (is_set("FORCE_COLOR") || isatty(STDOUT_FILENO) == 1)};
  if (winsize size{}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    style.width = std::min<std::size_t>(size.ws_col, kWidestText);
  return style;
}

void write_report(int descriptor, std::string_view text, const std::string& name) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd room{descriptor, POLLOUT};
      poll(&room, 1, -1);
    } else if (errno == EPIPE) {
      return;
    } else if (errno != EINTR) {
      fail(kFailure, "cannot write " + name + ": " + std::generic_category().message(errno));
    }
  }
}

}  // namespace gyre::cli
