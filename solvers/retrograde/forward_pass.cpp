#include "retrograde/passes.hpp"

namespace zermelo::solvers {

LayerCensus walk_layer(Workers& workers, Layer& layer, Layer& next) {
    LayerCensus total;
    std::mutex mutex;
    const std::array layers{&layer, &next};
    // A move within the layer may add a rank to a chunk that is done, so there may be several rounds.
    for (auto chunks = layer.chunks_with_news(); !chunks.empty(); chunks = layer.chunks_with_news()) {
        const std::size_t batch = std::clamp<std::size_t>(chunks.size() / workers.count() / 32, 1, 64);
        workers.for_each((chunks.size() + batch - 1) / batch, [&](std::size_t item, const Worker& worker) {
            LayerCensus census;
            const auto visit = [&](std::uint64_t rank) {
                const detail::RankedNode node = worker.expand({layer.number(), rank}, detail::Needed::all);
                ++census.classes;
                census.positions += node.members;
                for (const detail::RankedChild child : node.children) {
                    layers[child.is_in_next_layer() ? 1 : 0]->add(child.rank());
                    census.inner_moves += child.is_in_next_layer() ? 0 : 1;
                }
            };
            for (std::size_t i = item * batch; i < std::min((item + 1) * batch, chunks.size()); ++i)
                layer.visit_news(chunks[i], visit);
            const std::scoped_lock lock(mutex);
            total.add(census);
        });
    }
    layer.number_slots();
    return total;
}

}  // namespace zermelo::solvers
