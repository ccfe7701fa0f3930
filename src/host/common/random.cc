#include "host/common/random.h"

#include <openssl/rand.h>

#include <bit>

#include "host/common/natives.h"
#include "world/entropy.h"

namespace gyre::host {

bool fill_randomly(const engine::HeldBytes& into) {
  return world::fill_from_seed(into.bytes) ||
         RAND_bytes_ex(nullptr, std::bit_cast<unsigned char*>(into.bytes.data()), into.bytes.size(), 0) == 1;
}

engine::NativeModule random_natives() {
  static constexpr std::array kFunctions{engine::bind<&fill_randomly>("fillRandomly")};
  return {"host/common/random", kFunctions};
}

}  // namespace gyre::host
