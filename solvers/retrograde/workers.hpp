#pragma once

#include <atomic>
#include <deque>

#include "graph/traversal.hpp"
#include "search/search.hpp"
#include "zermelo/detail/table_file.hpp"

// The threads and the memory of one retrograde analysis. All of it throws Stopped once the budget has run out.
namespace zermelo::solvers {

// What one thread works with.
struct Worker {
    std::unique_ptr<detail::Ranking> ranking;
    tablebase::BlockEncoder encoder = {};
    tablebase::BlockDecoder decoder = {};
    tablebase::Block block = {};
    std::size_t number = 0;
    Meter* meter = nullptr;  // while it works

    detail::RankedNode expand(LayeredRank rank, detail::Needed needed) const {
        if (!meter->spend()) throw Stopped();
        return ranking->expand(rank, needed);
    }
};

class Workers {
public:
    using RankingMaker = std::function<std::unique_ptr<detail::Ranking>()>;

    // Of the options it takes the memory, the threads and any pool. It runs fewer threads if their buffers would take
    // over a quarter of the memory.
    Workers(const SearchOptions& options, const RankingMaker& make_ranking, Budget& budget);

    std::size_t count() const { return workers_.size(); }
    std::size_t memory() const { return memory_; }

    // Calls `work` for each item below `items`, in about that order.
    void for_each(std::size_t items, const std::function<void(std::size_t item, Worker& worker)>& work);

    [[noreturn]] void run_out_of_memory();

private:
    friend class Reservation;

    std::deque<Worker> workers_;
    std::shared_ptr<ThreadPool> pool_;
    Budget& budget_;
    std::size_t memory_;
    std::atomic<std::size_t> reserved_ = 0;
};

// A part of the workers' memory, for as long as this lives. Many threads may add to it.
class Reservation {
public:
    explicit Reservation(Workers& workers) : workers_(workers) {}
    ~Reservation() { workers_.reserved_ -= bytes_; }
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;

    std::size_t bytes() const { return bytes_; }

    // Returns `bytes`.
    std::size_t add(std::size_t bytes) {
        bytes_ += bytes;
        if ((workers_.reserved_ += bytes) > workers_.memory_) refuse();
        return bytes;
    }

    [[noreturn]] void refuse() const { workers_.run_out_of_memory(); }

private:
    Workers& workers_;
    std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace zermelo::solvers
