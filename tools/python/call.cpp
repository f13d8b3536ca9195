#include <condition_variable>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/plugins.hpp"
#include "cli/program.hpp"
#include "python/bindings.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::python {
namespace {

// A command at work on a thread of its own, so that the caller's is free to heed Python's signals.
class Call {
public:
    Call(const std::string& command, cli::Arguments::Values options, std::vector<std::string> operands)
        : command_(cli::commands()[detail::choose(command, detail::names_of(cli::commands()), "command")]),
          arguments_(std::move(options), std::move(operands)),
          thread_([this] { work(); }) {}

    ~Call() { stop(); }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    // The reports since the last time, as JSON and as text: none only at the end. If a signal's handler raises an
    // exception, the command first ends as it does at Ctrl-C.
    py::list take() {
        while (!wait()) {
            if (PyErr_CheckSignals() == 0) continue;
            py::error_already_set raised;
            const py::gil_scoped_release release;
            stop();
            throw raised;
        }
        std::unique_lock lock(mutex_);
        const std::vector<Report> reports = std::exchange(reports_, {});
        if (reports.empty() && failure_) std::rethrow_exception(failure_);
        lock.unlock();
        changed_.notify_all();
        py::list list;
        for (const auto& [json, text] : reports) list.append(py::make_tuple(json, text_of(text)));
        return list;
    }

private:
    using Report = std::pair<std::string, std::string>;

    void work() {
        std::exception_ptr failure;
        try {
            const cli::Console console([this](const cli::Json& json, std::string_view text) { keep(json, text); });
            command_.run({arguments_, cli::read_registry(arguments_), console, std::nullopt, &is_stopped_});
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock(mutex_);
        failure_ = failure;
        is_over_ = true;
        changed_.notify_all();
    }

    // A list that is not read is not made.
    void keep(const cli::Json& json, std::string_view text) {
        constexpr std::size_t most_waiting = 1024;
        Report report(cli::line_of(json), text);
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return reports_.size() < most_waiting || is_stopped_; });
        if (is_stopped_) throw cli::ReaderGone();
        reports_.push_back(std::move(report));
        changed_.notify_all();
    }

    // False if nothing has happened for a moment.
    bool wait() {
        const py::gil_scoped_release release;
        std::unique_lock lock(mutex_);
        return changed_.wait_for(lock, std::chrono::milliseconds(20), [&] { return is_over_ || !reports_.empty(); });
    }

    void stop() {
        std::unique_lock lock(mutex_);
        is_stopped_ = true;
        changed_.notify_all();
        changed_.wait(lock, [&] { return is_over_; });
    }

    const cli::Command& command_;
    cli::Arguments arguments_;
    std::atomic<bool> is_stopped_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Report> reports_;
    std::exception_ptr failure_;
    bool is_over_ = false;
    std::jthread thread_;
};

}  // namespace

void bind_call(py::module_& core) {
    py::class_<Call>(core, "Call")
        .def(py::init<const std::string&, cli::Arguments::Values, std::vector<std::string>>(), py::arg("command"),
             py::arg("options"), py::arg("operands"))
        .def("take", &Call::take);
}

}  // namespace zermelo::python
