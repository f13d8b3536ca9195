#pragma once

#include <semaphore>

#include "local_server.hpp"
#include "text/json.hpp"

namespace zermelo::explorer {

using api::Json;

// A request of the page, read and checked.
struct Query {
    api::Context context;
    api::GameRecord record;
};

// What the page asks, apart from how. All of it may be called from many threads.
class Explorer {
public:
    // `first` may be a rule file's game, which no request can name. The memory of `options` is for the whole server.
    Explorer(const std::vector<std::string>& plugins, const std::string& first, AnalyzeOptions options);

    Json games() const;

    // Throws Error.
    Query read(const std::string& body) const;

    // The board and the legal moves, without any search.
    static Json describe(const Query& query);

    // Waits for its turn and searches. It tells what it knows about ten times a second, and then once more with `done`.
    // If `tell` returns false, nobody listens any more and it stops. Throws Refusal at once if too many are waiting.
    void analyze(Query query, const std::function<bool(const Json&)>& tell);

private:
    catalog::Catalog catalog_;
    AnalyzeOptions options_;
    api::SharedSetup first_;
    api::Lanes lanes_;
    std::counting_semaphore<> free_lanes_;
    std::atomic<int> analyses_ = 0;  // that run or wait
};

// Answers one request, with an error if need be. docs/command-line.md has the routes.
void answer(Explorer& explorer, Exchange& exchange);

}  // namespace zermelo::explorer
