/* The boundary between Zermelo and a plugin, in C. A plugin in C++ needs only zermelo/plugin.hpp.
 *
 * Structures grow only at their ends, with a new ZERMELO_ABI, and Zermelo reads each plugin by the ABI that it names.
 * Text is UTF-8. What an argument points to lasts for that call alone, and the plugin's tables must last for ever.
 * No exception may leave a function. All but `make` and `destroy` may be called from many threads at once. */
#ifndef ZERMELO_PLUGIN_ABI_H
#define ZERMELO_PLUGIN_ABI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ZERMELO_ABI 5

/* NOLINTBEGIN(readability-identifier-naming) */

enum { ZERMELO_NONE = -1 }; /* no player was named, or the game has no outcome yet */
enum { ZERMELO_X, ZERMELO_O };
enum { ZERMELO_X_WINS, ZERMELO_DRAW, ZERMELO_O_WINS };
enum { ZERMELO_UNGLUED, ZERMELO_PLAIN, ZERMELO_TWISTED };
enum { ZERMELO_NUMBER, ZERMELO_SIZE, ZERMELO_CHOICE, ZERMELO_TEXT, ZERMELO_BOARD };
enum { ZERMELO_EARLY_ANSWER = 1, ZERMELO_CANDIDATES = 2, ZERMELO_SEARCH_KEY = 4, ZERMELO_INITIAL_NUMBERS = 8 };
enum { ZERMELO_FEATURES = 16, ZERMELO_MOST_FEATURE_WORDS = 16 }; /* from ABI 2 */
/* From ABI 5. Under ZERMELO_IMAGE, `search_key` and `expand` give the least key among a position's images. */
enum { ZERMELO_SCORE_BOUNDS = 32, ZERMELO_IMAGE = 64, ZERMELO_FRAMING = 128, ZERMELO_PLAY_CANDIDATE = 256 };
enum { ZERMELO_MOST_STATE_BYTES = 128, ZERMELO_MOST_KEY_WORDS = 15, ZERMELO_MOST_TECHNIQUES = 32 };

/* Boards: see zermelo/topology.hpp. */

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
    const char* const* cell_names; /* one for each cell, or null for their numbers */
    const struct zermelo_place* places;
    size_t place_count;
    int32_t left_right, top_bottom;
    const struct zermelo_cells* columns;
    size_t column_count;
};

/* Specs: see zermelo/spec.hpp. */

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
    const char* const* values; /* checked, and one for every parameter */
    size_t count;
    const struct zermelo_board* board; /* null unless a parameter is ZERMELO_BOARD */
};

/* How a function hands back what has no fixed size. Zermelo copies it. After `fail`, other results are ignored. */
struct zermelo_reply {
    void (*fail)(struct zermelo_reply* reply, const char* cause);
    void (*text)(struct zermelo_reply* reply, const char* text, size_t size); /* appends */
    void (*board)(struct zermelo_reply* reply, const struct zermelo_board* board);
};

/* Games: see zermelo/rules.hpp and zermelo/question.hpp. */

struct zermelo_technique {
    const char* name;
    const char* summary;
    uint32_t hooks;
};

struct zermelo_question {
    int32_t attacker;
    int32_t plies; /* INT32_MAX for no limit */
    uint32_t switches;
    int32_t margin, is_scored; /* from ABI 5; only a game that declares a score is asked about one */
};

/* If the attacker is known to win after the move, `proof` is 0; if known not to, `disproof` is. Otherwise both are
 * estimates, and the child has a key. One that is finished, or has no ply left, must be known. */
struct zermelo_child {
    uint32_t proof, disproof;
    int32_t move;
};

/* From ABI 5. */
struct zermelo_declarations {
    int32_t has_draws, most_score;
    const char* weights;
    size_t weights_size;
};

struct zermelo_framing {
    int32_t plies, allows_stealing, quick_plies;
};

/* From ABI 4. */
struct zermelo_rank {
    int32_t layer;
    uint64_t rank;
};

struct zermelo_ranked_node {
    int32_t to_move, outcome;
    uint32_t members; /* how many different images the position has */
};

/* `rules` is what `make` returned. A state is `state_bytes` bytes, aligned to 8, that may be copied as they are.
 * A function that is given `room` writes at most so many items, and returns how many there are. */
struct zermelo_game {
    struct zermelo_about about;
    uint32_t state_bytes;
    uint32_t key_words;

    void* (*make)(const struct zermelo_spec* spec, struct zermelo_reply* reply);
    void (*destroy)(void* rules);
    /* `first` is the side that the user wants to start, and may be ignored. */
    void (*start)(const void* rules, int32_t first, void* state, struct zermelo_reply* reply);
    int32_t (*to_move)(const void* rules, const void* state, struct zermelo_reply* reply);
    int32_t (*outcome)(const void* rules, const void* state, struct zermelo_reply* reply);
    size_t (*moves)(const void* rules, const void* state, int32_t* moves, size_t room, struct zermelo_reply* reply);
    void (*play)(const void* rules, const void* state, int32_t move, void* next, struct zermelo_reply* reply);
    void (*key)(const void* rules, const void* state, uint64_t* key, struct zermelo_reply* reply);
    void (*write_move)(const void* rules, int32_t move, struct zermelo_reply* reply);
    void (*write_position)(const void* rules, const void* state, struct zermelo_reply* reply);
    void (*read_position)(const void* rules, const char* text, int32_t side, void* state, struct zermelo_reply* reply);

    /* The rest may be null or 0. */
    void (*draw)(const void* rules, const void* state, struct zermelo_reply* reply);
    const struct zermelo_technique* techniques;
    size_t technique_count;
    /* It takes the place of `key` in a search, while a technique with ZERMELO_SEARCH_KEY or ZERMELO_IMAGE is on.
     * Without the first of those, it has `key_words`. */
    uint32_t search_key_words;
    void (*search_key)(const void* rules, const void* state, const struct zermelo_question* question, uint64_t* key,
                       struct zermelo_reply* reply);
    /* The children worth trying, by the techniques that are on. `keys` has room for the key of each, back to back. */
    size_t (*expand)(const void* rules, const void* state, const struct zermelo_question* question,
                     struct zermelo_child* children, uint64_t* keys, size_t room, struct zermelo_reply* reply);

    /* From ABI 2. They are needed by a technique with ZERMELO_FEATURES. */
    uint32_t feature_words;
    void (*features)(const void* rules, const void* state, const struct zermelo_question* question, uint64_t* words,
                     struct zermelo_reply* reply);

    /* From ABI 3. How good an unfinished position looks for the side to move. */
    int32_t (*evaluate)(const void* rules, const void* state, struct zermelo_reply* reply);

    /* From ABI 4. These two come together: see SymmetryGroup. */
    int32_t (*symmetries)(const void* rules, struct zermelo_reply* reply);
    void (*image)(const void* rules, const void* state, int32_t symmetry, void* image, struct zermelo_reply* reply);
    /* And so do these four: see LayeredRank. */
    size_t (*layers)(const void* rules, uint64_t* sizes, size_t room, struct zermelo_reply* reply);
    struct zermelo_rank (*rank)(const void* rules, const void* state, struct zermelo_reply* reply);
    void (*unrank)(const void* rules, struct zermelo_rank rank, void* state, struct zermelo_reply* reply);
    /* Describes the position of a rank, and gives a child for each legal move. Unless it `wants_all`, one that wins at
     * once may stand for all. Images are those under the listed symmetries, in ascending order. A child is 4 times the
     * rank of its image with the least key, plus 2 if that is in the next layer, plus 1 if the same side moves again.
     */
    size_t (*expand_rank)(const void* rules, struct zermelo_rank rank, int32_t wants_all, const int32_t* symmetries,
                          size_t symmetry_count, struct zermelo_ranked_node* node, uint64_t* children, size_t room,
                          struct zermelo_reply* reply);

    /* From ABI 5. See Declarations. `declared` comes with the defaults. The rules in words and the board go to `reply`.
     */
    void (*declare)(const void* rules, struct zermelo_declarations* declared, struct zermelo_reply* reply);
    int32_t (*score)(const void* rules, const void* state, struct zermelo_reply* reply);
    char (*mark)(const void* rules, const void* state, int32_t cell, struct zermelo_reply* reply);
    int32_t (*lands_on)(const void* rules, const void* state, int32_t move, struct zermelo_reply* reply);
    /* See QuestionFraming. */
    struct zermelo_framing (*framing)(const void* rules, const void* state, const struct zermelo_question* question,
                                      struct zermelo_reply* reply);
};

struct zermelo_topology {
    struct zermelo_about about;
    /* Replies with the board whose lines have k cells. Past `cell_limit`, only the number of cells is needed. */
    void (*make)(const struct zermelo_spec* spec, int32_t k, int32_t cell_limit, struct zermelo_reply* reply);
};

struct zermelo_plugin {
    uint32_t abi; /* ZERMELO_ABI */
    const struct zermelo_game* const* games;
    size_t game_count;
    const struct zermelo_topology* const* topologies;
    size_t topology_count;
};

/* The one function that a plugin exports. */
__attribute__((visibility("default"))) const struct zermelo_plugin* zermelo_plugin_entry(struct zermelo_reply* reply);

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
