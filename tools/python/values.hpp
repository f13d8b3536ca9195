#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "text/form.hpp"

// Between Python's objects and the API's values. All of it needs the GIL.
namespace zermelo::python {

namespace py = pybind11;
using api::Json;

// What the keywords give for `options`, as a Form takes it. Raises TypeError for one that is not among them.
Json given_by(const py::dict& keywords, const api::OptionList& options);

// A string, bytes, a path or a number as the shell would pass it. `name` is for messages.
std::string word_of(std::string_view name, py::handle value);

// A board from nested lists or an array, in its plain text.
std::string board_of(py::handle cells, bool has_marks);
bool is_board(py::handle value);

py::object object_of(const Json& json);

// For people to read: control characters, and bytes that are not UTF-8, are escaped.
inline py::str text_of(std::string_view bytes) { return detail::printable(bytes); }

}  // namespace zermelo::python
