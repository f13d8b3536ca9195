#pragma once

#include <httplib.h>

#include <string_view>

namespace zermelo::explorer {

// An HTTP server for this machine's own browser. It listens on loopback alone, answers no other site's page, and
// limits how large a request is and how long it takes to arrive.
class LocalServer final : public httplib::Server {
public:
    static constexpr std::size_t most_body_bytes = std::size_t{64} << 10;
    static constexpr int threads = 64;

    LocalServer();

    // Returns the port: any that is free, for 0. Throws Error.
    int bind(int port);

private:
    bool process_and_close_socket(socket_t socket) override;
};

// Answers with {"error": message}.
void refuse(httplib::Response& response, int status, std::string_view message);

}  // namespace zermelo::explorer
