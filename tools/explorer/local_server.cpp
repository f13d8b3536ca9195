#include "local_server.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <chrono>
#include <future>
#include <list>
#include <thread>

#include "zermelo/detail/text.hpp"

namespace zermelo::explorer {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using namespace std::chrono_literals;

// Of a request's header, and of its body.
constexpr std::uint32_t most_request_bytes = 64 << 10;
// For a request to arrive, and for each write.
constexpr auto patience = 5s;

// Another site can make its own name lead here, but cannot hide that name. Any port is allowed, for a tunnel's sake.
bool is_local(const std::string& host) {
    const std::vector<std::string_view> parts = detail::split(host, ":");
    const std::string name = detail::lower_case(parts.front());
    return (name == "127.0.0.1" || name == "localhost") &&
           (parts.size() == 1 || (parts.size() == 2 && detail::is_digits(parts[1])));
}

// Before the body is read.
void screen(const http::fields& fields) {
    const std::string host(fields[http::field::host]);
    if (!is_local(host)) throw Refusal(403, "the Host must be 127.0.0.1 or localhost.");
    if (fields.count(http::field::origin) != 0 && std::string(fields[http::field::origin]) != "http://" + host)
        throw Refusal(403, "only the explorer's own page may ask.");
    if (fields.count(http::field::content_encoding) != 0 || fields.count(http::field::transfer_encoding) != 0)
        throw Refusal(415, "send the body as it is, with a Content-Length.");
}

class Connection final : public Exchange {
public:
    explicit Connection(tcp::socket socket) : stream_(std::move(socket)) {
        boost::system::error_code ignored;
        stream_.socket().set_option(tcp::no_delay(true), ignored);
        parser_.header_limit(most_request_bytes);
        parser_.body_limit(most_request_bytes);
    }

    HttpRequest read() override {
        stream_.expires_after(patience);
        while (!parser_.is_header_done()) parse_more();
        screen(parser_.get());
        if (parser_.get().count(http::field::expect) != 0) write("HTTP/1.1 100 Continue\r\n\r\n");
        while (!parser_.is_done()) parse_more();
        const std::string target(parser_.get().target());
        return {is_head() ? "GET" : std::string(parser_.get().method_string()), target.substr(0, target.find('?')),
                parser_.get().body()};
    }

    void respond(unsigned status, std::string_view type, std::string_view body) override {
        write(fmt::format("{}Content-Length: {}\r\n\r\n{}", header(status, type), body.size(), is_head() ? "" : body));
    }

    // The end of the connection is the end of the body.
    bool stream(std::string_view type, std::string_view piece) override {
        return std::exchange(is_streaming_, true) ? write(piece)
                                                  : write(fmt::format("{}\r\n{}", header(200, type), piece));
    }

    // A refusal would be lost if the socket were closed with some of the request unread.
    void finish() {
        boost::system::error_code ignored;
        stream_.socket().shutdown(tcp::socket::shutdown_send, ignored);
        stream_.expires_after(1s);
        stream_.clear();
        stream_.ignore(std::numeric_limits<std::streamsize>::max());
    }

private:
    static std::string header(unsigned status, std::string_view type) {
        return fmt::format(
            "HTTP/1.1 {} {}\r\n"
            "Content-Type: {}\r\n"
            "Content-Security-Policy: default-src 'self'; img-src data:; frame-ancestors 'none'\r\n"
            "X-Content-Type-Options: nosniff\r\n"
            "Cache-Control: no-store\r\n"
            "Connection: close\r\n",
            status, std::string(http::obsolete_reason(http::int_to_status(status))), type);
    }

    bool is_head() const { return parser_.get().method() == http::verb::head; }

    void parse_more() {
        boost::system::error_code fault = http::error::need_more;
        if (!unparsed_.empty()) unparsed_.erase(0, parser_.put(asio::buffer(unparsed_), fault));
        if (fault == http::error::need_more) {
            if (stream_.peek() == EOF) throw Refusal(408, "the request did not arrive whole.");
            std::array<char, 4096> bytes{};
            unparsed_.append(bytes.data(), stream_.readsome(bytes.data(), bytes.size()));
        } else if (fault == http::error::body_limit) {
            throw Refusal(413, fmt::format("the request is over the limit of {} KiB.", most_request_bytes >> 10));
        } else if (fault) {
            throw Refusal(400, fmt::format("the request is malformed: {}.", fault.message()));
        }
    }

    bool write(std::string_view bytes) {
        stream_.expires_after(patience);
        stream_.clear();
        return static_cast<bool>(stream_ << bytes << std::flush);
    }

    tcp::iostream stream_;
    http::request_parser<http::string_body> parser_;
    std::string unparsed_;
    bool is_streaming_ = false;
};

}  // namespace

struct LocalServer::Listener {
    explicit Listener(int port)
        : acceptor(context, {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)}) {
        acceptor.non_blocking(true);
    }

    asio::io_context context;
    tcp::acceptor acceptor;
};

LocalServer::LocalServer(int port) try : listener_(std::make_unique<Listener>(port)) {
} catch (const boost::system::system_error& error) {
    throw Error(fmt::format("cannot listen on port {}: {}. Give another with --port, or 0 for any.", port,
                            error.code().message()));
}

LocalServer::~LocalServer() = default;

int LocalServer::port() const { return listener_->acceptor.local_endpoint().port(); }

void LocalServer::run(const std::function<void(Exchange&)>& answer, const std::stop_token& stop) {
    const auto serve = [&answer](tcp::socket socket) {
        Connection connection(std::move(socket));
        answer(connection);
        connection.finish();
    };
    struct Running {
        int socket;
        std::future<void> thread;
    };
    std::list<Running> running;
    while (!stop.stop_requested()) {
        running.remove_if([](const Running& one) { return one.thread.wait_for(0s) == std::future_status::ready; });
        // While all threads are busy, new connections wait in the socket's queue.
        pollfd waiting{listener_->acceptor.native_handle(), POLLIN, 0};
        if (poll(&waiting, running.size() < most_connections ? 1 : 0, 50) <= 0) continue;
        try {
            tcp::socket socket = listener_->acceptor.accept();
            running.push_back({socket.native_handle(), std::async(std::launch::async, serve, std::move(socket))});
        } catch (const std::exception&) {
            // The client has left, or the system has no descriptor or thread to give until others end.
            std::this_thread::sleep_for(50ms);
        }
    }
    // A browser opens connections before it has anything to ask. Their threads need not wait for it.
    for (const Running& one : running) shutdown(one.socket, SHUT_RD);
}

}  // namespace zermelo::explorer
