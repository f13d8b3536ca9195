#pragma once

#include <string_view>

#include "search/budget.hpp"

namespace zermelo::cli {

// One line on stderr that rewrites itself. It shows only on a terminal and after a second, and leaves no trace.
class ProgressLine {
public:
    explicit ProgressLine(const solvers::Budget& budget) : budget_(&budget) {}
    ~ProgressLine() { erase(); }
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    // Shows the time, the nodes and their rate, and then `details`.
    void show(std::string_view details = "");
    void erase();

private:
    const solvers::Budget* budget_;
    bool is_shown_ = false;
};

}  // namespace zermelo::cli
