/* The pile of ABI 2, with an evaluation, against the frozen header of ABI 3. */

#include "plugin_abi.h"

#define zermelo_plugin_entry pile_entry /* NOLINT(readability-identifier-naming) */
#include "../abi2/pile.c"
#undef zermelo_plugin_entry

/* NOLINTBEGIN(misc-unused-parameters) */

static int32_t evaluate(const void* rules, const void* state, struct zermelo_reply* reply) {
    return number_in(state) / 2 % 4 == 0 ? -7 : 7;
}

const struct zermelo_plugin* zermelo_plugin_entry(struct zermelo_reply* reply) {
    static struct zermelo_game game;
    static const struct zermelo_game* const games[] = {&game};
    static const struct zermelo_plugin plugin = {ZERMELO_ABI, games, 1, NULL, 0};
    game = *pile_entry(reply)->games[0];
    game.evaluate = evaluate;
    return &plugin;
}

/* NOLINTEND(misc-unused-parameters) */
