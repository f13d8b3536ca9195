#include "cluster/driver.hpp"
#include "cluster/worker.hpp"
#include "python/bindings.hpp"
#include "zermelo/error.hpp"

namespace zermelo::python {
namespace {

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

// `engine` is a zermelo._dask.Engine, which its maker keeps alive.
class PythonEngine final : public cluster::Engine {
public:
    explicit PythonEngine(py::handle engine) : engine_(engine) {}

    std::vector<std::string> workers() override {
        return in_python([&] { return engine_.attr("workers")().cast<std::vector<std::string>>(); });
    }

    void submit(std::uint64_t id, const std::string& job, const std::string& worker) override {
        in_python([&] { engine_.attr("submit")(id, job, worker); });
    }

    void cancel(std::uint64_t id) override {
        in_python([&] { engine_.attr("cancel")(id); });
    }

    std::vector<Reply> collect() override {
        using Fields = std::tuple<std::uint64_t, std::string, std::string, std::string>;
        std::vector<Reply> replies;
        for (auto& [id, worker, result, proof] :
             in_python([&] { return engine_.attr("collect")().cast<std::vector<Fields>>(); })) {
            replies.push_back({id, worker, result, std::move(proof)});
        }
        return replies;
    }

private:
    py::handle engine_;
};

int drive_cluster(const std::vector<std::string>& words, const py::function& connect) {
    py::object engine;
    const py::gil_scoped_release release;
    return cluster::run_driver(words, [&](const auto&... site) {
        in_python([&] { engine = connect(site...); });
        return std::make_unique<PythonEngine>(engine);
    });
}

py::tuple run_job(cluster::Worker& worker, const std::string& job, const std::atomic<bool>& cancelled) {
    cluster::Worker::Reply reply;
    {
        const py::gil_scoped_release release;
        reply = worker.run(job, cancelled);
    }
    return py::make_tuple(reply.result, py::bytes(reply.proof));
}

}  // namespace

void bind_cluster(py::module_& core) {
    py::class_<std::atomic<bool>>(core, "Flag").def(py::init<>()).def("set", [](std::atomic<bool>& flag) {
        flag = true;
    });
    py::class_<cluster::Worker>(core, "Worker")
        .def(py::init<const std::string&, int>(), py::arg("brief"), py::arg("threads"))
        .def("run", &run_job, py::arg("job"), py::arg("cancelled"));
    core.def("drive_cluster", &drive_cluster, py::arg("words"), py::arg("connect"));
}

}  // namespace zermelo::python
