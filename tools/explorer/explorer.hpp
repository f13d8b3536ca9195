#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <semaphore>

#include "cli/positions.hpp"

namespace zermelo::explorer {

using cli::Json;

// A position that a request names.
struct Subject {
    std::shared_ptr<const Game> game;
    cli::GameRecord record;
};

// What the page asks, apart from how. All of it may be called from many threads.
class Explorer {
public:
    // `first` may be a rule file's game, which no request can name. `memory_cap` is for the whole server.
    Explorer(detail::Registry registry, std::unique_ptr<Game> first, std::size_t memory_cap, solvers::Limits limits);

    Json games() const;

    // Throws Error.
    Subject read(const std::string& body);

    // The board and the legal moves, without any search.
    static Json describe(const Subject& subject);

    // Waits for its turn and searches. It tells what it knows about ten times a second, and then once more with `done`.
    // If `tell` returns false, nobody listens any more and it stops. Throws Refusal at once if too many are waiting.
    void analyze(const Subject& subject, const std::function<bool(const Json&)>& tell);

private:
    std::shared_ptr<const Game> game_of(const std::string& spec);

    detail::Registry registry_;
    std::shared_ptr<const Game> first_;
    solvers::Limits limits_;
    std::size_t memory_cap_;
    std::ptrdiff_t seats_;  // the searches that may run at once
    std::size_t memory_;    // of each
    std::counting_semaphore<> free_seats_;
    std::atomic<int> analyses_ = 0;  // that run or wait
    std::mutex making_;
    std::list<std::pair<std::string, std::shared_ptr<const Game>>> recent_;  // the latest first
};

}  // namespace zermelo::explorer
