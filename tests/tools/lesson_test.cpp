// Runs the commands of docs/lesson.md, and compares what it shows with what they print and draw.

#include <gmock/gmock.h>

#include <regex>

#include "support/program.hpp"
#include "support/scratch_folder.hpp"

namespace zermelo::test {
namespace {

std::string without_times(const std::string& text) {
    return std::regex_replace(text, std::regex(" in [0-9.]+ m?s"), "");
}

// Fonts and versions of Graphviz move them about.
std::multiset<std::string> words_in_picture(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::multiset<std::string> words;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("<text")) words.insert(line.substr(line.find('>')));
    }
    return words;
}

TEST(SlowLesson, ShowsWhatTheProgramPrintsAndDraws) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder.path() + "/pictures");
    std::vector<std::pair<std::string, std::string>> examples;
    std::ifstream page(SOURCE_FOLDER "/docs/lesson.md");
    bool is_inside = false;
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("```")) {
            is_inside = line == "```console";
        } else if (is_inside && line.starts_with("$ ")) {
            examples.emplace_back(line.substr(2), "");
        } else if (is_inside) {
            examples.back().second += line + '\n';
        }
    }
    EXPECT_GE(examples.size(), 8);
    for (const auto& [command, shown] : examples) {
        const std::string script = "cd \"$1\" && PATH=$(dirname \"$2\"):$PATH && exec 2>&1 && " + command;
        const Finished finished = Process({"sh", "-c", script, "sh", folder.path(), ZERMELO_PROGRAM}).wait();
        EXPECT_EQ(without_times(finished.out), without_times(shown)) << command;
    }
    int pictures = 0;
    for (const auto& made : std::filesystem::directory_iterator(folder.path() + "/pictures")) {
        ++pictures;
        const auto words = words_in_picture(made);
        EXPECT_FALSE(words.empty());
        EXPECT_EQ(words,
                  words_in_picture(std::filesystem::path(SOURCE_FOLDER "/docs/pictures") / made.path().filename()));
    }
    EXPECT_EQ(pictures, 3);
}

}  // namespace
}  // namespace zermelo::test
