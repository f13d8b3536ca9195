/* The pile of ABI 2, with declarations, against the frozen header of ABI 5. The winner scores 7, and the picture is one
 * cell with the mover's mark. */

#include "plugin_abi.h"

#define zermelo_plugin_entry pile_entry /* NOLINT(readability-identifier-naming) */
#include "../abi2/pile.c"
#undef zermelo_plugin_entry

/* NOLINTBEGIN(misc-unused-parameters) */

static void declare(const void* rules, struct zermelo_declarations* declared, struct zermelo_reply* reply) {
    static const struct zermelo_place place = {0, 0, 0};
    static const struct zermelo_board board = {.cells = 1, .places = &place, .place_count = 1};
    declared->has_draws = 0;
    declared->most_score = 9;
    reply->text(reply, "Take stones.", 12);
    reply->board(reply, &board);
}

static int32_t score(const void* rules, const void* state, struct zermelo_reply* reply) {
    return outcome(rules, state, reply) == ZERMELO_X_WINS ? 7 : -7;
}

static char mark(const void* rules, const void* state, int32_t cell, struct zermelo_reply* reply) {
    return to_move(rules, state, reply) == ZERMELO_X ? 'X' : 'O';
}

static int32_t lands_on(const void* rules, const void* state, int32_t move, struct zermelo_reply* reply) { return 0; }

const struct zermelo_plugin* zermelo_plugin_entry(struct zermelo_reply* reply) {
    static struct zermelo_game game;
    static const struct zermelo_game* const games[] = {&game};
    static const struct zermelo_plugin plugin = {ZERMELO_ABI, games, 1, NULL, 0};
    game = *pile_entry(reply)->games[0];
    game.declare = declare;
    game.score = score;
    game.mark = mark;
    game.lands_on = lands_on;
    return &plugin;
}

/* NOLINTEND(misc-unused-parameters) */
