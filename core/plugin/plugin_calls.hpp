#pragma once

#include <fmt/format.h>

#include "plugin/reply.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::detail {

// Calls the functions of a plugin's game, and turns their failures into Errors.
struct PluginCalls {
    template <class Result, class... Parameters, class... Given>
    Result call(const char* what, Result (*function)(Parameters...), Given... given) const {
        Reply reply;
        if constexpr (std::is_void_v<Result>) {
            function(rules, given..., &reply);
            if (reply.failure) fail(what, *reply.failure);
        } else {
            const Result result = function(rules, given..., &reply);
            if (reply.failure) fail(what, *reply.failure);
            return result;
        }
    }

    template <class Function, class Subject>
    std::string text_of(const char* what, Function function, Subject subject) const {
        Reply reply;
        function(rules, subject, &reply);
        if (reply.failure) fail(what, *reply.failure);
        return std::move(reply.written);
    }

    Player player_of(const char* what, std::int32_t code) const {
        if (code != ZERMELO_X && code != ZERMELO_O) fail(what, "it gave neither X nor O.");
        return static_cast<Player>(code);
    }

    std::optional<Outcome> outcome_of(const char* what, std::int32_t code) const {
        if (code == ZERMELO_NONE) return std::nullopt;
        if (code < ZERMELO_X_WINS || code > ZERMELO_O_WINS) fail(what, "it gave a value that is no outcome.");
        return static_cast<Outcome>(code);
    }

    [[noreturn, gnu::cold]] void fail(std::string_view what, std::string_view cause) const {
        throw Error(fmt::format("{} failed in {}() of the plugin {}: {}", game, what, quote(file), cause));
    }

    zermelo_game table;  // with nulls for what the plugin's ABI lacks
    std::string game;    // its spec
    std::string file;
    void* rules = nullptr;
};

}  // namespace zermelo::detail
