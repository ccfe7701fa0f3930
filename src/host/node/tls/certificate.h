#pragma once

#include <openssl/x509.h>

#include <string>
#include <tuple>
#include <vector>

#include "engine/convert.h"

namespace gyre::host::tls {

using Fields = std::vector<std::tuple<std::string, std::string>>;

// sessions.native.d.ts names the parts.
using CertificateFacts = std::tuple<Fields, Fields, Fields, bool, int, std::string, std::string, std::string,
                                    engine::OwnedBytes, engine::OwnedBytes, bool>;

CertificateFacts describe(X509* certificate);

// Node's code for one of OpenSSL's X509_V_ERR values.
const char* verification_code(long result);

}  // namespace gyre::host::tls
