#pragma once

#include <fmt/format.h>

#include "checker.hpp"
#include "plain_rules.hpp"

namespace zermelo::checker {

// Checks that each entry's value follows from those of its children. Only the true values can pass: by induction on the
// plies, every win is real and no quicker one is missed, so all that remains is drawn. How the table finds an entry is
// not trusted. The entry that it gives for a child must be that child, as the rules here make it, or an image of it.
template <class PlainRules>
class TableCheck {
public:
    using State = typename PlainRules::State;

    TableCheck(const PlainRules& rules, const TableRequest& request) : rules_(rules), request_(request) {
        for (const CellMap& images : request.symmetries) {
            if (images.size() != rules.mapped_cells() || !rules.is_symmetry(images))
                throw Rejection("it uses a permutation that is no symmetry of the board.");
        }
    }

    void check(TableSource& source) const {
        const proof::Header& header = request_.header;
        require(is_image(rules_.read(header.position, header.mover), request_.start.position), request_.start,
                "is not its start");
        std::vector<TableEntry> children;
        for (TableEntry entry; source.next(entry, children);) check(entry, children);
    }

private:
    void check(const TableEntry& entry, std::span<const TableEntry> children) const {
        const State state = state_of(entry.position);
        if (const std::optional<Outcome> outcome = rules_.outcome(state))
            return require(entry.value == tablebase::Value{*outcome, 0}, entry, "is finished, and has another result");
        const Codes moves = rules_.moves(state);
        require(!moves.empty() && moves.size() == children.size(), entry, "has other moves");
        for (std::size_t i = 0; i < moves.size(); ++i)
            require(is_image(rules_.play(state, moves[i]), children[i].position), entry, "has other children");
        const auto score = [&](const TableEntry& child) { return child.value.score_for(state.mover); };
        require(entry.value == std::ranges::max_element(children, {}, score)->value.before(), entry,
                "has a value that does not follow from those of its moves");
    }

    State state_of(const Position& position) const {
        if constexpr (requires { rules_.state_of(position); }) {
            return rules_.state_of(position);
        } else {
            return rules_.read(request_.game.write_position(position), request_.game.to_move(position));
        }
    }

    bool is_image(const State& state, const Position& position) const {
        const State wanted = state_of(position);
        const auto is_wanted = [&, key = rules_.key(wanted)](const State& image) {
            return image.mover == wanted.mover && rules_.key(image) == key;
        };
        if (is_wanted(state)) return true;
        if constexpr (requires { state.position; }) {
            if (request_.trusted_symmetry == nullptr) return false;
            request_.trusted_symmetry->list_images(state.position, images_);
            return std::ranges::any_of(images_, [&](const Position& image) { return is_wanted({image, state.mover}); });
        } else {
            return std::ranges::any_of(request_.symmetries,
                                       [&](const CellMap& images) { return is_wanted(rules_.mapped(state, images)); });
        }
    }

    void require(bool holds, const TableEntry& entry, const char* fault) const {
        if (!holds)
            throw Rejection(
                fmt::format("the position \"{}\" {}.", request_.game.write_position(entry.position), fault));
    }

    const PlainRules& rules_;
    const TableRequest& request_;
    mutable std::vector<Position> images_;
};

}  // namespace zermelo::checker
