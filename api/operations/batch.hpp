#pragma once

#include "operations/context.hpp"

namespace zermelo::api {

// Answers many positions, and delivers them in their order.
//
// Threads gain little inside a small search, so small positions are answered side by side, each in a lane of one thread
// and a small table. One that takes its lane more than a moment starts again, on all threads and with all the memory.
// So do those after it, until one of them is small again.
class Batch {
public:
    // Works out an answer and keeps it. It may run on any thread, and a second time for the same index.
    using Work = std::function<void(std::size_t index, Context& context)>;
    // Runs on the caller's thread, with what the work threw, if anything. Returns whether to go on.
    using Delivery = std::function<bool(std::size_t index, const std::optional<Error>& error)>;

    // `context` must outlive it, and have no search yet. With one thread, each position gets all of it in turn.
    Batch(Context& context, int threads);

    // False if a delivery has ended it.
    bool answer(std::size_t count, const Work& work, const Delivery& deliver);

private:
    // Whether each of the next few has its answer.
    std::vector<bool> answer_in_lanes(std::size_t first, std::size_t count, const Work& work);

    Context& context_;
    std::vector<Context> lanes_;
    std::shared_ptr<solvers::ThreadPool> pool_;
    solvers::Budget clock_;
    std::uint64_t delivered_ = 0;
    bool was_small_ = true;
};

}  // namespace zermelo::api
