#include <fmt/format.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <condition_variable>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/plugins.hpp"
#include "cli/program.hpp"
#include "python/bindings.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::python {
namespace {

// A command at work on a thread of its own. Python does the waiting, so that it heeds its signals meanwhile.
class Call {
public:
    // A forked child has the object, but not its thread.
    struct Deleter {
        void operator()(Call* call) const {
            if (call->process_ == getpid()) delete call;
        }
    };

    Call(const std::string& command, cli::Arguments::Values options, std::vector<std::string> operands)
        : command_(cli::commands()[detail::choose(command, detail::names_of(cli::commands()), "command")]),
          arguments_(std::move(options), std::move(operands)),
          bell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
        if (bell_ < 0) throw std::system_error(errno, std::generic_category());
        try {
            thread_ = std::thread([this] { work(); });
        } catch (const std::system_error& error) {
            close(bell_);
            throw Error(fmt::format("the system refused to start a thread: {}.", error.code().message()));
        }
    }

    ~Call() {
        stop();
        thread_.join();
        close(bell_);
    }

    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    // It is readable when there is something to take.
    int fileno() const { return bell_; }

    // The reports since the last time, as JSON and as text. After the last comes what the command threw, then None.
    std::optional<py::list> take() {
        std::unique_lock lock(mutex_);
        const std::vector<Report> reports = std::exchange(reports_, {});
        if (reports.empty() && failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
        if (reports.empty() && is_over_) return std::nullopt;
        if (eventfd_t rings = 0; !is_over_) eventfd_read(bell_, &rings);
        lock.unlock();
        has_room_.notify_all();
        py::list list;
        for (const auto& [json, text] : reports) list.append(py::make_tuple(json, text_of(text)));
        return list;
    }

    // The command ends as it does at Ctrl-C.
    void stop() {
        const std::scoped_lock lock(mutex_);
        is_stopped_ = true;
        has_room_.notify_all();
    }

private:
    using Report = std::pair<std::string, std::string>;

    void work() {
        std::exception_ptr failure;
        try {
            const cli::Console console([this](const cli::Json& json, std::string_view text) { keep(json, text); });
            command_.run({arguments_, cli::read_registry(arguments_), console, std::nullopt, &is_stopped_});
        } catch (const cli::ReaderGone&) {
            failure = nullptr;
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock(mutex_);
        failure_ = failure;
        is_over_ = true;
        eventfd_write(bell_, 1);
    }

    // A list that is not read is not made.
    void keep(const cli::Json& json, std::string_view text) {
        constexpr std::size_t most_waiting = 1024;
        Report report(cli::line_of(json), text);
        std::unique_lock lock(mutex_);
        has_room_.wait(lock, [&] { return reports_.size() < most_waiting || is_stopped_; });
        if (reports_.size() == most_waiting) throw cli::ReaderGone();
        if (reports_.empty()) eventfd_write(bell_, 1);
        reports_.push_back(std::move(report));
    }

    const cli::Command& command_;
    cli::Arguments arguments_;
    int bell_;
    pid_t process_ = getpid();
    std::atomic<bool> is_stopped_ = false;
    std::mutex mutex_;
    std::condition_variable has_room_;
    std::vector<Report> reports_;
    std::exception_ptr failure_;
    bool is_over_ = false;
    std::thread thread_;
};

}  // namespace

void bind_call(py::module_& core) {
    py::class_<Call, std::unique_ptr<Call, Call::Deleter>>(core, "Call")
        .def(py::init<const std::string&, cli::Arguments::Values, std::vector<std::string>>(), py::arg("command"),
             py::arg("options"), py::arg("operands"))
        .def("fileno", &Call::fileno)
        .def("take", &Call::take)
        .def("stop", &Call::stop);
}

}  // namespace zermelo::python
