#include "line/rule_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "line/line_game.hpp"
#include "zermelo/detail/board.hpp"
#include "zermelo/detail/input_file.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/detail/toml_file.hpp"

namespace zermelo::games {
namespace {

// An Error in the text, not yet told which file and key it is about.
class Fault : public Error {
public:
    Fault(const toml::node& node, const std::string& message) : Error(message), line(node.source().begin.line) {}

    std::size_t line;
};

const toml::array& array_in(const toml::node& node, std::string_view example) {
    if (!node.is_array()) throw Fault(node, fmt::format("a list is needed, such as {}.", example));
    return *node.as_array();
}

const std::string& text_in(const toml::node& node) {
    if (!node.is_string()) throw Fault(node, "text in quotes is needed.");
    const std::string& text = node.as_string()->get();
    if (detail::has_control_character(text)) {
        throw Fault(node, fmt::format("{} has a control character.", detail::quote(text)));
    }
    return text;
}

// Each reads one key, after those above it.
class RuleReader {
public:
    Board board;
    LineRule rule = LineRule::normal;
    std::string title;

    void read_name(const toml::node& node) { title = text_in(node); }

    void read_rule(const toml::node& node) {
        const std::string& text = text_in(node);
        rule = value_named(named_line_rules, detail::lower_case(text) == "misère" ? "misere" : text, "rule");
    }

    void read_cells(const toml::node& node) {
        if (!node.is_integer()) throw Fault(node, "a whole number is needed, such as 7. Names go in cell_names.");
        const std::int64_t cells = node.as_integer()->get();
        if (cells < 1) throw Fault(node, "a board needs at least 1 cell.");
        if (cells > detail::most_cells) throw Fault(node, fmt::format("the limit is {} cells.", detail::most_cells));
        board.cells = static_cast<int>(cells);
        for (Cell cell = 0; cell < board.cells; ++cell) board.cell_names.push_back(std::to_string(cell));
    }

    void read_cell_names(const toml::node& node) {
        const toml::array& names = array_in(node, R"(["a", "b", "c"])");
        if (std::ssize(names) != board.cells) {
            throw Fault(node, fmt::format("there are {} names for {} cells.", names.size(), board.cells));
        }
        for (Cell cell = 0; cell < board.cells; ++cell) {
            const std::string& name = board.cell_names[cell] = text_in(names[cell]);
            if (!cell_named_.emplace(name, cell).second) {
                throw Fault(names[cell], fmt::format("two cells are named {}.", detail::quote(name)));
            }
        }
        detail::check_cell_names(board);
    }

    void read_lines(const toml::node& node) {
        for (const toml::node& given : array_in(node, "[[0, 1, 2], [0, 3, 4]]")) {
            Line& line = board.lines.emplace_back();
            for (const toml::node& item : array_in(given, "[0, 1, 2], for each line")) {
                const Cell cell = cell_in(item);
                if (std::ranges::count(line, cell) != 0) {
                    throw Fault(item, fmt::format("a line holds cell {} twice.", board.cell_names[cell]));
                }
                line.push_back(cell);
            }
            if (line.empty()) throw Fault(given, "a line has no cells.");
        }
        detail::tidy_lines(board);
    }

private:
    Cell cell_in(const toml::node& node) const {
        if (node.is_string()) {
            const std::string& name = text_in(node);
            if (const auto named = cell_named_.find(name); named != cell_named_.end()) return named->second;
            throw Fault(node,
                        fmt::format("no cell is named {}. List it in cell_names, or give a number without quotes.",
                                    detail::quote(name)));
        }
        if (!node.is_integer()) throw Fault(node, "a cell is a whole number, or a name in quotes.");
        const std::int64_t cell = node.as_integer()->get();
        if (cell < 0 || cell >= board.cells) {
            throw Fault(node,
                        fmt::format("there is no cell {}. Cells are numbered from 0 to {}.", cell, board.cells - 1));
        }
        return static_cast<Cell>(cell);
    }

    std::map<std::string, Cell> cell_named_;
};

struct RuleKey {
    std::string_view name;
    void (RuleReader::*read)(const toml::node&);
    std::string_view example = {};  // of a key that must be there
};

constexpr std::array<RuleKey, 5> rule_keys{{
    {"name", &RuleReader::read_name},
    {"rule", &RuleReader::read_rule},
    {"cells", &RuleReader::read_cells, "7"},
    {"cell_names", &RuleReader::read_cell_names},
    {"lines", &RuleReader::read_lines, "[[0, 1, 2], [0, 3, 4]]"},
}};

void check_rule_key(const detail::TomlFile& file, const toml::key& key) {
    const std::size_t line = key.source().begin.line;
    std::string_view meant;
    try {
        meant = rule_keys[detail::choose(key.str(), detail::names_of(rule_keys), "key")].name;
    } catch (const Error& error) {
        file.refuse(line, {}, error.what());
    }
    if (meant != key.str()) file.refuse(line, key.str(), fmt::format("write it as \"{}\".", meant));
}

RuleReader read_rules(const std::string& path, const std::string& text) {
    const detail::TomlFile file(path, text);
    for (const auto& [key, value] : file.table()) check_rule_key(file, key);
    RuleReader reader;
    for (const RuleKey& key : rule_keys) {
        const toml::node* node = file.table().get(key.name);
        if (node == nullptr && key.example.empty()) continue;
        if (node == nullptr) {
            throw Error(
                fmt::format("{0}: key \"{1}\" is missing. Add a line such as: {1} = {2}", path, key.name, key.example));
        }
        try {
            (reader.*key.read)(*node);
        } catch (const Fault& fault) {
            file.refuse(fault.line, key.name, fault.what());
        } catch (const Error& error) {
            file.refuse(node->source().begin.line, key.name, error.what());
        }
    }
    return reader;
}

}  // namespace

detail::RuleFile read_rule_file(const std::string& path, std::size_t memory_cap) {
    return parse_rule_file(path, detail::read_text_file(path, detail::TomlFile::most_mebibytes), memory_cap);
}

detail::RuleFile parse_rule_file(const std::string& path, const std::string& text, std::size_t memory_cap) {
    // The tables of its lines take less than its reading does, and take the same memory after it.
    const std::size_t memory = detail::memory_for_input(fmt::format("the rule file {}", detail::quote(path)),
                                                        detail::TomlFile::memory_to_read(text), memory_cap);
    RuleReader file = read_rules(path, text);
    const auto board = std::make_shared<const Board>(std::move(file.board));
    const detail::TopologyKind topology{{path, "a rule file"}, [board](const Spec& /*spec*/) { return *board; }};
    return {line_game_kind(topology, file.rule, file.title), topology, text, memory};
}

}  // namespace zermelo::games
