#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <string_view>

// The parts of zermelo._core, which zermelo/_core.pyi describes.
namespace zermelo::python {

namespace py = pybind11;

void bind_board(py::module_& core);
void bind_call(py::module_& core);
void bind_cluster(py::module_& core);

// For people to read: control characters, and bytes that are not UTF-8, are escaped.
py::str text_of(std::string_view bytes);

}  // namespace zermelo::python
