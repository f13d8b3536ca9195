#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace zermelo::games {

// Pascal's triangle, which ranks sets: among the sets of k numbers, ordered by their greatest members first, the set
// c1 < c2 < … < ck has the rank C(c1, 1) + C(c2, 2) + … + C(ck, k).
class Binomials {
public:
    // Larger ones are given as this.
    static constexpr std::uint64_t largest = std::uint64_t{1} << 62;

    Binomials(int most_n, int most_k) : width_(most_n + 1), table_((most_k + 1) * width_) {
        std::fill_n(table_.begin(), width_, 1);
        for (int k = 1; k <= most_k; ++k) {
            for (int n = 1; n <= most_n; ++n)
                table_[k * width_ + n] = std::min((*this)(n - 1, k - 1) + (*this)(n - 1, k), largest);
        }
    }

    std::uint64_t operator()(int n, int k) const { return table_[k * width_ + n]; }

    // Gives `take` the members of a set of k numbers below n, from the greatest down.
    void unrank(std::uint64_t rank, int n, int k, auto take) const {
        for (; k > 0; --k) {
            while ((*this)(--n, k) > rank) {
            }
            rank -= (*this)(n, k);
            take(n);
        }
    }

private:
    std::size_t width_;
    std::vector<std::uint64_t> table_;
};

}  // namespace zermelo::games
