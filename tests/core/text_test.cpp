#include "zermelo/detail/text.hpp"

#include "support/scratch_folder.hpp"
#include "zermelo/detail/input_file.hpp"

namespace zermelo::test {
namespace {

TEST(Text, OnlyControlCharactersAndStrayBytesAreEscaped) {
    // The bidirectional ones are closed again, or the compiler would warn of this line.
    const std::string text = "a\x1B[\x7F\u009B\u202E\u202C\u2066\u2069\u2028\r\x9B\xE4-\té井🔴\n";
    EXPECT_EQ(detail::printable(text), R"(a\u001b[\u007f\u009b\u202e\u202c\u2066\u2069\u2028\u000d\x9b\xe4-)"
                                       "\té井🔴\n");
    EXPECT_EQ(detail::blank_controls(text), "a [          - é井🔴 ");
}

// Whatever the size of a block, some line end lies across two of them.
TEST(TextFile, ALineEndIsOneWhereverABlockEnds) {
    const ScratchFolder folder;
    std::string saved = "\xEF\xBB\xBF";
    std::string meant;
    for (int i = 0; i < 100'000; ++i) {
        saved += "a\r\n";
        meant += "a\n";
    }
    EXPECT_TRUE(detail::read_text_file(folder.write("text", saved + "\rb"), 1) == meant + "\nb");
}

TEST(TextFile, ALongLineIsCutAndTheNextIsWhole) {
    const ScratchFolder folder;
    detail::TextFile file(folder.write("text", std::string(100'000, 'a') + "\n\nlast"));
    for (const char* line : {"aaaaa", "", "last"}) EXPECT_EQ(file.read_line(5), line);
    EXPECT_EQ(file.read_line(5), std::nullopt);
}

}  // namespace
}  // namespace zermelo::test
