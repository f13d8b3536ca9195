#pragma once

#include <httplib.h>

#include "support/reports.hpp"

namespace zermelo::test {

// A server of this test's own, on a free port.
class Served {
public:
    explicit Served(const std::string& options = "")
        : process_(command_line("serve --port 0 --json " + options)),
          port_(nlohmann::json::parse(process_.read_line())["port"]) {}

    int port() const { return port_; }
    std::string url() const { return "http://127.0.0.1:" + std::to_string(port_) + "/"; }
    Process& process() { return process_; }

    std::unique_ptr<httplib::Client> client() const {
        auto client = std::make_unique<httplib::Client>("127.0.0.1", port_);
        client->set_read_timeout(300);
        return client;
    }

    // The last object of the answer.
    nlohmann::json ask(const std::string& route, const nlohmann::json& request) const {
        const httplib::Result result = client()->Post("/api/" + route, request.dump(), "application/json");
        return result ? objects_in(result->body).back() : nlohmann::json{{"error", to_string(result.error())}};
    }

private:
    Process process_;
    int port_;
};

}  // namespace zermelo::test
