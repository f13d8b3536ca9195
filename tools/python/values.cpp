#include "values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace zermelo::python {
namespace {

using Kind = api::Option::Kind;

bool is_text(py::handle value) { return py::isinstance<py::str>(value) || py::isinstance<py::bytes>(value); }

bool is_list(py::handle value) { return !is_text(value) && py::isinstance<py::iterable>(value); }

// Numbers keep their type, unless they are too large for it.
Json value_of(std::string_view name, py::handle value) {
    if (PyLong_CheckExact(value.ptr()) != 0) {
        const unsigned long long number = PyLong_AsUnsignedLongLong(value.ptr());
        if (PyErr_Occurred() == nullptr) return number;
        PyErr_Clear();
    }
    if (PyFloat_Check(value.ptr()) != 0) {
        const double number = PyFloat_AS_DOUBLE(value.ptr());
        if (std::isfinite(number))
            return number == std::floor(number)
                       ? value_of(name, py::reinterpret_steal<py::object>(PyLong_FromDouble(number)))
                       : Json(number);
    }
    auto text = py::reinterpret_borrow<py::object>(value);
    if (!is_text(value) && !py::hasattr(value, "__fspath__")) {
        if (PyBool_Check(value.ptr()) || !py::isinstance(value, py::module_::import("numbers").attr("Number")))
            throw py::type_error(fmt::format("{} cannot be a {}.", name, Py_TYPE(value.ptr())->tp_name));
        text = py::str(value);
    }
    PyObject* bytes = nullptr;
    if (PyUnicode_FSConverter(text.ptr(), &bytes) != 0) return std::string(py::reinterpret_steal<py::bytes>(bytes));
    if (PyErr_ExceptionMatches(PyExc_UnicodeError) != 0 || PyErr_ExceptionMatches(PyExc_TypeError) != 0)
        throw py::error_already_set();
    PyErr_Clear();
    throw Error(fmt::format("{} holds a null character.", name));
}

// Writes rows between slashes, and layers between two.
class BoardWriter {
public:
    std::string text;
    bool has_words = false;  // such as "EMPTY", which may be cells or rows

    // Returns the number of dimensions that `cells` has. A string of several marks is a row.
    int add(py::handle cells, int depth = 0) {
        constexpr int deepest = 8;
        if (is_text(cells)) return add_text(cells);
        if (!is_board(cells)) return add_number(cells);
        if (!py::isinstance<py::list>(cells) && !py::isinstance<py::tuple>(cells))
            return add(cells.attr("tolist")(), depth + 1);
        int inner = -1;
        for (const py::handle item : cells) {
            if (inner > 0) text += inner == 1 ? "/" : "//";
            const int found = depth < deepest ? add(item, depth + 1) : -1;
            if (found < 0 || (inner >= 0 && found != inner && !has_words))
                throw Error("the board's lists are not nested evenly.");
            inner = found;
        }
        if (inner < 0) throw Error("the board has an empty list.");
        return inner + 1;
    }

private:
    int add_text(py::handle cells) {
        const std::string marks = word_of("a cell", cells);
        has_words = has_words || (marks.size() > 1 && marks.find_first_not_of("XOxo.-_") != std::string::npos);
        if (has_words) return 0;
        text += marks.empty() || marks == " " ? "." : marks;
        return py::len(cells) > 1 ? 1 : 0;
    }

    int add_number(py::handle cell) {
        constexpr double no_mark = 3;
        double number = cell.is_none() ? 0 : PyBool_Check(cell.ptr()) ? no_mark : PyFloat_AsDouble(cell.ptr());
        if (PyErr_Occurred() != nullptr) {
            PyErr_Clear();
            number = no_mark;
        }
        if (number == 2 || number == -1) {
            if (std::exchange(number_of_o_, number) == 1 - number)
                throw Error("the board has both 2 and -1. Give O one of them.");
        } else if (number != 0 && number != 1) {
            throw Error(
                fmt::format("a cell of the board is {}. Give 0 for a free cell, 1 for X, and 2 or -1 for O; or \"X\", "
                            "\"O\" and \".\".",
                            std::string(py::repr(cell))));
        }
        text += number == 0 ? '.' : number == 1 ? 'X' : 'O';
        return 0;
    }

    double number_of_o_ = 0;
};

std::string joined(std::string_view name, py::handle list) {
    std::vector<std::string> words;
    for (const py::handle item : list) words.push_back(word_of(name, item));
    return fmt::to_string(fmt::join(words, ","));
}

// A move may be a row and a column.
Json item_of(std::string_view name, py::handle item) {
    return name == "moves" && is_list(item) ? Json(fmt::format("({})", joined(name, item))) : value_of(name, item);
}

}  // namespace

std::string word_of(std::string_view name, py::handle value) { return api::text_of(value_of(name, value)); }

bool is_board(py::handle value) {
    if (py::isinstance<py::list>(value) || py::isinstance<py::tuple>(value)) return true;
    if (is_text(value) || PyLong_CheckExact(value.ptr()) != 0) return false;
    return py::hasattr(value, "tolist") && py::getattr(value, "ndim", py::int_(1)).cast<int>() > 0;
}

// What only the readers of text can tell apart goes to them as JSON.
std::string board_of(py::handle cells, bool has_marks) {
    BoardWriter writer;
    if (!has_marks) writer.add(cells);
    if (!has_marks && !writer.has_words) return writer.text;
    const py::object to_list = py::module_::import("operator").attr("methodcaller")("tolist");
    return word_of("a board", py::module_::import("json").attr("dumps")(cells, py::arg("ensure_ascii") = false,
                                                                        py::arg("default") = to_list));
}

Json given_by(const py::dict& keywords, const api::OptionList& options) {
    Json given = Json::object();
    for (const auto& [key, value] : keywords) {
        const auto name = key.cast<std::string>();
        const auto option = std::ranges::find(options, name, &api::Option::name);
        if (option == options.end()) throw py::type_error(fmt::format("unexpected keyword argument '{}'", name));
        if (value.is_none()) continue;
        if (option->kind == Kind::flag) {
            if (py::bool_(py::reinterpret_borrow<py::object>(value))) given[name] = true;
        } else if (name == "position" && is_board(value)) {
            given[name] = board_of(value, keywords.contains("marks") && !keywords["marks"].is_none());
        } else if (name == "marks" && is_list(value)) {
            given[name] = joined(name, value);
        } else if ((option->kind == Kind::list || option->kind == Kind::plugins) && is_list(value)) {
            Json& items = given[name] = Json::array();
            for (const py::handle item : value) items.push_back(item_of(name, item));
        } else {
            given[name] = value_of(name, value);
        }
    }
    return given;
}

py::object object_of(const Json& json) {
    if (json.is_string()) {
        const auto& text = json.get_ref<const std::string&>();
        return py::reinterpret_steal<py::object>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
    }
    if (json.is_boolean()) return py::bool_(json.get<bool>());
    if (json.is_number_unsigned()) return py::int_(json.get<std::uint64_t>());
    if (json.is_number_integer()) return py::int_(json.get<std::int64_t>());
    if (json.is_number()) return py::float_(json.get<double>());
    if (json.is_null()) return py::none();
    if (json.is_array()) {
        py::list list(json.size());
        for (std::size_t i = 0; const Json& item : json) list[i++] = object_of(item);
        return list;
    }
    // The names are few, and each is made once.
    static auto& keys = *new std::unordered_map<std::string, py::str>();
    py::dict fields;
    for (const auto& [name, value] : json.get_ref<const Json::object_t&>())
        fields[keys.try_emplace(name, name).first->second] = object_of(value);
    return fields;
}

}  // namespace zermelo::python
