// Hashes, HMAC, key derivation and random bytes, on OpenSSL.

#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>

#include <bit>

#include "host/common/random.h"
#include "host/node/natives.h"
#include "host/node/pool_natives.h"

namespace gyre::host {
namespace {

using engine::bind;
using engine::Bytes;
using engine::HeldBytes;
using engine::OwnedBytes;

template <typename T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, decltype([](T* object) { Free(object); })>;

using Algorithm = Owned<EVP_MD, EVP_MD_free>;
// No value if OpenSSL failed.
using Output = std::optional<OwnedBytes>;

// OpenSSL takes a null key to mean "the same as before", even when its size is zero.
unsigned char* octets(Bytes bytes) {
  static unsigned char nothing = 0;
  return bytes.empty() ? &nothing : std::bit_cast<unsigned char*>(bytes.data());
}

template <typename Fill>
Output produce(std::size_t size, Fill fill) {
  OwnedBytes output{std::make_unique_for_overwrite<char[]>(size), size};  // NOLINT(*-avoid-c-arrays)
  if (size == 0 || fill(octets({output.data.get(), size})) > 0) return output;
  ERR_clear_error();
  return std::nullopt;
}

Algorithm fetch(const std::string& name) {
  // Old names, such as RSA-SHA256, are known only to the old table.
  const EVP_MD* aliased = EVP_get_digestbyname(name.c_str());
  Algorithm algorithm(EVP_MD_fetch(nullptr, aliased != nullptr ? EVP_MD_get0_name(aliased) : name.c_str(), nullptr));
  if (!algorithm) ERR_clear_error();
  return algorithm;
}

std::optional<std::tuple<const char*, int, bool>> describe_digest(const std::string& name) {
  const Algorithm algorithm = fetch(name);
  if (!algorithm) return std::nullopt;
  return std::tuple(EVP_MD_get0_name(algorithm.get()), EVP_MD_get_size(algorithm.get()),
                    (EVP_MD_get_flags(algorithm.get()) & EVP_MD_FLAG_XOF) != 0);
}

struct Hash {
  Owned<EVP_MD_CTX, EVP_MD_CTX_free> context{EVP_MD_CTX_new()};
};

std::unique_ptr<Hash> start_hash(const std::string& name) {
  auto hash = std::make_unique<Hash>();
  EVP_DigestInit_ex2(hash->context.get(), fetch(name).get(), nullptr);
  return hash;
}

std::unique_ptr<Hash> copy_hash(Hash* original) {
  auto hash = std::make_unique<Hash>();
  EVP_MD_CTX_copy_ex(hash->context.get(), original->context.get());
  return hash;
}

bool update_hash(Hash* hash, Bytes bytes) {
  return EVP_DigestUpdate(hash->context.get(), bytes.data(), bytes.size()) == 1;
}

Output finish_hash(Hash* hash, std::size_t size) {
  EVP_MD_CTX* context = hash->context.get();
  return produce(size, [&](unsigned char* into) {
    const EVP_MD* algorithm = EVP_MD_CTX_get0_md(context);
    if ((EVP_MD_get_flags(algorithm) & EVP_MD_FLAG_XOF) != 0) return EVP_DigestFinalXOF(context, into, size);
    return std::cmp_equal(size, EVP_MD_get_size(algorithm)) ? EVP_DigestFinal_ex(context, into, nullptr) : 0;
  });
}

Output hash(const std::string& name, const HeldBytes& data, std::size_t size) {
  const auto state = start_hash(name);
  return update_hash(state.get(), data.bytes) ? finish_hash(state.get(), size) : std::nullopt;
}

struct Hmac {
  Owned<EVP_MAC_CTX, EVP_MAC_CTX_free> context;
};

std::unique_ptr<Hmac> start_hmac(std::string digest, Bytes key) {
  const Owned<EVP_MAC, EVP_MAC_free> algorithm(EVP_MAC_fetch(nullptr, "HMAC", nullptr));
  auto hmac = std::make_unique<Hmac>();
  hmac->context.reset(EVP_MAC_CTX_new(algorithm.get()));
  const std::array settings{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest.data(), 0),
                            OSSL_PARAM_construct_end()};
  EVP_MAC_init(hmac->context.get(), octets(key), key.size(), settings.data());
  return hmac;
}

bool update_hmac(Hmac* hmac, Bytes bytes) {
  return EVP_MAC_update(hmac->context.get(), octets(bytes), bytes.size()) == 1;
}

Output finish_hmac(Hmac* hmac) {
  const std::size_t size = EVP_MAC_CTX_get_mac_size(hmac->context.get());
  return produce(size, [&](unsigned char* into) { return EVP_MAC_final(hmac->context.get(), into, nullptr, size); });
}

Output hmac(const std::string& digest, const HeldBytes& key, const HeldBytes& data) {
  const auto state = start_hmac(digest, key.bytes);
  return update_hmac(state.get(), data.bytes) ? finish_hmac(state.get()) : std::nullopt;
}

// Runs one of OpenSSL's key derivation functions. Each parameter is a number or bytes, under OpenSSL's own name.
Output derive(const std::string& function, const std::vector<std::string>& number_names,
              std::vector<std::uint64_t> numbers, const std::vector<std::string>& byte_names,
              std::vector<std::string> bytes, std::size_t size) {
  std::vector<OSSL_PARAM> settings;
  settings.reserve(number_names.size() + byte_names.size() + 1);
  for (std::size_t index = 0; index < number_names.size(); ++index) {
    settings.push_back(OSSL_PARAM_construct_uint64(number_names[index].c_str(), &numbers.at(index)));
  }
  for (std::size_t index = 0; index < byte_names.size(); ++index) {
    const char* name = byte_names[index].c_str();
    std::string& value = bytes.at(index);
    settings.push_back(byte_names[index] == OSSL_KDF_PARAM_DIGEST
                           ? OSSL_PARAM_construct_utf8_string(name, value.data(), 0)
                           : OSSL_PARAM_construct_octet_string(name, value.data(), value.size()));
  }
  settings.push_back(OSSL_PARAM_construct_end());
  const Owned<EVP_KDF, EVP_KDF_free> algorithm(EVP_KDF_fetch(nullptr, function.c_str(), nullptr));
  const Owned<EVP_KDF_CTX, EVP_KDF_CTX_free> context(EVP_KDF_CTX_new(algorithm.get()));
  return produce(size, [&](unsigned char* into) { return EVP_KDF_derive(context.get(), into, size, settings.data()); });
}

// OpenSSL's complaint, if it has one.
std::optional<std::string> check_scrypt(std::uint64_t cost, std::uint64_t block_size, std::uint64_t lanes,
                                        std::uint64_t memory) {
  if (EVP_PBE_scrypt(nullptr, 0, nullptr, 0, cost, block_size, lanes, memory, nullptr, 0) == 1) return std::nullopt;
  std::array<char, 256> text{};
  if (const auto error = ERR_peek_last_error(); error != 0) ERR_error_string_n(error, text.data(), text.size());
  ERR_clear_error();
  return text.data();
}

bool equal_in_constant_time(Bytes left, Bytes right) {
  return left.size() == right.size() && CRYPTO_memcmp(left.data(), right.data(), left.size()) == 0;
}

constexpr std::array kFunctions{
    bind<&describe_digest>("describeDigest"),
    bind<&start_hash>("startHash"),
    bind<&copy_hash>("copyHash"),
    bind<&update_hash>("updateHash"),
    bind<&finish_hash>("finishHash"),
    bind<&start_hmac>("startHmac"),
    bind<&update_hmac>("updateHmac"),
    bind<&finish_hmac>("finishHmac"),
    bind<&check_scrypt>("checkScrypt"),
    bind<&equal_in_constant_time>("equalInConstantTime"),
    bind<&hash>("hash"),
    bind_in_pool<&hash>("hashInPool"),
    bind_in_pool<&hmac>("hmacInPool"),
    bind<&derive>("derive"),
    bind_in_pool<&derive>("deriveInPool"),
    bind<&fill_randomly>("fillRandomly"),
    bind_in_pool<&fill_randomly>("fillRandomlyInPool"),
};

}  // namespace

engine::NativeModule digest_natives() { return {"host/node/crypto/digests", kFunctions}; }

}  // namespace gyre::host
