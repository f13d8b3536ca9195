// Holds the manual's examples, pictures and links against the program and the source tree.

#include <gmock/gmock.h>

#include <regex>

#include "support/experiments.hpp"

namespace zermelo::test {
namespace {

namespace fs = std::filesystem;

const fs::path source_folder = SOURCE_FOLDER;

std::vector<fs::path> pages_in(const std::string& folder) {
    std::vector<fs::path> pages;
    for (const fs::path& file : fs::directory_iterator(source_folder / folder)) {
        if (file.extension() == ".md") pages.push_back(file);
    }
    return pages;
}

std::string without_times(const std::string& text) {
    return std::regex_replace(text, std::regex(R"( in [0-9.]+ m?s|"seconds":[0-9.e-]+)"), "");
}

// Fonts and versions of Graphviz move them about.
std::multiset<std::string> words_in_picture(const fs::path& path) {
    std::ifstream file(path);
    std::multiset<std::string> words;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("<text")) words.insert(line.substr(line.find('>')));
    }
    return words;
}

// Runs the page's console blocks in `folder`, and returns the number of commands. A block after a line that ends in
// "`NAME.toml`:" is saved as that file.
std::size_t expect_examples_hold(const fs::path& page, const ScratchFolder& folder) {
    const std::string text = text_in(page);
    const std::regex file_name("`(\\w+\\.toml)`:\n\n```toml\n");
    for (std::sregex_iterator name(text.begin(), text.end(), file_name); name != std::sregex_iterator(); ++name) {
        const std::string rest = name->suffix();
        folder.write(name->str(1), rest.substr(0, rest.find("```")));
    }
    std::vector<std::pair<std::string, std::string>> examples;
    std::istringstream lines(text);
    bool is_inside = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```")) {
            is_inside = line == "```console";
        } else if (is_inside && line.starts_with("$ ")) {
            examples.emplace_back(line.substr(2), "");
        } else if (is_inside) {
            examples.back().second += line + '\n';
        }
    }
    for (const auto& [command, shown] : examples) {
        const std::string script = "cd \"$1\" && PATH=$(dirname \"$2\"):$PATH && exec 2>&1 && " + command;
        const Finished finished = Process({"sh", "-c", script, "sh", folder.path(), ZERMELO_PROGRAM}).wait();
        EXPECT_EQ(without_times(finished.out), without_times(shown)) << page << ": " << command;
    }
    return examples.size();
}

// As Markdown renderers make them from the headings.
std::set<std::string> anchors_in(const fs::path& page) {
    std::set<std::string> anchors;
    std::ifstream file(page);
    for (std::string line; std::getline(file, line);) {
        if (!line.starts_with('#')) continue;
        std::string anchor = std::regex_replace(line, std::regex("^#+ |[^\\w -]"), "");
        for (char& letter : anchor) letter = letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
        anchors.insert(anchor);
    }
    return anchors;
}

TEST(SlowManual, ShowsWhatTheProgramPrintsAndDraws) {
    std::size_t commands = 0;
    int pictures = 0;
    for (const fs::path& page : pages_in("docs")) {
        const ScratchFolder folder;
        fs::create_directory(folder.path() + "/pictures");
        commands += expect_examples_hold(page, folder);
        for (const fs::path& made : fs::directory_iterator(folder.path() + "/pictures")) {
            ++pictures;
            const auto words = words_in_picture(made);
            EXPECT_FALSE(words.empty());
            EXPECT_EQ(words, words_in_picture(source_folder / "docs/pictures" / made.filename()));
        }
    }
    EXPECT_GE(commands, 30);
    EXPECT_EQ(pictures, 3);
}

TEST(SlowManual, EveryLinkLeadsSomewhere) {
    const std::regex link(R"(\]\(([^):#]*)(#([^)]*))?\))");
    std::size_t links = 0;
    for (const char* folder : {".", "docs", "experiments"}) {
        for (const fs::path& page : pages_in(folder)) {
            const std::string text = text_in(page);
            for (std::sregex_iterator at(text.begin(), text.end(), link); at != std::sregex_iterator(); ++at, ++links) {
                const fs::path target = at->length(1) == 0 ? page : page.parent_path() / at->str(1);
                EXPECT_TRUE(fs::exists(target) && (at->length(3) == 0 || anchors_in(target).contains(at->str(3))))
                    << page << ": " << at->str();
            }
        }
    }
    EXPECT_GT(links, 100);
}

}  // namespace
}  // namespace zermelo::test
