#pragma once

#include <memory>

#include "world/http/http_client.h"

namespace gyre::world {

// HTTP and HTTPS through libcurl. The library is loaded, and its thread started, by the first request.
std::unique_ptr<HttpClient> make_curl_client();

}  // namespace gyre::world
