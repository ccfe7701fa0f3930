#pragma once

#include <openssl/ssl.h>

#include <memory>
#include <string>

#include "engine/convert.h"

namespace gyre::host::tls {

template <auto Free>
struct Deleter {
  void operator()(auto* object) const { Free(object); }
};

template <typename T, auto Free>
using Owned = std::unique_ptr<T, Deleter<Free>>;

using Bio = Owned<BIO, BIO_free>;

struct Context {
  Owned<SSL_CTX, SSL_CTX_free> settings;
};

// Throws OpenSSL's oldest error, with the code that Node gives it.
[[noreturn]] void throw_openssl_error();

inline void require(bool succeeded) {
  if (!succeeded) throw_openssl_error();
}

// All that waits in a memory BIO.
inline engine::OwnedBytes take_bytes(BIO* bio) {
  const std::size_t size = BIO_ctrl_pending(bio);
  engine::OwnedBytes bytes{std::make_unique_for_overwrite<char[]>(size), size};  // NOLINT(*-avoid-c-arrays)
  std::size_t count = 0;
  BIO_read_ex(bio, bytes.data.get(), size, &count);
  return bytes;
}

}  // namespace gyre::host::tls
