#include "retrograde/tabulator.hpp"

#include <fmt/format.h>

#include <numeric>

#include "retrograde/dictionary.hpp"
#include "retrograde/size_estimate.hpp"
#include "retrograde/work_file.hpp"

namespace zermelo::solvers {
namespace {

class Tabulator {
public:
    Tabulator(const TablePlan& plan, Budget& budget) : plan_(plan), budget_(budget), header_(plan.header) {
        classes_.emplace(plan.game, plan.origin, plan.options.uses(ranks));
        if (classes_->ranking() != nullptr) sizes_ = classes_->ranking()->layer_sizes();
        if (sizes_.empty() || Layer::directory_bytes(std::ranges::max(sizes_)) > plan.options.memory / 4) {
            classes_.emplace(plan.game, plan.origin, false);
            dictionary_.emplace(plan.game, plan.origin, plan.options.memory);
        }
        estimate_ = {sizes_, classes_->order(), dictionary_ ? Dictionary::bytes_per_class(plan.game) : 0};
        header_.is_ranked = !dictionary_;
        header_.key_words = classes_->key_words();
        if (!plan.work_file.empty()) header_.sample += sample_of_keys(*classes_, plan.start);
        const auto make_ranking = [&] {
            return dictionary_ ? dictionary_->make_ranking() : plan.game.knowledge().ranking(plan.origin);
        };
        workers_.emplace(plan.options, make_ranking, budget);
        if (dictionary_) dictionary_->take_memory_from(dictionary_memory_.emplace(*workers_));
    }

    // Runs `work`, and gives an estimate if it does not fit.
    auto within_memory(const auto& work) {
        try {
            if (plan_.on_stage) plan_.on_stage("sampling");
            if (!estimate_.may_fit(*classes_, plan_.start, workers_->memory(), budget_)) workers_->run_out_of_memory();
            return work();
        } catch (const Stopped&) {
            if (budget_.stopped() != Stop::memory) throw;
            throw NoRoom(estimate_.explain(plan_.game, plan_.options.memory, dictionary_ ? dictionary_->size() : 0));
        }
    }

    LayerCensus count() {
        LayerCensus total;
        walk(first_layer(),
             [&](const Layer& /*layer*/, const LayerCensus& census, bool /*is_last*/) { total.add(census); });
        return total;
    }

    tablebase::TableFile tabulate() {
        WorkFile work(plan_.work_file, header_, *workers_);
        if (dictionary_) {
            tabulate_by_keys(work);
        } else {
            if (work.walked().empty() || !work.walked().back().is_last) walk_into(work);
            solve_from(work);
        }
        return work.table();
    }

private:
    void announce(std::string_view pass, int layer) const {
        if (plan_.on_stage)
            plan_.on_stage(dictionary_ ? std::string(pass)
                                       : fmt::format("{}, layer {} of {}", pass, layer, sizes_.size() - 1));
    }

    std::unique_ptr<Layer> make_layer(int number) {
        return std::make_unique<Layer>(number, number < std::ssize(sizes_) ? sizes_[number] : 0, *workers_);
    }

    std::unique_ptr<Layer> first_layer() {
        const std::unique_ptr<detail::Ranking> own = dictionary_ ? dictionary_->make_ranking() : nullptr;
        if (own) sizes_ = own->layer_sizes();
        const LayeredRank rank = (own ? own.get() : classes_->ranking())->rank(plan_.start).value();
        std::unique_ptr<Layer> layer = make_layer(rank.layer);
        layer->add(rank.rank);
        return layer;
    }

    void walk(std::unique_ptr<Layer> layer, const auto& take) {
        while (!layer->is_empty()) {
            announce("forward", layer->number());
            std::unique_ptr<Layer> next = make_layer(layer->number() + 1);
            const LayerCensus census = walk_layer(*workers_, *layer, *next);
            if (estimate_.note(*layer, census) > workers_->memory()) workers_->run_out_of_memory();
            take(*layer, census, next->is_empty());
            layer = std::move(next);
        }
    }

    static int number_of(const WorkFile::Walked& layer) {
        return Classes::rank_in(layer.extents.front().first_key[0]).layer;
    }

    // The last layer that an earlier run has walked is walked again, for the ranks that it leads to.
    void walk_into(WorkFile& work) {
        const bool goes_on = !work.walked().empty();
        std::unique_ptr<Layer> first = goes_on ? make_layer(number_of(work.walked().back())) : first_layer();
        if (goes_on) work.read_ranks(work.walked().back().extents, *first);
        const int first_new = first->number() + (goes_on ? 1 : 0);
        walk(std::move(first), [&](const Layer& layer, const LayerCensus& census, bool is_last) {
            if (layer.number() >= first_new) work.close({census, is_last, work.write_layer(layer)});
        });
    }

    void solve_from(WorkFile& work) {
        for (std::size_t left = work.walked().size() - work.solved().size(); left-- > 0;) {
            const WorkFile::Walked& walked = work.walked()[left];
            announce("backward", number_of(walked));
            const std::unique_ptr<Layer> next = make_layer(number_of(walked) + 1);
            if (!work.solved().empty()) {
                work.read_ranks(work.solved().back().extents, *next);
                work.read_codes(work.solved().back().extents, *next);
            }
            work.close(walked.census.inner_moves == 0 ? solve_by_blocks(work, walked, *next)
                                                      : solve_whole(work, walked, *next));
        }
    }

    static WorkFile::Solved solve_by_blocks(WorkFile& work, const WorkFile::Walked& walked, const Layer& next) {
        WorkFile::Solved solved;
        std::mutex mutex;
        solved.extents = work.write_blocks(walked.extents.size(), [&](std::size_t item, Worker& worker) {
            work.read_block(walked.extents[item], worker);
            const tablebase::Tally tally = solve_block(worker, worker.block, next);
            const std::scoped_lock lock(mutex);
            solved.tally.add(tally);
        });
        return solved;
    }

    WorkFile::Solved solve_whole(WorkFile& work, const WorkFile::Walked& walked, const Layer& next) {
        const std::unique_ptr<Layer> layer = make_layer(number_of(walked));
        work.read_ranks(walked.extents, *layer);
        layer->number_slots();
        estimate_.note(*layer, walked.census);
        const tablebase::Tally tally = solve_layer(*workers_, *layer, next, walked.census);
        return {tally, work.write_layer(*layer)};
    }

    // A rank is a slot here, and the entries have to be sorted by their keys.
    void tabulate_by_keys(WorkFile& work) {
        constexpr std::size_t block_words = 4096;
        walk(first_layer(), [&](Layer& layer, const LayerCensus& census, bool /*is_last*/) {
            announce("backward", 0);
            const tablebase::Tally tally = solve_layer(*workers_, layer, *make_layer(1), census);
            announce("sorting", 0);
            std::vector<std::uint32_t> order(census.classes);
            std::iota(order.begin(), order.end(), 0);
            std::ranges::sort(order, std::ranges::lexicographical_compare,
                              [&](std::uint32_t rank) { return dictionary_->key_at(rank); });
            const std::size_t entries = block_words / header_.key_words;
            const auto fill = [&](std::size_t item, Worker& worker) {
                tablebase::Block& block = worker.block;
                for (std::size_t i = item * entries; i < std::min((item + 1) * entries, order.size()); ++i) {
                    std::ranges::copy(dictionary_->key_at(order[i]), std::back_inserter(block.keys));
                    block.codes.push_back(layer.codes()[order[i]]);
                }
            };
            work.keep({tally, work.write_blocks((order.size() + entries - 1) / entries, fill)});
        });
    }

    const TablePlan& plan_;
    Budget& budget_;
    tablebase::Header header_;
    std::optional<Classes> classes_;
    std::vector<std::uint64_t> sizes_;
    std::optional<Dictionary> dictionary_;
    std::optional<Workers> workers_;
    std::optional<Reservation> dictionary_memory_;
    SizeEstimate estimate_;
};

}  // namespace

tablebase::TableFile tabulate(const TablePlan& plan, Budget& budget) {
    Tabulator tabulator(plan, budget);
    return tabulator.within_memory([&] { return tabulator.tabulate(); });
}

LayerCensus count_classes(const TablePlan& plan, Budget& budget) {
    Tabulator tabulator(plan, budget);
    return tabulator.within_memory([&] { return tabulator.count(); });
}

}  // namespace zermelo::solvers
