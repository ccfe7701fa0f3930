// The keys, authorities and settings that TLS connections share.

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>

#include <algorithm>
#include <cctype>

#include "host/node/net/natives.h"
#include "host/node/tls/openssl.h"

namespace gyre::host::tls {

void throw_openssl_error() {
  const unsigned long error = ERR_get_error();
  ERR_clear_error();
  std::array<char, 256> message{};
  ERR_error_string_n(error, message.data(), message.size());
  const char* reason = ERR_reason_error_string(error);
  std::string code = ERR_GET_LIB(error) == ERR_LIB_SSL ? "ERR_SSL_" : "ERR_OSSL_";
  if (ERR_GET_LIB(error) == ERR_LIB_PEM) code += "PEM_";
  if (ERR_GET_LIB(error) == ERR_LIB_X509) code += "X509_";
  code += reason != nullptr ? reason : "unknown";
  std::ranges::transform(code, code.begin(),
                         [](unsigned char letter) { return letter == ' ' ? '_' : std::toupper(letter); });
  throw engine::ScriptError{.message = message.data(), .code = code};
}

namespace {

using engine::bind;
using Certificate = Owned<X509, X509_free>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;

Bio reader_of(const std::string& bytes) { return Bio(BIO_new_mem_buf(bytes.data(), static_cast<int>(bytes.size()))); }

// Without a passphrase of some kind, OpenSSL would ask for one on the terminal.
std::vector<Certificate> read_certificates(const std::string& pem) {
  const Bio reader = reader_of(pem);
  std::string no_passphrase;
  std::vector<Certificate> certificates;
  while (X509* next = PEM_read_bio_X509_AUX(reader.get(), nullptr, nullptr, no_passphrase.data())) {
    certificates.emplace_back(next);
  }
  return certificates;
}

std::unique_ptr<Context> create() {
  auto context = std::make_unique<Context>(Owned<SSL_CTX, SSL_CTX_free>(SSL_CTX_new(TLS_method())));
  SSL_CTX* settings = context->settings.get();
  require(settings != nullptr);
  // Every connection makes a full handshake, once.
  SSL_CTX_set_options(settings, SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_num_tickets(settings, 0);
  SSL_CTX_set_session_cache_mode(settings, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_mode(settings, SSL_MODE_RELEASE_BUFFERS);
  return context;
}

void set_versions(Context* context, int oldest, int newest) {
  require(SSL_CTX_set_min_proto_version(context->settings.get(), oldest) == 1);
  require(SSL_CTX_set_max_proto_version(context->settings.get(), newest) == 1);
}

void set_options(Context* context, std::uint64_t options) { SSL_CTX_set_options(context->settings.get(), options); }

// An empty list is how the library asks for TLS 1.3 alone.
void set_ciphers(Context* context, const std::string& list) {
  require(SSL_CTX_set_cipher_list(context->settings.get(), list.c_str()) == 1 || list.empty());
  ERR_clear_error();
}

void set_cipher_suites(Context* context, const std::string& list) {
  require(SSL_CTX_set_ciphersuites(context->settings.get(), list.c_str()) == 1);
}

void set_groups(Context* context, std::string list) {
  require(SSL_CTX_set1_groups_list(context->settings.get(), list.data()) == 1);
}

void set_signature_algorithms(Context* context, std::string list) {
  require(SSL_CTX_set1_sigalgs_list(context->settings.get(), list.data()) == 1);
}

void allow_partial_chains(Context* context) {
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context->settings.get()), X509_V_FLAG_PARTIAL_CHAIN);
}

// As in Node, what is not a certificate is passed over.
void add_authorities(Context* context, const std::string& pem) {
  for (const Certificate& certificate : read_certificates(pem)) {
    X509_STORE_add_cert(SSL_CTX_get_cert_store(context->settings.get()), certificate.get());
  }
  ERR_clear_error();
}

void share_authorities(Context* context, Context* source) {
  SSL_CTX_set1_cert_store(context->settings.get(), SSL_CTX_get_cert_store(source->settings.get()));
}

void set_certificate_chain(Context* context, const std::string& pem) {
  const std::vector<Certificate> chain = read_certificates(pem);
  require(!chain.empty());
  ERR_clear_error();
  require(SSL_CTX_use_certificate(context->settings.get(), chain.front().get()) == 1);
  for (const Certificate& issuer : std::span(chain).subspan(1)) {
    require(SSL_CTX_add1_chain_cert(context->settings.get(), issuer.get()) == 1);
  }
}

void set_key(Context* context, const std::string& pem, std::string passphrase) {
  const Key key(PEM_read_bio_PrivateKey(reader_of(pem).get(), nullptr, nullptr, passphrase.data()));
  require(key != nullptr && SSL_CTX_use_PrivateKey(context->settings.get(), key.get()) == 1);
}

void load_pkcs12(Context* context, const std::string& bytes, const std::string& passphrase) {
  const Owned<PKCS12, PKCS12_free> archive(d2i_PKCS12_bio(reader_of(bytes).get(), nullptr));
  EVP_PKEY* key = nullptr;
  X509* certificate = nullptr;
  STACK_OF(X509)* chain = nullptr;
  require(archive != nullptr && PKCS12_parse(archive.get(), passphrase.c_str(), &key, &certificate, &chain) == 1);
  const std::tuple held{Key(key), Certificate(certificate), Owned<STACK_OF(X509), OSSL_STACK_OF_X509_free>(chain)};
  require(certificate != nullptr && SSL_CTX_use_cert_and_key(context->settings.get(), certificate, key, chain, 1) == 1);
}

std::vector<std::string> cipher_names() {
  const std::unique_ptr<Context> context = create();
  const STACK_OF(SSL_CIPHER)* ciphers = SSL_CTX_get_ciphers(context->settings.get());
  std::vector<std::string> names(sk_SSL_CIPHER_num(ciphers));
  for (int index = 0; std::string& name : names) name = SSL_CIPHER_get_name(sk_SSL_CIPHER_value(ciphers, index++));
  return names;
}

constexpr std::array kFunctions{
    bind<&create>("create"),
    bind<&set_versions>("setVersions"),
    bind<&set_options>("setOptions"),
    bind<&set_ciphers>("setCiphers"),
    bind<&set_cipher_suites>("setCipherSuites"),
    bind<&set_groups>("setGroups"),
    bind<&set_signature_algorithms>("setSignatureAlgorithms"),
    bind<&allow_partial_chains>("allowPartialChains"),
    bind<&add_authorities>("addAuthorities"),
    bind<&share_authorities>("shareAuthorities"),
    bind<&set_certificate_chain>("setCertificateChain"),
    bind<&set_key>("setKey"),
    bind<&load_pkcs12>("loadPkcs12"),
    bind<&cipher_names>("cipherNames"),
};

}  // namespace
}  // namespace gyre::host::tls

gyre::engine::NativeModule gyre::host::tls_context_natives() { return {"host/node/tls/contexts", tls::kFunctions}; }
