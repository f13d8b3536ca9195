#pragma once

#include <array>

namespace zermelo::games {

// A count from 0 to 7 for each line of a set. Each binary digit is a set too, so many counts change in a few steps.
template <class Lines>
class LineCounts {
public:
    // Their counts are 0 so far.
    void assign(const Lines& lines, int count) {
        for (int digit = 0; digit < 3; ++digit) digits_[digit] |= lines.only_if((count >> digit & 1) != 0);
    }

    void raise(Lines lines) {
        for (Lines& digit : digits_) lines &= ~(digit ^= lines);
    }

    void lower(Lines lines) {
        for (Lines& digit : digits_) lines &= digit ^= lines;
    }

    Lines at(int count) const {
        Lines lines = ~Lines();
        for (int digit = 0; digit < 3; ++digit) lines &= (count >> digit & 1) != 0 ? digits_[digit] : ~digits_[digit];
        return lines;
    }

    const Lines& above_three() const { return digits_[2]; }

private:
    std::array<Lines, 3> digits_;
};

}  // namespace zermelo::games
