#include "benchmark/http_client.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace zermelo::http {

Response send(int port, const Request& request, const std::function<bool()>& goes_on) {
    namespace asio = boost::asio;
    namespace beast = boost::beast::http;
    asio::io_context context;
    asio::ip::tcp::socket socket(context);
    socket.connect({asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)});
    socket.set_option(asio::ip::tcp::no_delay(true));

    constexpr unsigned version = 11;
    beast::request<beast::string_body> message(beast::string_to_verb(request.method), request.path, version,
                                               request.body);
    message.set(beast::field::host, "127.0.0.1:" + std::to_string(port));
    for (const auto& [name, value] : request.headers) message.set(name, value);
    message.prepare_payload();
    beast::write(socket, message);

    boost::beast::flat_buffer buffer;
    beast::response_parser<beast::string_body> parser;
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());
    beast::read_header(socket, buffer, parser);
    while (!parser.is_done()) {
        beast::read_some(socket, buffer, parser);
        if (goes_on && !goes_on()) break;
    }
    Response response{parser.get().result_int(), parser.get().body(), {}};
    for (const auto& field : parser.get())
        response.headers[boost::to_lower_copy(std::string(field.name_string()))] = std::string(field.value());
    return response;
}

}  // namespace zermelo::http
