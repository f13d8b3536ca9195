#pragma once

#include <span>

#include "zermelo/detail/search_path.hpp"

namespace zermelo::solvers {

struct RootMove {
    Move move = 0;
    ProofNumbers numbers;
};

// Watches a search on one thread. Only type-erased searches report to one, so the compiled ones pay nothing.
class Tracer {
public:
    virtual ~Tracer() = default;

    // The game has made a position's children, and settled those that it could at sight.
    virtual void on_expansion(const Position& position, std::span<const RootMove> children) = 0;
    // The search stands at the end of `path`, and is about to choose a child or to return.
    virtual void on_visit(const detail::SearchPath& path, Question question, std::span<const RootMove> children) = 0;
};

}  // namespace zermelo::solvers
