#pragma once

#include <string_view>
#include <vector>

namespace zermelo::test {

// One of the product's readers, as a fuzzer drives it. Its seeds are in seeds/NAME.
struct Reader {
    std::string_view name;
    void (*read)(std::string_view input);

    // False if it throws Error. Any other exception is a fault, as is std::logic_error for what was misread.
    bool accepts(std::string_view input) const;
};

const std::vector<Reader>& readers();

}  // namespace zermelo::test
