#pragma once

#include <thread>

#include "values.hpp"
#include "zermelo/detail/input_file.hpp"

namespace zermelo::python {

// Runs an operation on the caller's own thread, without the GIL. At each report of progress it lets Python handle its
// signals; if a handler raises, as at Ctrl-C, the operation is stopped, and that is raised once it has ended.
class Interruptible {
public:
    // This must not move afterwards.
    void attach(auto& options) {
        options.stop = stop_.get_token();
        options.progress = [this](const Progress& progress) { on_progress(progress); };
    }

    void run(const std::function<void()>& work) {
        if (must_exit()) raise_exit();
        std::exception_ptr thrown;
        ++running;
        try {
            const py::gil_scoped_release release;
            work();
        } catch (const std::exception&) {
            thrown = std::current_exception();
        }
        --running;
        const bool is_cut_short = raised_ || must_exit();
        try {
            if (thrown) std::rethrow_exception(thrown);
        } catch (const SaveError& error) {
            if (!is_cut_short) throw;
            if (!warn(error.what())) throw py::error_already_set();
        } catch (const detail::ReadInterrupted&) {
            // As Python's own calls do. Files are read before any other work.
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            if (!is_cut_short) return run(work);
        } catch (const Error&) {
            if (!is_cut_short) throw;
        }
        if (raised_) throw py::error_already_set(*std::exchange(raised_, std::nullopt));
        if (is_cut_short) raise_exit();
    }

    // As Python ends, the calls of its daemon threads stop and save. None may begin afterwards.
    static void end_all() {
        last_thread = std::this_thread::get_id();
        while (running > 0) {
            const py::gil_scoped_release release;
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    // A forked child has none of its parent's threads.
    static void forget_all() { running = 0; }

private:
    static bool must_exit() { return last_thread && last_thread != std::this_thread::get_id(); }
    static bool warn(const std::string& message) {
        return PyErr_WarnEx(PyExc_RuntimeWarning, detail::printable(message).c_str(), 1) == 0;
    }

    [[noreturn]] static void raise_exit() {
        PyErr_SetNone(PyExc_SystemExit);
        throw py::error_already_set();
    }

    void on_progress(const Progress& progress) {
        const py::gil_scoped_acquire gil;
        if (!raised_ && (PyErr_CheckSignals() != 0 || (!progress.warning.empty() && !warn(progress.warning))))
            raised_.emplace();
        if (raised_ || must_exit()) stop_.request_stop();
    }

    // The GIL guards these two.
    static inline int running = 0;
    static inline std::optional<std::thread::id> last_thread;

    std::stop_source stop_;
    std::optional<py::error_already_set> raised_;
};

}  // namespace zermelo::python
