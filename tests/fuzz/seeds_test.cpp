#include "fuzz/readers.hpp"
#include "support/experiments.hpp"

namespace zermelo::test {
namespace {

class Seeds : public testing::TestWithParam<Reader> {};

TEST_P(Seeds, AreReadUnlessTheirNameSaysRefused) {
    int read = 0;
    for (const auto& seed :
         std::filesystem::directory_iterator(SOURCE_FOLDER "/tests/fuzz/seeds/" + std::string(GetParam().name))) {
        const bool is_good = !seed.path().filename().string().starts_with("refused");
        EXPECT_EQ(GetParam().accepts(text_in(seed.path())), is_good) << seed.path();
        read += is_good ? 1 : 0;
    }
    EXPECT_GT(read, 0);
}

INSTANTIATE_TEST_SUITE_P(, Seeds, testing::ValuesIn(readers()),
                         [](const auto& named) { return std::string(named.param.name); });

}  // namespace
}  // namespace zermelo::test
