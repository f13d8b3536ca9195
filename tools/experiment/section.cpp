#include "section.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "row.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

// Every run of a sweep holds its own copy of a text.
constexpr std::size_t most_text_bytes = 4096;

void sort_by_place(std::vector<Section::Entry>& entries) {
    std::ranges::stable_sort(entries, [](const Section::Entry& a, const Section::Entry& b) {
        return a.node->source().begin < b.node->source().begin;
    });
}

}  // namespace

Section::Section(const detail::TomlFile& file, const toml::table& table)
    : file_(&file), line_(table.source().begin.line) {
    for (const auto& [key, node] : table) entries_.push_back({field_name(key.str()), &node, std::string(key.str())});
    std::ranges::sort(entries_, {}, &Entry::key);
    const auto twice = std::ranges::adjacent_find(entries_, {}, &Entry::key);
    if (twice != entries_.end()) refuse(*twice, "it is given twice, in two spellings.");
    sort_by_place(entries_);
}

const Section::Entry* Section::find(std::string_view key) const {
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    return found == entries_.end() ? nullptr : &*found;
}

void Section::allow_only(const std::vector<std::string>& keys, std::string_view what, std::string_view hint) const {
    for (const Entry& entry : entries_) {
        try {
            detail::choose(entry.key, keys, what);
        } catch (const Error& error) {
            refuse(entry, fmt::format("{}{}", error.what(), hint));
        }
    }
}

void Section::inherit(const Section& base) {
    for (const Entry& entry : base.entries_) {
        if (find(entry.key) == nullptr) entries_.push_back(entry);
    }
    sort_by_place(entries_);
}

std::string Section::text(std::string_view key) const {
    const Entry* entry = find(key);
    if (entry == nullptr) return "";
    if (!entry->node->is_string()) refuse(*entry, "text in quotes is needed.");
    return value(*entry);
}

bool Section::flag(std::string_view key) const {
    const Entry* entry = find(key);
    if (entry != nullptr && !entry->node->is_boolean()) refuse(*entry, "true or false is needed, without quotes.");
    return entry != nullptr && entry->node->as_boolean()->get();
}

FieldNames Section::names(std::string_view key) const {
    const Entry* entry = find(key);
    if (entry == nullptr) return {};
    FieldNames names;
    for (const Json& name : value(*entry)) {
        if (!name.is_string()) refuse(*entry, "a name in quotes is needed, or a list of names.");
        names.push_back(name);
    }
    return names;
}

Section Section::table(std::string_view key) const {
    const Entry* entry = find(key);
    if (entry == nullptr) return {*file_, toml::table()};
    if (!entry->node->is_table()) refuse(*entry, fmt::format("a table is needed: {} = {{ key = value }}.", key));
    return {*file_, *entry->node->as_table()};
}

std::vector<Section> Section::tables(std::string_view key) const {
    const Entry* entry = find(key);
    if (entry == nullptr) return {};
    if (!entry->node->is_array_of_tables()) {
        refuse(*entry, "a list of tables is needed. A heading needs two pairs of brackets, as in [[run]].");
    }
    std::vector<Section> sections;
    for (const toml::node& node : *entry->node->as_array()) sections.emplace_back(*file_, *node.as_table());
    return sections;
}

Json Section::value(const Entry& entry) const {
    const toml::node& node = *entry.node;
    if (node.is_boolean()) return node.as_boolean()->get();
    if (node.is_integer()) return node.as_integer()->get();
    if (node.is_floating_point()) {
        const double number = node.as_floating_point()->get();
        if (!std::isfinite(number)) refuse(entry, "a number must be finite. For no limit, leave the key out.");
        // So 1e6 is a node limit.
        const bool is_whole = number == std::floor(number) && std::abs(number) < 0x1p63;
        return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
    }
    if (node.is_string()) {
        const std::string& text = node.as_string()->get();
        if (text.size() > most_text_bytes)
            refuse(entry, fmt::format("the limit of a text is {} bytes.", most_text_bytes));
        if (text.find('\0') != std::string::npos) refuse(entry, "a text cannot hold the character U+0000.");
        return text;
    }
    if (!node.is_array()) refuse(entry, "text in quotes, a number, true or false is needed, or a list of them.");
    Json list = Json::array();
    for (const toml::node& item : *node.as_array()) list.push_back(value({entry.key, &item}));
    return list;
}

std::vector<Section::Entry> Section::leaves() const {
    std::vector<Entry> leaves;
    for (const Entry& entry : entries_) {
        if (!entry.node->is_table()) {
            leaves.push_back(entry);
            continue;
        }
        const std::vector<Entry> nested = Section(*file_, *entry.node->as_table()).leaves();
        if (nested.empty()) refuse(entry, "the table is empty.");
        for (const Entry& leaf : nested) leaves.push_back({fmt::format("{}.{}", entry.key, leaf.key), leaf.node});
    }
    return leaves;
}

void Section::refuse(const Entry& entry, std::string_view cause) const {
    file_->refuse(entry.node->source().begin.line, entry.key, cause);
}

}  // namespace zermelo::experiment
