/* ABI 5 as it was released. Never edit it: a plugin that was built against it must load for ever. */
#ifndef ZERMELO_PLUGIN_ABI_H
#define ZERMELO_PLUGIN_ABI_H

#include <stddef.h>
#include <stdint.h>

#define ZERMELO_ABI 5

enum { ZERMELO_NONE = -1 };
enum { ZERMELO_X, ZERMELO_O };
enum { ZERMELO_X_WINS, ZERMELO_DRAW, ZERMELO_O_WINS };
enum { ZERMELO_UNGLUED, ZERMELO_PLAIN, ZERMELO_TWISTED };
enum { ZERMELO_NUMBER, ZERMELO_SIZE, ZERMELO_CHOICE, ZERMELO_TEXT, ZERMELO_BOARD };
enum { ZERMELO_EARLY_ANSWER = 1, ZERMELO_CANDIDATES = 2, ZERMELO_SEARCH_KEY = 4, ZERMELO_INITIAL_NUMBERS = 8 };
enum { ZERMELO_FEATURES = 16, ZERMELO_MOST_FEATURE_WORDS = 16 };
enum { ZERMELO_SCORE_BOUNDS = 32, ZERMELO_IMAGE = 64, ZERMELO_FRAMING = 128, ZERMELO_PLAY_CANDIDATE = 256 };
enum { ZERMELO_MOST_STATE_BYTES = 128, ZERMELO_MOST_KEY_WORDS = 15, ZERMELO_MOST_TECHNIQUES = 32 };

struct zermelo_cells {
    const int32_t* cells;
    size_t count;
};

struct zermelo_place {
    int32_t x, y, layer;
};

struct zermelo_board {
    int32_t cells;
    const struct zermelo_cells* lines;
    size_t line_count;
    const char* const* cell_names;
    const struct zermelo_place* places;
    size_t place_count;
    int32_t left_right, top_bottom;
    const struct zermelo_cells* columns;
    size_t column_count;
};

struct zermelo_parameter {
    int32_t type;
    const char* name;
    const char* summary;
    const char* fallback;
    int32_t least, most;
    const char* const* choices;
    size_t choice_count;
};

struct zermelo_about {
    const char* name;
    const char* summary;
    const struct zermelo_parameter* parameters;
    size_t parameter_count;
};

struct zermelo_spec {
    const char* text;
    const char* const* keys;
    const char* const* values;
    size_t count;
    const struct zermelo_board* board;
};

struct zermelo_reply {
    void (*fail)(struct zermelo_reply* reply, const char* cause);
    void (*text)(struct zermelo_reply* reply, const char* text, size_t size);
    void (*board)(struct zermelo_reply* reply, const struct zermelo_board* board);
};

struct zermelo_technique {
    const char* name;
    const char* summary;
    uint32_t hooks;
};

struct zermelo_question {
    int32_t attacker;
    int32_t plies;
    uint32_t switches;
    int32_t margin, is_scored;
};

struct zermelo_child {
    uint32_t proof, disproof;
    int32_t move;
};

struct zermelo_declarations {
    int32_t has_draws, most_score;
    const char* weights;
    size_t weights_size;
};

struct zermelo_framing {
    int32_t plies, allows_stealing, quick_plies;
};

struct zermelo_rank {
    int32_t layer;
    uint64_t rank;
};

struct zermelo_ranked_node {
    int32_t to_move, outcome;
    uint32_t members;
};

struct zermelo_game {
    struct zermelo_about about;
    uint32_t state_bytes;
    uint32_t key_words;

    void* (*make)(const struct zermelo_spec* spec, struct zermelo_reply* reply);
    void (*destroy)(void* rules);
    void (*start)(const void* rules, int32_t first, void* state, struct zermelo_reply* reply);
    int32_t (*to_move)(const void* rules, const void* state, struct zermelo_reply* reply);
    int32_t (*outcome)(const void* rules, const void* state, struct zermelo_reply* reply);
    size_t (*moves)(const void* rules, const void* state, int32_t* moves, size_t room, struct zermelo_reply* reply);
    void (*play)(const void* rules, const void* state, int32_t move, void* next, struct zermelo_reply* reply);
    void (*key)(const void* rules, const void* state, uint64_t* key, struct zermelo_reply* reply);
    void (*write_move)(const void* rules, int32_t move, struct zermelo_reply* reply);
    void (*write_position)(const void* rules, const void* state, struct zermelo_reply* reply);
    void (*read_position)(const void* rules, const char* text, int32_t side, void* state, struct zermelo_reply* reply);

    void (*draw)(const void* rules, const void* state, struct zermelo_reply* reply);
    const struct zermelo_technique* techniques;
    size_t technique_count;
    uint32_t search_key_words;
    void (*search_key)(const void* rules, const void* state, const struct zermelo_question* question, uint64_t* key,
                       struct zermelo_reply* reply);
    size_t (*expand)(const void* rules, const void* state, const struct zermelo_question* question,
                     struct zermelo_child* children, uint64_t* keys, size_t room, struct zermelo_reply* reply);

    uint32_t feature_words;
    void (*features)(const void* rules, const void* state, const struct zermelo_question* question, uint64_t* words,
                     struct zermelo_reply* reply);

    int32_t (*evaluate)(const void* rules, const void* state, struct zermelo_reply* reply);

    int32_t (*symmetries)(const void* rules, struct zermelo_reply* reply);
    void (*image)(const void* rules, const void* state, int32_t symmetry, void* image, struct zermelo_reply* reply);
    size_t (*layers)(const void* rules, uint64_t* sizes, size_t room, struct zermelo_reply* reply);
    struct zermelo_rank (*rank)(const void* rules, const void* state, struct zermelo_reply* reply);
    void (*unrank)(const void* rules, struct zermelo_rank rank, void* state, struct zermelo_reply* reply);
    size_t (*expand_rank)(const void* rules, struct zermelo_rank rank, int32_t wants_all, const int32_t* symmetries,
                          size_t symmetry_count, struct zermelo_ranked_node* node, uint64_t* children, size_t room,
                          struct zermelo_reply* reply);

    void (*declare)(const void* rules, struct zermelo_declarations* declared, struct zermelo_reply* reply);
    int32_t (*score)(const void* rules, const void* state, struct zermelo_reply* reply);
    char (*mark)(const void* rules, const void* state, int32_t cell, struct zermelo_reply* reply);
    int32_t (*lands_on)(const void* rules, const void* state, int32_t move, struct zermelo_reply* reply);
    struct zermelo_framing (*framing)(const void* rules, const void* state, const struct zermelo_question* question,
                                      struct zermelo_reply* reply);
};

struct zermelo_topology {
    struct zermelo_about about;
    void (*make)(const struct zermelo_spec* spec, int32_t k, int32_t cell_limit, struct zermelo_reply* reply);
};

struct zermelo_plugin {
    uint32_t abi;
    const struct zermelo_game* const* games;
    size_t game_count;
    const struct zermelo_topology* const* topologies;
    size_t topology_count;
};

__attribute__((visibility("default"))) const struct zermelo_plugin* zermelo_plugin_entry(struct zermelo_reply* reply);

#endif
