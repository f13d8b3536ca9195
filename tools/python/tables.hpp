#pragma once

#include "values.hpp"

namespace zermelo::python {

// An open table, for looking positions up. The GIL guards it.
class Table {
public:
    Table(api::OpenTable open, std::size_t memory_cap);

    // The fields of `tabulate`, without the effort.
    py::object facts() const;
    // None if the table does not hold the position.
    py::object look_up(const api::PositionInput& input);

private:
    api::OpenTable open_;
    std::size_t memory_cap_;
    solvers::TableReader reader_;
};

}  // namespace zermelo::python
