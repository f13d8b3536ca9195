#include "python/bindings.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::python {

py::str text_of(std::string_view bytes) { return detail::printable(bytes); }

}  // namespace zermelo::python

PYBIND11_MODULE(_core, core) {
    using namespace zermelo::python;
    core.attr("version") = ZERMELO_VERSION;
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const zermelo::Error& error) {
            PyErr_SetObject(PyExc_ValueError, text_of(error.what()).ptr());
        }
    });
    bind_board(core);
    bind_call(core);
    bind_cluster(core);
}
