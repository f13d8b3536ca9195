/* A plugin in plain C that uses what ABI 2 adds. Take 1 to 3 of 30 stones, and the last to take wins. A state is twice
 * the stones, plus the side to move. */

#include <stdio.h>
#include <stdlib.h>

#include "plugin_abi.h"

/* C cannot leave a parameter unnamed. NOLINTBEGIN(misc-unused-parameters) */

#ifndef FEATURE_WORDS
#define FEATURE_WORDS 1
#endif

static int32_t number_in(const void* state) { return *(const int32_t*)state; }

static void say(int32_t number, struct zermelo_reply* reply) {
    char text[16];
    reply->text(reply, text, (size_t)snprintf(text, sizeof text, "%d", number));
}

static void* make(const struct zermelo_spec* spec, struct zermelo_reply* reply) { return NULL; }
static void destroy(void* rules) {}
static void start(const void* rules, int32_t first, void* state, struct zermelo_reply* reply) { *(int32_t*)state = 60; }
static int32_t to_move(const void* rules, const void* state, struct zermelo_reply* reply) {
    return number_in(state) % 2;
}

static int32_t outcome(const void* rules, const void* state, struct zermelo_reply* reply) {
    if (number_in(state) > 1) return ZERMELO_NONE;
    return number_in(state) == ZERMELO_O ? ZERMELO_X_WINS : ZERMELO_O_WINS;
}

static size_t moves(const void* rules, const void* state, int32_t* list, size_t room, struct zermelo_reply* reply) {
    const size_t count = number_in(state) < 6 ? (size_t)number_in(state) / 2 : 3;
    for (size_t i = 0; i < count && i < room; ++i) list[i] = (int32_t)i + 1;
    return count;
}

static void play(const void* rules, const void* state, int32_t move, void* next, struct zermelo_reply* reply) {
    *(int32_t*)next = (number_in(state) - 2 * move) ^ 1;
}

static void key(const void* rules, const void* state, uint64_t* words, struct zermelo_reply* reply) {
    words[0] = (uint64_t)number_in(state);
}

static void write_move(const void* rules, int32_t move, struct zermelo_reply* reply) { say(move, reply); }
static void write_position(const void* rules, const void* state, struct zermelo_reply* reply) {
    say(number_in(state), reply);
}

static void read_position(const void* rules, const char* text, int32_t side, void* state, struct zermelo_reply* reply) {
    *(int32_t*)state = (int32_t)(strtoul(text, NULL, 10) % 62);
}

static void features(const void* rules, const void* state, const struct zermelo_question* question, uint64_t* words,
                     struct zermelo_reply* reply) {
    words[0] = (uint64_t)1 << number_in(state) / 2;
}

const struct zermelo_plugin* zermelo_plugin_entry(struct zermelo_reply* reply) {
    static const struct zermelo_technique learning = {"learning", "knows the pile's size", ZERMELO_FEATURES};
    static const struct zermelo_game game = {.about = {"pile", "take up to three stones", NULL, 0},
                                             .state_bytes = sizeof(int32_t),
                                             .key_words = 1,
                                             .make = make,
                                             .destroy = destroy,
                                             .start = start,
                                             .to_move = to_move,
                                             .outcome = outcome,
                                             .moves = moves,
                                             .play = play,
                                             .key = key,
                                             .write_move = write_move,
                                             .write_position = write_position,
                                             .read_position = read_position,
                                             .techniques = &learning,
                                             .technique_count = 1,
                                             .feature_words = FEATURE_WORDS,
                                             .features = features};
    static const struct zermelo_game* const games[] = {&game};
    static const struct zermelo_plugin plugin = {ZERMELO_ABI, games, 1, NULL, 0};
    return &plugin;
}

/* NOLINTEND(misc-unused-parameters) */
