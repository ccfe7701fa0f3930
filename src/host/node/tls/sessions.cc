// One TLS connection, between two buffers in memory. The glue carries its bytes to and from a stream.

#include <openssl/err.h>

#include <bit>

#include "host/node/net/natives.h"
#include "host/node/tls/certificate.h"
#include "host/node/tls/openssl.h"

namespace gyre::host::tls {
namespace {

using engine::bind;
using engine::Bytes;

constexpr int kEnded = -1;

struct Session {
  Owned<SSL, SSL_free> ssl;
  // For a server: the protocols that it speaks, each after its length.
  std::string protocols;
};

const unsigned char* as_unsigned(const std::string& bytes) { return std::bit_cast<const unsigned char*>(bytes.data()); }

int choose_protocol(SSL* ssl, const unsigned char** chosen, unsigned char* chosen_size, const unsigned char* offered,
                    unsigned offered_size, void* /*data*/) {
  const std::string& spoken = static_cast<Session*>(SSL_get_app_data(ssl))->protocols;
  if (spoken.empty()) return SSL_TLSEXT_ERR_NOACK;
  const int status = SSL_select_next_proto(std::bit_cast<unsigned char**>(chosen), chosen_size, as_unsigned(spoken),
                                           spoken.size(), offered, offered_size);
  return status == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

std::unique_ptr<Session> create(Context* context, bool is_server) {
  SSL_CTX_set_alpn_select_cb(context->settings.get(), choose_protocol, nullptr);
  auto session = std::make_unique<Session>(Owned<SSL, SSL_free>(SSL_new(context->settings.get())));
  SSL* ssl = session->ssl.get();
  require(ssl != nullptr);
  SSL_set_app_data(ssl, session.get());
  SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  is_server ? SSL_set_accept_state(ssl) : SSL_set_connect_state(ssl);
  return session;
}

void destroy(Session* session) { session->ssl.reset(); }

// A bad certificate does not end the handshake. The library asks for the result, and decides.
void ask_for_certificate(Session* session, bool insists) {
  SSL_set_verify(session->ssl.get(), insists ? SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT : SSL_VERIFY_PEER,
                 [](int /*is_valid*/, X509_STORE_CTX* /*store*/) { return 1; });
}

void set_server_name(Session* session, std::string name) { SSL_set_tlsext_host_name(session->ssl.get(), name.data()); }

void set_protocols(Session* session, std::string protocols) {
  session->protocols = std::move(protocols);
  if (SSL_is_server(session->ssl.get()) != 0) return;
  SSL_set_alpn_protos(session->ssl.get(), as_unsigned(session->protocols), session->protocols.size());
}

// Zero while more bytes are needed.
int outcome_of(Session* session, int result) {
  if (result > 0) return result;
  const int error = SSL_get_error(session->ssl.get(), result);
  require(error == SSL_ERROR_WANT_READ || error == SSL_ERROR_ZERO_RETURN);
  return error == SSL_ERROR_ZERO_RETURN ? kEnded : 0;
}

int shake_hands(Session* session) {
  ERR_clear_error();
  return outcome_of(session, SSL_do_handshake(session->ssl.get()));
}

int read(Session* session, Bytes into) {
  ERR_clear_error();
  return outcome_of(session, SSL_read(session->ssl.get(), into.data(), static_cast<int>(into.size())));
}

void write(Session* session, Bytes bytes) {
  ERR_clear_error();
  std::size_t count = 0;
  require(bytes.empty() || SSL_write_ex(session->ssl.get(), bytes.data(), bytes.size(), &count) == 1);
}

void shut_down(Session* session) {
  SSL_shutdown(session->ssl.get());
  ERR_clear_error();
}

void give_input(Session* session, Bytes bytes, std::size_t size) {
  std::size_t count = 0;
  BIO_write_ex(SSL_get_rbio(session->ssl.get()), bytes.data(), std::min(size, bytes.size()), &count);
}

std::optional<engine::OwnedBytes> take_output(Session* session) {
  BIO* output = SSL_get_wbio(session->ssl.get());
  return BIO_ctrl_pending(output) > 0 ? std::optional(take_bytes(output)) : std::nullopt;
}

std::optional<std::tuple<const char*, const char*>> verification_failure(Session* session) {
  const SSL* ssl = session->ssl.get();
  const long result =
      SSL_get0_peer_certificate(ssl) != nullptr ? SSL_get_verify_result(ssl) : X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT;
  if (result == X509_V_OK) return std::nullopt;
  return std::tuple(verification_code(result), X509_verify_cert_error_string(result));
}

std::vector<CertificateFacts> certificates(Session* session, bool of_peer) {
  const SSL* ssl = session->ssl.get();
  std::vector<CertificateFacts> chain;
  X509* first = of_peer ? SSL_get0_peer_certificate(ssl) : SSL_get_certificate(ssl);
  if (first == nullptr) return chain;
  chain.push_back(describe(first));
  const STACK_OF(X509)* verified = of_peer ? SSL_get0_verified_chain(ssl) : nullptr;
  for (int index = 1; index < sk_X509_num(verified); ++index) chain.push_back(describe(sk_X509_value(verified, index)));
  return chain;
}

std::string_view text_or_empty(const char* text) { return text != nullptr ? text : ""; }

auto agreements(Session* session) {
  SSL* ssl = session->ssl.get();
  const unsigned char* protocol = nullptr;
  unsigned protocol_size = 0;
  SSL_get0_alpn_selected(ssl, &protocol, &protocol_size);
  const SSL_CIPHER* cipher = SSL_get_current_cipher(ssl);
  EVP_PKEY* key = nullptr;
  SSL_get_peer_tmp_key(ssl, static_cast<void*>(&key));
  const Owned<EVP_PKEY, EVP_PKEY_free> held(key);
  return std::tuple(SSL_get_version(ssl), std::string(protocol, protocol + protocol_size),
                    text_or_empty(SSL_get_servername(ssl, TLSEXT_NAMETYPE_host_name)), SSL_CIPHER_get_name(cipher),
                    SSL_CIPHER_standard_name(cipher), SSL_CIPHER_get_version(cipher),
                    key != nullptr && EVP_PKEY_get_id(key) == EVP_PKEY_DH ? EVP_PKEY_get_bits(key) : 0);
}

constexpr std::array kFunctions{
    bind<&create>("create"),
    bind<&destroy>("destroy"),
    bind<&ask_for_certificate>("askForCertificate"),
    bind<&set_server_name>("setServerName"),
    bind<&set_protocols>("setProtocols"),
    bind<&shake_hands>("shakeHands"),
    bind<&read>("read"),
    bind<&write>("write"),
    bind<&shut_down>("shutDown"),
    bind<&give_input>("giveInput"),
    bind<&take_output>("takeOutput"),
    bind<&verification_failure>("verificationFailure"),
    bind<&certificates>("certificates"),
    bind<&agreements>("agreements"),
};

}  // namespace
}  // namespace gyre::host::tls

gyre::engine::NativeModule gyre::host::tls_session_natives() { return {"host/node/tls/sessions", tls::kFunctions}; }
