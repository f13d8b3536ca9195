/* The pile of ABI 2, with one symmetry and with ranks, against the frozen header of ABI 4. A layer is a third of the
 * stones that are gone, and a rank is the state. */

#include "plugin_abi.h"

#define zermelo_plugin_entry pile_entry /* NOLINT(readability-identifier-naming) */
#include "../abi2/pile.c"
#undef zermelo_plugin_entry

/* NOLINTBEGIN(misc-unused-parameters) */

static int32_t symmetries(const void* rules, struct zermelo_reply* reply) { return 1; }

static void image(const void* rules, const void* state, int32_t symmetry, void* found, struct zermelo_reply* reply) {
    *(int32_t*)found = number_in(state);
}

static size_t layers(const void* rules, uint64_t* sizes, size_t room, struct zermelo_reply* reply) {
    for (size_t i = 0; i < 11 && i < room; ++i) sizes[i] = 62;
    return 11;
}

static struct zermelo_rank rank(const void* rules, const void* state, struct zermelo_reply* reply) {
    const struct zermelo_rank found = {(30 - number_in(state) / 2) / 3, (uint64_t)number_in(state)};
    return found;
}

static void unrank(const void* rules, struct zermelo_rank given, void* state, struct zermelo_reply* reply) {
    *(int32_t*)state = (int32_t)given.rank;
}

static size_t expand_rank(const void* rules, struct zermelo_rank given, int32_t wants_all, const int32_t* chosen,
                          size_t chosen_count, struct zermelo_ranked_node* node, uint64_t* children, size_t room,
                          struct zermelo_reply* reply) {
    const int32_t state = (int32_t)given.rank;
    int32_t legal[3];
    const size_t count = moves(rules, &state, legal, 3, reply);
    node->to_move = to_move(rules, &state, reply);
    node->outcome = outcome(rules, &state, reply);
    node->members = 1;
    for (size_t i = 0; i < count && i < room; ++i) {
        int32_t next = 0;
        play(rules, &state, legal[i], &next, reply);
        children[i] = 4 * (uint64_t)next + (rank(rules, &next, reply).layer > given.layer ? 2 : 0);
    }
    return count;
}

const struct zermelo_plugin* zermelo_plugin_entry(struct zermelo_reply* reply) {
    static struct zermelo_game game;
    static const struct zermelo_game* const games[] = {&game};
    static const struct zermelo_plugin plugin = {ZERMELO_ABI, games, 1, NULL, 0};
    game = *pile_entry(reply)->games[0];
    game.symmetries = symmetries;
    game.image = image;
    game.layers = layers;
    game.rank = rank;
    game.unrank = unrank;
    game.expand_rank = expand_rank;
    return &plugin;
}

/* NOLINTEND(misc-unused-parameters) */
