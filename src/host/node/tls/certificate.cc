#include "host/node/tls/certificate.h"

#include <openssl/x509v3.h>

#include <algorithm>
#include <bit>

#include "host/node/tls/openssl.h"

namespace gyre::host::tls {
namespace {

template <typename Print>
engine::OwnedBytes printed_bytes(Print print) {
  const Bio bio(BIO_new(BIO_s_mem()));
  print(bio.get());
  return take_bytes(bio.get());
}

template <typename Print>
std::string printed(Print print) {
  const engine::OwnedBytes bytes = printed_bytes(print);
  return {bytes.data.get(), bytes.size};
}

std::string bytes_of(const ASN1_STRING* text) {
  return {std::bit_cast<const char*>(ASN1_STRING_get0_data(text)), static_cast<std::size_t>(ASN1_STRING_length(text))};
}

Fields fields_of(const X509_NAME* name) {
  Fields fields;
  for (int index = 0; index < X509_NAME_entry_count(name); ++index) {
    const X509_NAME_ENTRY* entry = X509_NAME_get_entry(name, index);
    fields.emplace_back(OBJ_nid2sn(OBJ_obj2nid(X509_NAME_ENTRY_get_object(entry))), printed([&](BIO* bio) {
                          ASN1_STRING_print_ex(bio, X509_NAME_ENTRY_get_data(entry), ASN1_STRFLGS_UTF8_CONVERT);
                        }));
  }
  return fields;
}

std::string address_of(const ASN1_OCTET_STRING* octets) {
  const std::string bytes = bytes_of(octets);
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
  return printed([&](BIO* bio) {
    if (bytes.size() == 4) BIO_printf(bio, "%d.%d.%d.%d", byte(0), byte(1), byte(2), byte(3));
    for (std::size_t at = 0; bytes.size() == 16 && at < 16; at += 2) {
      BIO_printf(bio, at == 0 ? "%X" : ":%X", (byte(at) * 256U) + byte(at + 1));
    }
  });
}

Fields alternative_names_of(const X509* certificate) {
  const Owned<GENERAL_NAMES, GENERAL_NAMES_free> names(
      static_cast<GENERAL_NAMES*>(X509_get_ext_d2i(certificate, NID_subject_alt_name, nullptr, nullptr)));
  Fields fields;
  for (int index = 0; index < sk_GENERAL_NAME_num(names.get()); ++index) {
    const GENERAL_NAME* name = sk_GENERAL_NAME_value(names.get(), index);
    if (name->type == GEN_DNS) fields.emplace_back("DNS", bytes_of(name->d.dNSName));
    if (name->type == GEN_IPADD) fields.emplace_back("IP Address", address_of(name->d.iPAddress));
    if (name->type == GEN_EMAIL) fields.emplace_back("email", bytes_of(name->d.rfc822Name));
    if (name->type == GEN_URI) fields.emplace_back("URI", bytes_of(name->d.uniformResourceIdentifier));
  }
  return fields;
}

constexpr std::array<std::pair<long, const char*>, 20> kVerificationCodes{{
    {X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT, "UNABLE_TO_GET_ISSUER_CERT"},
    {X509_V_ERR_UNABLE_TO_DECRYPT_CERT_SIGNATURE, "UNABLE_TO_DECRYPT_CERT_SIGNATURE"},
    {X509_V_ERR_UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY, "UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY"},
    {X509_V_ERR_CERT_SIGNATURE_FAILURE, "CERT_SIGNATURE_FAILURE"},
    {X509_V_ERR_CERT_NOT_YET_VALID, "CERT_NOT_YET_VALID"},
    {X509_V_ERR_CERT_HAS_EXPIRED, "CERT_HAS_EXPIRED"},
    {X509_V_ERR_ERROR_IN_CERT_NOT_BEFORE_FIELD, "ERROR_IN_CERT_NOT_BEFORE_FIELD"},
    {X509_V_ERR_ERROR_IN_CERT_NOT_AFTER_FIELD, "ERROR_IN_CERT_NOT_AFTER_FIELD"},
    {X509_V_ERR_OUT_OF_MEM, "OUT_OF_MEM"},
    {X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT, "DEPTH_ZERO_SELF_SIGNED_CERT"},
    {X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN, "SELF_SIGNED_CERT_IN_CHAIN"},
    {X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY, "UNABLE_TO_GET_ISSUER_CERT_LOCALLY"},
    {X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE, "UNABLE_TO_VERIFY_LEAF_SIGNATURE"},
    {X509_V_ERR_CERT_CHAIN_TOO_LONG, "CERT_CHAIN_TOO_LONG"},
    {X509_V_ERR_CERT_REVOKED, "CERT_REVOKED"},
    {X509_V_ERR_INVALID_CA, "INVALID_CA"},
    {X509_V_ERR_PATH_LENGTH_EXCEEDED, "PATH_LENGTH_EXCEEDED"},
    {X509_V_ERR_INVALID_PURPOSE, "INVALID_PURPOSE"},
    {X509_V_ERR_CERT_UNTRUSTED, "CERT_UNTRUSTED"},
    {X509_V_ERR_CERT_REJECTED, "CERT_REJECTED"},
}};

}  // namespace

CertificateFacts describe(X509* certificate) {
  const EVP_PKEY* key = X509_get0_pubkey(certificate);
  return {fields_of(X509_get_subject_name(certificate)),
          fields_of(X509_get_issuer_name(certificate)),
          alternative_names_of(certificate),
          X509_check_ca(certificate) == 1,
          key != nullptr ? EVP_PKEY_get_bits(key) : 0,
          printed([&](BIO* bio) { ASN1_TIME_print(bio, X509_get0_notBefore(certificate)); }),
          printed([&](BIO* bio) { ASN1_TIME_print(bio, X509_get0_notAfter(certificate)); }),
          printed([&](BIO* bio) { i2a_ASN1_INTEGER(bio, X509_get0_serialNumber(certificate)); }),
          printed_bytes([&](BIO* bio) { i2d_X509_PUBKEY_bio(bio, X509_get_X509_PUBKEY(certificate)); }),
          printed_bytes([&](BIO* bio) { i2d_X509_bio(bio, certificate); }),
          X509_check_issued(certificate, certificate) == X509_V_OK};
}

const char* verification_code(long result) {
  const auto* known = std::ranges::find(kVerificationCodes, result, &std::pair<long, const char*>::first);
  return known != kVerificationCodes.end() ? known->second : "UNSPECIFIED";
}

}  // namespace gyre::host::tls
