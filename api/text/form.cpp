#include "text/form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "zermelo/detail/cgroup.hpp"
#include "zermelo/detail/quantities.hpp"

namespace zermelo::api {

std::string Option::flag() const {
    std::string text = "--" + std::string(name);
    std::ranges::replace(text, '_', '-');
    return text;
}

const Json* Form::take(Option option) {
    const auto found = given_.find(options_.emplace_back(std::move(option)).name);
    return found == given_.end() ? nullptr : &*found;
}

std::uint64_t Form::whole(const Json& value, std::uint64_t least, std::uint64_t most) const {
    const std::uint64_t number = value.is_number_unsigned() ? value.get<std::uint64_t>() : 0;
    if (value.is_number_unsigned() && number >= least && number <= most) return number;
    return detail::read_number(text_of(value), options_.back().flag(), least, most);
}

void Form::flag(bool& member, std::string_view name, std::string_view help) {
    if (const Json* value = take({name, "", help, Option::Kind::flag})) member = *value;
}

void Form::file(std::filesystem::path& member, Option option) {
    const Json* value = take(std::move(option));
    if (value == nullptr) return;
    const std::string path = text_of(*value);
    if (path.empty()) throw Error(options_.back().flag() + " needs a file's name.");
    member = folder_ / path;
}

void Form::list(std::vector<std::string>& member, Option option) {
    std::string items;
    text(items, std::move(option));
    for (const std::string_view item : detail::split(items, ", ")) {
        if (!item.empty()) member.emplace_back(item);
    }
}

void Form::side(std::optional<Player>& member, std::string_view name, std::string_view help) {
    if (const Json* value = take({name, "X|O", help, Option::Kind::value, {"X", "O"}})) {
        const Option& option = options_.back();
        member = static_cast<Player>(detail::choose(text_of(*value), option.words, "side for " + option.flag()));
    }
}

void Form::choice(std::string& member, Option option, std::vector<std::string> words, std::string_view what) {
    option.words = std::move(words);
    option.fallback = member;
    if (const Json* value = take(std::move(option)))
        member = options_.back().words[detail::choose(text_of(*value), options_.back().words, what)];
}

void Form::seconds(std::optional<double>& member, Option option) {
    const Json* value = take(std::move(option));
    if (member && !(*member >= 0)) refuse(*member, "0 seconds or more");
    if (value == nullptr) return;
    const double number = value->is_number() ? value->get<double>() : -1;
    const bool is_good = number >= 0 && number <= detail::most_seconds;
    member = is_good ? number : detail::read_seconds(text_of(*value), options_.back().flag());
}

void Form::memory(std::size_t& member, std::string_view help) {
    const std::size_t own = member;
    // A program's choice cannot be told from the default, so it is lowered and never refused as too large.
    member = detail::fitted_to_cgroup(std::max(own, detail::least_memory));
    const std::string fallback = member == detail::usual_memory_cap ? "1G" : fmt::format("{}M", member >> 20);
    const Json* value = take({"memory", "SIZE", help, Option::Kind::value, {}, fallback});
    if (own < detail::least_memory)
        refuse(fmt::format("{} bytes", own), fmt::format("at least {}", detail::least_memory));
    if (value == nullptr) return;
    member = value->is_number_unsigned() ? value->get<std::size_t>() : detail::read_bytes(text_of(*value), "--memory");
    static const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    const std::size_t most = std::min(installed, detail::cgroup_limits().memory);
    if (member >= detail::least_memory && member <= most) return;
    const std::string text = detail::quote(text_of(*value));
    if (member < detail::least_memory)
        throw Error(fmt::format("--memory: {} is too small. Give at least 16M, with its unit.", text));
    throw Error(fmt::format("--memory: {} is more than {}. Give at most {}M.", text,
                            most < installed ? "the cgroup of this container or job allows" : "this machine has",
                            most >> 20));
}

void Form::allow_one_of(std::initializer_list<std::string_view> names) const {
    std::vector<std::string> flags;
    for (const std::string_view name : names) {
        if (given_.contains(name)) flags.push_back(Option{name, "", ""}.flag().substr(2));
    }
    if (flags.size() > 1) api::allow_one_of({{flags[0], true}, {flags[1], true}});
}

}  // namespace zermelo::api
