#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "zermelo/error.hpp"

namespace zermelo::explorer {

// An Error with its HTTP status.
class Refusal : public Error {
public:
    Refusal(unsigned code, const std::string& message) : Error(message), status(code) {}

    unsigned status;
};

struct HttpRequest {
    std::string method;  // GET also for HEAD, whose response loses its body
    std::string path;    // without any query
    std::string body;
};

// One request and its response. The connection closes after it, so that no idle one holds a thread.
class Exchange {
public:
    virtual ~Exchange() = default;

    // Throws Refusal if the request is malformed, too large or too slow, or comes from another site's page.
    virtual HttpRequest read() = 0;

    virtual void respond(unsigned status, std::string_view type, std::string_view body) = 0;

    // Sends one more piece of a response whose length is not known. False if the client has gone.
    virtual bool stream(std::string_view type, std::string_view piece) = 0;
};

// An HTTP server for this machine's own browser. It listens on loopback alone.
class LocalServer {
public:
    static constexpr int most_connections = 64;

    // Takes any port that is free for 0. Throws Error.
    explicit LocalServer(int port);
    ~LocalServer();
    LocalServer(const LocalServer&) = delete;
    LocalServer& operator=(const LocalServer&) = delete;

    int port() const;

    // Calls `answer` for each connection, on a thread of its own. Returns once a stop is requested and all have ended.
    void run(const std::function<void(Exchange&)>& answer, const std::stop_token& stop);

private:
    struct Listener;

    std::unique_ptr<Listener> listener_;
};

}  // namespace zermelo::explorer
