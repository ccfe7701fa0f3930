// Closes the files that a worker leaves open.

#include <set>

#include "host/node/natives.h"
#include "world/files.h"

namespace gyre::host {
namespace {

class OpenDescriptors {
 public:
  explicit OpenDescriptors(world::Files& files) : files_(files) {}
  OpenDescriptors(const OpenDescriptors&) = delete;
  OpenDescriptors& operator=(const OpenDescriptors&) = delete;
  ~OpenDescriptors() {
    for (const int descriptor : open_) files_.close(descriptor);
  }

  static void note(OpenDescriptors* self, int descriptor, bool is_open) {
    is_open ? void(self->open_.insert(descriptor)) : void(self->open_.erase(descriptor));
  }

 private:
  world::Files& files_;
  std::set<int> open_;
};

std::unique_ptr<OpenDescriptors> create(world::Files& files) { return std::make_unique<OpenDescriptors>(files); }

constexpr std::array kFunctions{engine::bind<&create>("createList"), engine::bind<&OpenDescriptors::note>("note")};

}  // namespace

engine::NativeModule descriptor_natives() { return {"host/node/fs/descriptors", kFunctions}; }

}  // namespace gyre::host
