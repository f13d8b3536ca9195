#include "explorer/local_server.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::explorer {
namespace {

constexpr std::time_t patience_seconds = 5;

// The library reads headers without any limit.
class CappedStream final : public httplib::Stream {
public:
    explicit CappedStream(Stream& stream) : stream_(stream) {}

    ssize_t read(char* bytes, std::size_t size) override {
        if (left_ == 0 || std::chrono::steady_clock::now() > deadline_) return -1;
        const ssize_t count = stream_.read(bytes, std::min(size, left_));
        if (count > 0) left_ -= count;
        return count;
    }

    ssize_t write(const char* bytes, std::size_t size) override { return stream_.write(bytes, size); }
    bool is_readable() const override { return stream_.is_readable(); }
    bool is_writable() const override { return stream_.is_writable(); }
    void get_remote_ip_and_port(std::string& ip, int& port) const override { stream_.get_remote_ip_and_port(ip, port); }
    void get_local_ip_and_port(std::string& ip, int& port) const override { stream_.get_local_ip_and_port(ip, port); }
    socket_t socket() const override { return stream_.socket(); }

private:
    Stream& stream_;
    std::size_t left_ = 2 * LocalServer::most_body_bytes;
    std::chrono::steady_clock::time_point deadline_ =
        std::chrono::steady_clock::now() + std::chrono::seconds(patience_seconds);
};

// Another site can make its own name lead here, but cannot hide that name. Any port is allowed, for a tunnel's sake.
bool is_local(const std::string& host) {
    const std::vector<std::string_view> parts = detail::split(host, ":");
    const std::string name = detail::lower_case(parts.front());
    return (name == "127.0.0.1" || name == "localhost") &&
           (parts.size() == 1 || (parts.size() == 2 && detail::is_digits(parts[1])));
}

// Before the body is read.
httplib::Server::HandlerResponse screen(const httplib::Request& request, httplib::Response& response) {
    const std::string host = request.get_header_value("Host");
    if (!is_local(host)) {
        refuse(response, 403, "the Host must be 127.0.0.1 or localhost.");
    } else if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
        refuse(response, 403, "only the explorer's own page may ask.");
    } else if (request.has_header("Content-Encoding") || request.has_header("Transfer-Encoding")) {
        refuse(response, 415, "send the body as it is, with a Content-Length.");
    } else if (request.get_header_value<std::uint64_t>("Content-Length") > LocalServer::most_body_bytes) {
        refuse(response, 413,
               fmt::format("the request is over the limit of {} KiB.", LocalServer::most_body_bytes >> 10));
    } else {
        return httplib::Server::HandlerResponse::Unhandled;
    }
    return httplib::Server::HandlerResponse::Handled;
}

}  // namespace

LocalServer::LocalServer() {
    new_task_queue = [] { return new httplib::ThreadPool(threads); };
    set_payload_max_length(most_body_bytes);
    set_tcp_nodelay(true);
    set_pre_routing_handler(screen);
    // By default a second server would share the port.
    set_socket_options([](socket_t socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_default_headers({{"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
                         {"X-Content-Type-Options", "nosniff"},
                         {"Cache-Control", "no-store"}});
    set_exception_handler(
        [](const httplib::Request& /*request*/, httplib::Response& response, const std::exception_ptr& thrown) {
            try {
                std::rethrow_exception(thrown);
            } catch (const Error& error) {
                refuse(response, 400, error.what());
            } catch (const std::exception& error) {
                refuse(response, 500, error.what());
            }
        });
}

int LocalServer::bind(int port) {
    const std::string address = "127.0.0.1";
    const int bound = port == 0 ? bind_to_any_port(address) : (bind_to_port(address, port) ? port : -1);
    if (bound < 0) {
        throw Error(fmt::format("cannot listen on port {}: {}. Give another with --port, or 0 for any.", port,
                                std::generic_category().message(errno)));
    }
    // The library lets only five connections wait.
    ::listen(svr_sock_, SOMAXCONN);
    return bound;
}

// One request a connection, so that no idle one holds a thread.
bool LocalServer::process_and_close_socket(socket_t socket) {
    const bool is_served = httplib::detail::process_client_socket(
        socket, patience_seconds, 0, patience_seconds, 0, [&](httplib::Stream& stream) {
            CappedStream capped(stream);
            bool is_closed = false;
            // Compressing costs more than loopback can save, and would hold back an analysis until it ends.
            return process_request(capped, true, is_closed, [](httplib::Request& request) {
                request.headers.erase("Accept-Encoding");
                request.ranges.clear();
            });
        });
    // A refusal would be lost if the socket were closed with some of the request unread.
    ::shutdown(socket, SHUT_WR);
    std::array<char, 1 << 14> unread{};
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    pollfd input{socket, POLLIN, 0};
    while (std::chrono::steady_clock::now() < deadline && poll(&input, 1, 100) > 0 &&
           recv(socket, unread.data(), unread.size(), 0) > 0) {
    }
    httplib::detail::close_socket(socket);
    return is_served;
}

void refuse(httplib::Response& response, int status, std::string_view message) {
    response.status = status;
    response.set_content(cli::line_of({{"error", message}}), "application/json");
}

}  // namespace zermelo::explorer
