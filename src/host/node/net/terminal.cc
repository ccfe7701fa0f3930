// The kinds of the descriptors that the process was given, and a terminal's modes.

#include <termios.h>
#include <uv.h>

#include <csignal>
#include <cstdlib>

#include "host/node/net/natives.h"

namespace gyre::host {
namespace {

using engine::bind;

// The values of uv_tty_mode_t.
enum class Mode : std::uint8_t { Normal, Raw, Binary };

// The terminal whose mode the program changed first, as it was. The shell must get it back that way.
struct {
  int descriptor = -1;
  termios settings{};
} original;

void restore_terminal() { tcsetattr(original.descriptor, TCSANOW, &original.settings); }

void restore_terminal_at_exit() {
  std::at_quick_exit(restore_terminal);
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_flags = SA_RESETHAND;
    action.sa_handler = [](int caught) {
      restore_terminal();
      raise(caught);
    };
    sigaction(signal, &action, nullptr);
  }
}

// Source: libuv src/unix/tty.c, uv_tty_set_mode.
int set_mode(int descriptor, Mode mode) {
  if (original.descriptor < 0) {
    if (mode == Mode::Normal) return 0;
    if (tcgetattr(descriptor, &original.settings) != 0) return -errno;
    original.descriptor = descriptor;
    restore_terminal_at_exit();
  }
  termios settings = original.settings;
  if (mode != Mode::Normal) cfmakeraw(&settings);
  if (mode == Mode::Raw) settings.c_oflag = original.settings.c_oflag | static_cast<tcflag_t>(ONLCR);
  return tcsetattr(descriptor, TCSADRAIN, &settings) == 0 ? 0 : -errno;
}

// An index into `handleTypes` in lib/internal/util.js.
std::ptrdiff_t kind_of(int descriptor) {
  constexpr std::array kKinds{UV_TCP, UV_TTY, UV_UDP, UV_FILE, UV_NAMED_PIPE};
  return std::ranges::find(kKinds, uv_guess_handle(descriptor)) - kKinds.begin();
}

constexpr std::array kFunctions{bind<&set_mode>("setMode"), bind<&kind_of>("kindOf")};

}  // namespace

engine::NativeModule terminal_natives() { return {"host/node/net/terminal", kFunctions}; }

}  // namespace gyre::host
