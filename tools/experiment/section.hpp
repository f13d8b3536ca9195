#pragma once

#include "experiment.hpp"
#include "zermelo/detail/toml_file.hpp"

namespace zermelo::experiment {

// One table of an experiment file. Its keys may have - or _, in either case. Every fault is an Error with its place.
class Section {
public:
    struct Entry {
        std::string key;  // as field_name writes it
        const toml::node* node;
        std::string spelling = {};
    };

    Section(const detail::TomlFile& file, const toml::table& table);

    std::size_t line() const { return line_; }
    const std::vector<Entry>& entries() const { return entries_; }  // in the file's order
    const Entry* find(std::string_view key) const;

    void allow_only(const std::vector<std::string>& keys, std::string_view what, std::string_view hint = "") const;
    // Adds the entries of `base` whose keys are not here.
    void inherit(const Section& base);

    // These give an empty value for a key that is absent.
    std::string text(std::string_view key) const;
    bool flag(std::string_view key) const;
    FieldNames names(std::string_view key) const;  // one, or a list
    Section table(std::string_view key) const;
    std::vector<Section> tables(std::string_view key) const;

    // Text, a number, true or false, or a list of such values.
    Json value(const Entry& entry) const;
    // Every entry, and those of nested tables under their paths, such as outcomes.X.
    std::vector<Entry> leaves() const;

    [[noreturn]] void refuse(const Entry& entry, std::string_view cause) const;
    [[noreturn]] void refuse(std::string_view cause) const { file_->refuse(line_, {}, cause); }

private:
    const detail::TomlFile* file_;
    std::size_t line_;
    std::vector<Entry> entries_;
};

}  // namespace zermelo::experiment
