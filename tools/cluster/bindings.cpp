// The cluster's part of the module zermelo._core.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "driver.hpp"
#include "worker.hpp"

namespace zermelo::cluster {
namespace {

namespace py = pybind11;

// Does `work` with the GIL. What Python raises becomes an Error with its message.
template <class Work>
auto in_python(const Work& work) {
    const py::gil_scoped_acquire gil;
    try {
        return work();
    } catch (const py::error_already_set& raised) {
        throw Error(raised.matches(PyExc_ValueError) ? std::string(py::str(raised.value())) : raised.what());
    }
}

// `transport` is a zermelo._dask.Transport, which its maker keeps alive.
class PythonTransport final : public Transport {
public:
    explicit PythonTransport(py::handle transport) : transport_(transport) {}

    std::vector<std::string> workers() override {
        return in_python([&] { return transport_.attr("workers")().cast<std::vector<std::string>>(); });
    }

    void submit(std::uint64_t id, const std::string& job, const std::string& worker) override {
        in_python([&] { transport_.attr("submit")(id, job, worker); });
    }

    void cancel(std::uint64_t id) override {
        in_python([&] { transport_.attr("cancel")(id); });
    }

    std::vector<Reply> collect() override {
        using Fields = std::tuple<std::uint64_t, std::string, std::string>;
        std::vector<Reply> replies;
        for (auto& [id, result, proof] :
             in_python([&] { return transport_.attr("collect")().cast<std::vector<Fields>>(); })) {
            replies.push_back({id, result, std::move(proof)});
        }
        return replies;
    }

private:
    py::handle transport_;
};

int drive_cluster(const std::vector<std::string>& words, const py::function& connect) {
    py::object transport;
    const py::gil_scoped_release release;
    return run_driver(words, [&](const auto&... site) {
        in_python([&] { transport = connect(site...); });
        return std::make_unique<PythonTransport>(transport);
    });
}

py::tuple run_job(Worker& worker, const std::string& job, const std::stop_source& cancelled) {
    std::pair<std::string, std::string> reply;
    {
        const py::gil_scoped_release release;
        reply = worker.run(job, cancelled.get_token());
    }
    return py::make_tuple(reply.first, py::bytes(reply.second));
}

}  // namespace

void bind(py::module_& core) {
    py::class_<std::stop_source>(core, "Flag").def(py::init<>()).def("set", [](std::stop_source& flag) {
        flag.request_stop();
    });
    py::class_<Worker>(core, "Worker").def(py::init(&make_worker)).def("run", &run_job);
    core.def("drive_cluster", &drive_cluster);
}

}  // namespace zermelo::cluster
