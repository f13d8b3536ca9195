#pragma once

#include "values.hpp"

namespace zermelo::python {

// An open table, for looking positions up. The GIL guards it.
class Table {
public:
    Table(api::OpenTable open, std::size_t memory_cap);

    // The fields of `tabulate`, without the effort.
    py::object facts() const;
    // None if the table does not hold the position. An array has no place for the side to move, so it is refused if
    // the table has its board with either side.
    py::object look_up(const api::PositionInput& input, bool is_array);

private:
    bool holds_with(api::PositionInput input, Player mover);

    api::OpenTable open_;
    std::size_t memory_cap_;
    solvers::TableReader reader_;
};

}  // namespace zermelo::python
