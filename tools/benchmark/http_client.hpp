#pragma once

#include <functional>
#include <map>
#include <string>

// A client for servers that the benchmark and the tests have started on this machine.
namespace zermelo::http {

// By name, in lower case.
using Headers = std::map<std::string, std::string>;

struct Request {
    std::string method;
    std::string path;
    std::string body = {};
    Headers headers = {};
};

struct Response {
    unsigned status = 0;
    std::string body;
    Headers headers;
};

// Calls `goes_on` as more of the body comes, and leaves if that returns false. Throws std::runtime_error.
Response send(int port, const Request& request, const std::function<bool()>& goes_on = nullptr);

}  // namespace zermelo::http
