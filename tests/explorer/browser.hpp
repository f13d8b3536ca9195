#pragma once

#include <unistd.h>

#include <thread>

#include "explorer/served.hpp"

namespace zermelo::test {

// Headless Chromium, through the WebDriver protocol.
class Browser {
public:
    Browser() {
        constexpr std::string_view started = "successfully on port ";
        std::string line;
        do {
            line = driver_.read_line();
        } while (!line.empty() && line.find(started) == std::string::npos);
        if (line.empty()) throw std::runtime_error("chromedriver did not start");
        port_ = std::stoi(line.substr(line.find(started) + started.size()));
        nlohmann::json flags{"--headless",
                             "--disable-gpu",
                             "--disable-quic",
                             "--no-first-run",
                             "--disable-sync",
                             "--disable-background-networking",
                             "--disable-component-update",
                             "--disable-dev-shm-usage"};
        if (geteuid() == 0) flags.push_back("--no-sandbox");
        const nlohmann::json wanted{{"goog:chromeOptions", {{"args", flags}}}};
        path_ += '/' + send("", {{"capabilities", {{"alwaysMatch", wanted}}}})["sessionId"].get<std::string>();
    }
    ~Browser() { EXPECT_NO_THROW(http::send(port_, {"DELETE", path_})); }
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    void open(const std::string& url) {
        send("/url", {{"url", "about:blank"}});
        send("/url", {{"url", url}});
    }

    void resize(int width, int height) {
        const nlohmann::json size{{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", true}};
        send("/goog/cdp/execute", {{"cmd", "Emulation.setDeviceMetricsOverride"}, {"params", size}});
    }

    nlohmann::json value_of(const std::string& expression) {
        return send("/execute/sync", {{"script", "return " + expression}, {"args", nlohmann::json::array()}});
    }

    std::string text_of(const std::string& selector) {
        return value_of("document.querySelector(" + nlohmann::json(selector).dump() + ")?.textContent ?? ''");
    }

    int count(const std::string& selector) {
        return value_of("document.querySelectorAll(" + nlohmann::json(selector).dump() + ").length");
    }

    // Throws after a minute.
    void wait_for(const std::string& selector, const std::string& text) {
        for (int tries = 0; text_of(selector).find(text) == std::string::npos; ++tries) {
            if (tries == 3000) throw std::runtime_error("no \"" + text + "\" in: " + text_of("body"));
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }

    void click(const std::string& selector) { send(path_of(selector) + "/click", nlohmann::json::object()); }
    void type(const std::string& selector, const std::string& keys) {
        send(path_of(selector) + "/value", {{"text", keys}});
    }

private:
    nlohmann::json send(const std::string& path, const nlohmann::json& body) {
        const http::Response response = http::send(port_, {"POST", path_ + path, body.dump()});
        if (response.status != 200) throw std::runtime_error(path + ": " + response.body);
        return nlohmann::json::parse(response.body)["value"];
    }

    std::string path_of(const std::string& selector) {
        return "/element/" +
               send("/element", {{"using", "css selector"}, {"value", selector}}).front().get<std::string>();
    }

    Process driver_{{"chromedriver", "--port=0"}};
    int port_ = 0;
    std::string path_ = "/session";
};

}  // namespace zermelo::test
