#include "symmetry/listed_group.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "zermelo/detail/ranking.hpp"

namespace zermelo::games {

std::optional<ListedGroup> ListedGroup::of(const Automorphisms& group) {
    if (std::strtod(group.order.c_str(), nullptr) > detail::most_listed_symmetries) return std::nullopt;
    const std::size_t cells = group.orbits.size();

    ListedGroup listed;
    Permutation product(cells);
    std::iota(product.begin(), product.end(), 0);
    listed.elements_.push_back(product);
    std::set<Permutation> seen{product};
    for (std::size_t i = 0; i < listed.elements_.size(); ++i) {
        for (const Permutation& generator : group.generators) {
            for (std::size_t cell = 0; cell < cells; ++cell) product[cell] = generator[listed.elements_[i][cell]];
            if (seen.insert(product).second) listed.elements_.push_back(product);
        }
    }

    listed.anchors_ = group.orbits;
    listed.anchoring_.resize(cells);
    for (int i = 0; i < std::ssize(listed.elements_); ++i) {
        for (std::size_t cell = 0; cell < cells; ++cell) {
            if (listed.elements_[i][cell] == listed.anchors_[cell]) listed.anchoring_[cell].push_back(i);
        }
    }
    return listed;
}

std::vector<Permutation> ListedGroup::involutions() const {
    std::vector<Permutation> found;
    // The first is the identity.
    std::copy_if(elements_.begin() + 1, elements_.end(), std::back_inserter(found), [](const Permutation& element) {
        return std::ranges::all_of(element, [&](Cell cell) { return element[element[cell]] == cell; });
    });
    return found;
}

void keep_leading_cells(std::span<const Permutation> elements, std::span<const Cell> played, std::vector<Move>& moves) {
    for (const Permutation& element : elements) {
        if (std::ranges::all_of(played, [&](Cell cell) { return element[cell] == cell; })) {
            std::erase_if(moves, [&](Move move) { return element[move] < move; });
        }
    }
}

}  // namespace zermelo::games
