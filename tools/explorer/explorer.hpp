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
    // Without it, the page opens with the game of the options' table, or else with the torus.
    Explorer(const std::vector<std::string>& plugins, const std::optional<std::string>& first, AnalyzeOptions options);

    Json games() const;

    // Throws Error.
    Query read(const std::string& body) const;

    // The board and the legal moves, without any search.
    static Json describe(const Query& query);

    // Waits for its turn and searches. It tells what it knows about ten times a second, and then once more with `done`.
    // If `tell` returns false, nobody listens any more and it stops. Throws Refusal at once if too many are waiting.
    void analyze(Query query, const std::function<bool(const Json&)>& tell);

private:
    // A table that holds the query's position, if the user has given one or the latest analysis has made one.
    void offer_table(Query& query);

    catalog::Catalog catalog_;
    AnalyzeOptions options_;
    api::OpenTable given_;
    api::SharedSetup first_;
    api::Lanes lanes_;
    std::counting_semaphore<> free_lanes_;
    std::atomic<int> analyses_ = 0;  // that run or wait
    std::mutex mutex_;
    api::OpenTable latest_;
};

// Answers one request, with an error if need be. docs/command-line.md has the routes.
void answer(Explorer& explorer, Exchange& exchange);

}  // namespace zermelo::explorer
