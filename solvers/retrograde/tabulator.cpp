#include "retrograde/tabulator.hpp"

#include <fmt/format.h>

#include <numeric>

#include "retrograde/dictionary.hpp"
#include "retrograde/size_estimate.hpp"
#include "retrograde/work_file.hpp"
#include "zermelo/detail/memory_cap.hpp"
#include "zermelo/detail/quantities.hpp"

namespace zermelo::solvers {
namespace {

std::string say_roughly(double count) {
    return count < 1e6 ? fmt::format("{:.0f}", count) : fmt::format("{:.1e}", count);
}

class Tabulator {
public:
    Tabulator(const TablePlan& plan, Budget& budget) : plan_(plan), budget_(budget), header_(plan.header) {
        classes_.emplace(plan.game, plan.origin, plan.options.uses(ranks));
        if (classes_->ranking() != nullptr) sizes_ = classes_->ranking()->layer_sizes();
        if (sizes_.empty() || Layer::directory_bytes(std::ranges::max(sizes_)) > plan.options.memory / 4) {
            classes_.emplace(plan.game, plan.origin, false);
            dictionary_.emplace(plan.game, plan.origin, plan.options.memory);
        }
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
            refuse_if_sample_is_too_large();
            return work();
        } catch (const Stopped&) {
            if (budget_.stopped() != Stop::memory) throw;
            throw NoRoom(say_estimate());
        }
    }

    LayerCensus count() {
        LayerCensus total;
        walk(first_layer(), [&](const Layer& /*layer*/, const LayerCensus& census, bool /*is_last*/) {
            total = {total.classes + census.classes, total.positions + census.positions};
        });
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
    // What is known of the memory that a layer takes in the backward pass.
    struct Need {
        int layer = 0;
        std::size_t own = 0;    // for its ranks and its codes
        std::size_t inner = 0;  // at most, for the moves within it
    };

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
            note_need(*layer, census);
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
        if (goes_on) work.read_layer(work.walked().back().extents, *first, false);
        const int first_new = first->number() + (goes_on ? 1 : 0);
        walk(std::move(first), [&](const Layer& layer, const LayerCensus& census, bool is_last) {
            if (layer.number() >= first_new) work.close({census, is_last, work.write_layer(layer)});
            // The backward pass will need both at once.
            if (needs_.size() > 1 && needs_.back().own + needs_.end()[-2].own > workers_->memory())
                workers_->run_out_of_memory();
        });
    }

    void solve_from(WorkFile& work) {
        std::unique_ptr<Layer> next;
        for (std::size_t left = work.walked().size() - work.solved().size(); left-- > 0;) {
            const WorkFile::Walked& walked = work.walked()[left];
            announce("backward", number_of(walked));
            if (!next) {
                next = make_layer(number_of(walked) + 1);
                if (!work.solved().empty()) work.read_layer(work.solved().back().extents, *next, true);
            }
            std::unique_ptr<Layer> layer = make_layer(number_of(walked));
            work.read_layer(walked.extents, *layer, false);
            layer->number_slots();
            note_need(*layer, walked.census);
            const tablebase::Tally tally = solve_layer(*workers_, *layer, *next, walked.census);
            work.close(WorkFile::Solved{tally, work.write_layer(*layer)});
            next = std::move(layer);
        }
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
            const auto fill = [&](std::size_t item, tablebase::Block& block) {
                for (std::size_t i = item * entries; i < std::min((item + 1) * entries, order.size()); ++i) {
                    std::ranges::copy(dictionary_->key_at(order[i]), std::back_inserter(block.keys));
                    block.codes.push_back(layer.codes()[order[i]]);
                }
            };
            work.keep({tally, work.write_blocks((order.size() + entries - 1) / entries, fill)});
        });
    }

    // Estimates.

    void note_need(const Layer& layer, const LayerCensus& census) {
        needs_.push_back(
            {layer.number(), layer.bytes() + census.classes * sizeof(tablebase::Code), memory_for_inner_moves(census)});
    }

    double bytes_per_class() const {
        return dictionary_ ? static_cast<double>(Dictionary::bytes_per_class(plan_.game)) : sizeof(tablebase::Code);
    }

    void refuse_if_sample_is_too_large() {
        const auto fitting = static_cast<std::uint64_t>(static_cast<double>(workers_->memory()) / bytes_per_class());
        if (!dictionary_ && std::ranges::max(sizes_) / classes_->order() <= fitting) return;
        if (plan_.on_stage) plan_.on_stage("sampling");
        sampled_ = least_classes(*classes_, plan_.start, fitting, budget_);
        if (sampled_ > fitting) workers_->run_out_of_memory();
    }

    // The layers that are not yet walked are taken to be as full as the last that is.
    double estimate_by_layers() const {
        if (needs_.empty())
            return 2 * bytes_per_class() * static_cast<double>(std::ranges::max(sizes_) / classes_->order());
        const Need last = *std::ranges::max_element(needs_, {}, &Need::layer);
        const std::uint64_t largest = std::ranges::max(std::span(sizes_).subspan(last.layer));
        double most = static_cast<double>(2 * last.own + last.inner) * static_cast<double>(largest) /
                      static_cast<double>(sizes_[last.layer]);
        for (const Need need : needs_) most = std::max(most, static_cast<double>(2 * need.own + need.inner));
        return most;
    }

    std::string say_estimate() const {
        const auto as_cap = [&](double bytes) {
            const double with_margin = 1.25 * std::max(bytes, static_cast<double>(plan_.options.memory));
            return detail::write_bytes(static_cast<std::size_t>(std::min(with_margin, 1e18)) + detail::program_memory);
        };
        const std::string opening = fmt::format("the positions of {} do not fit in the memory cap.", plan_.game.spec());
        if (!dictionary_) {
            return fmt::format("{} There are at most {}, and they need a --memory of up to about {}.", opening,
                               say_roughly(std::accumulate(sizes_.begin(), sizes_.end(), 0.0)),
                               as_cap(estimate_by_layers()));
        }
        const auto classes = static_cast<double>(std::max(sampled_, dictionary_->size()));
        const double bytes = classes * bytes_per_class();
        if (!needs_.empty()) {
            return fmt::format("{} There are {} up to symmetry, and they need a --memory of about {}.", opening,
                               say_roughly(classes),
                               as_cap(bytes + static_cast<double>(needs_.back().own + needs_.back().inner)));
        }
        return fmt::format("{} There are over {}, and perhaps far more, so they need a --memory of over {}.", opening,
                           say_roughly(classes), as_cap(bytes));
    }

    const TablePlan& plan_;
    Budget& budget_;
    tablebase::Header header_;
    std::optional<Classes> classes_;
    std::vector<std::uint64_t> sizes_;
    std::optional<Dictionary> dictionary_;
    std::optional<Workers> workers_;
    std::optional<Reservation> dictionary_memory_;
    std::vector<Need> needs_;
    std::uint64_t sampled_ = 0;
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
