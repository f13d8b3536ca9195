#include "explorer.hpp"
#include "page.hpp"

namespace zermelo::explorer {
namespace {

constexpr std::string_view json_type = "application/json";

std::string line_of(const Json& json) { return api::json_text(json) + '\n'; }

// One JSON object a line, for as long as the search runs and the client listens.
void stream_analysis(Explorer& explorer, Query query, Exchange& exchange) {
    const auto tell = [&](const Json& json) { return exchange.stream("application/x-ndjson", line_of(json)); };
    try {
        explorer.analyze(std::move(query), tell);
    } catch (const Refusal&) {
        throw;
    } catch (const std::exception& error) {
        tell({{"error", error.what()}, {"done", true}});
    }
}

void route(Explorer& explorer, Exchange& exchange) {
    const HttpRequest request = exchange.read();
    const std::string asked = request.method + ' ' + request.path;
    if (asked == "GET /") return exchange.respond(200, "text/html; charset=utf-8", page::html);
    if (asked == "GET /explorer.css") return exchange.respond(200, "text/css; charset=utf-8", page::css);
    if (asked == "GET /explorer.js") return exchange.respond(200, "text/javascript; charset=utf-8", page::js);
    if (asked == "GET /api/games") return exchange.respond(200, json_type, line_of(explorer.games()));
    if (asked == "POST /api/position")
        return exchange.respond(200, json_type, line_of(Explorer::describe(explorer.read(request.body))));
    if (asked == "POST /api/analysis") return stream_analysis(explorer, explorer.read(request.body), exchange);
    throw Refusal(404, "there is no such page.");
}

}  // namespace

void answer(Explorer& explorer, Exchange& exchange) {
    const auto refuse = [&](unsigned status, const std::exception& error) {
        exchange.respond(status, json_type, line_of({{"error", error.what()}}));
    };
    try {
        route(explorer, exchange);
    } catch (const Refusal& refusal) {
        refuse(refusal.status, refusal);
    } catch (const Error& error) {
        refuse(400, error);
    } catch (const std::exception& error) {
        refuse(500, error);
    }
}

}  // namespace zermelo::explorer
