#include "plugin/plugin_game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plugin/plugin_drawing.hpp"
#include "plugin/plugin_tables.hpp"
#include "zermelo/detail/guidance.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/search_path.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

std::int32_t code_of(std::optional<Player> side) { return side ? index(*side) : ZERMELO_NONE; }

// The host's side of the boundary. Every failure, and every value that is out of range, becomes an Error.
class PluginGame final : public Game, private PluginCalls, private Notation, private Knowledge, private Guidance {
public:
    PluginGame(const zermelo_game& functions, const GameKind& kind, const Spec& spec, BoardServices services)
        : PluginCalls{functions, spec.text(), kind.plugin},
          Notation(static_cast<Game&>(*this)),
          techniques_(kind.techniques),
          spec_(spec),
          services_(services),
          drawing_(*this, *this, spec_, services) {
        Reply reply;
        rules = table.make(SpecView(spec).get(), &reply);
        if (reply.failure) throw Error(fmt::format("{}: {}", spec.text(), *reply.failure));
        made_.reset(rules);
        if (table.declare != nullptr) read_declarations();
    }

    const std::string& spec() const override { return spec_.text(); }

    Position start(std::optional<Player> first) const override {
        Position position;
        call("start", table.start, code_of(first), &position);
        if (first && to_move(position) != *first) {
            throw Error(fmt::format("{} cannot start in {}.", name(*first), spec()));
        }
        return position;
    }

    Player to_move(const Position& position) const override {
        return player_of("to_move", call("to_move", table.to_move, &position));
    }

    std::optional<Outcome> outcome(const Position& position) const override {
        return outcome_of("outcome", call("outcome", table.outcome, &position));
    }

    int score(const Position& position) const override {
        return declared_.most_score > 0 ? call("score", table.score, &position) : sign_of(outcome(position).value());
    }

    const Declarations& declarations() const override { return declared_; }

    void moves(const Position& position, std::vector<Move>& moves) const override {
        moves.clear();
        if (outcome(position)) return;
        list_moves(position, moves);
        if (!std::ranges::is_sorted(moves)) std::ranges::sort(moves);
    }

    Position play(const Position& position, Move move) const override {
        Position next;
        call("play", table.play, &position, move, &next);
        return next;
    }

    AnyKey key(const Position& position) const override {
        AnyKey words{};
        call("key", table.key, &position, words.data());
        return words;
    }

    std::size_t key_words() const override { return table.key_words; }
    std::size_t state_bytes() const override { return table.state_bytes; }

    Position read_position(std::string_view text, std::optional<Player> side) const override {
        const std::string given(trim(text));
        Reply reply;
        Position position;
        table.read_position(rules, given.c_str(), code_of(side), &position, &reply);
        if (reply.failure) {
            const std::optional<std::string> plain = retyped(text);
            if (plain && plain != given) return read_position(*plain, side);
            throw Error(fmt::format("position {}: {}", quote(given), *reply.failure));
        }
        if (side && to_move(position) != *side) {
            throw Error(
                fmt::format("position {} has {} to move, not {}.", quote(given), name(opponent(*side)), name(*side)));
        }
        return position;
    }

    std::string write_position(const Position& position) const override {
        return text_of("write_position", table.write_position, &position);
    }

    std::string write_move(Move move) const override { return text_of("write_move", table.write_move, move); }

    const Notation& notation() const override { return *this; }
    const Drawing& drawing() const override { return drawing_; }
    const Knowledge& knowledge() const override { return *this; }
    const Guidance& guidance() const override { return *this; }

private:
    static constexpr std::string_view caption = PluginDrawing::caption;

    void read_declarations() {
        zermelo_declarations given{1, 0, nullptr, 0};
        std::optional<Board> board;
        Reply reply;
        reply.board_wanted = &board;
        table.declare(rules, &given, &reply);
        const auto require = [&](bool holds, std::string_view cause) {
            if (!holds) fail("declarations", cause);
        };
        require(!reply.failure, reply.failure.value_or(""));
        require(!has_control_character(reply.written), "its rules must be one line of plain text.");
        require(given.most_score >= 0 && given.most_score <= ScoreBounds::largest,
                fmt::format("most_score must be from 0 to {}.", ScoreBounds::largest));
        require(given.most_score == 0 || table.score != nullptr, "a game with a most_score needs score().");
        require(!board || (table.mark != nullptr && table.lands_on != nullptr),
                "a game with a board needs mark() and lands_on().");
        require(given.weights_size == 0 || feature_words() != 0, "a game with weights needs features().");
        declared_ = {reply.written, given.has_draws != 0, given.most_score,
                     board ? checked_board(*board, "the board of " + spec()) : Board(),
                     std::string_view(given.weights, given.weights_size)};
    }

    // Without options, the plugin's own reading comes first.
    Retyped retype(std::string_view text, const PasteOptions& options) const override {
        if (!spec_.has_board() || !options.restyles_board()) return Notation::retype(text, options);
        return services_.retype(spec_.board(), text, options);
    }

    int cells() const override { return spec_.has_board() ? spec_.board().cells : 0; }

    std::span<const Technique> techniques() const override { return techniques_; }

    std::size_t search_key_words(Switches switches) const override {
        return (switches & key_switches_) != 0 ? table.search_key_words : table.key_words;
    }

    AnyKey search_key(const Position& position, Question question) const override {
        if ((question.switches & (key_switches_ | image_switches_)) == 0) return key(position);
        AnyKey words{};
        const zermelo_question asked = view_of(question);
        call("search_key", table.search_key, &position, &asked, words.data());
        return words;
    }

    void expand(const Position& position, Question question, Expansion<AnyKey>& expansion) const override {
        expansion.children.clear();
        if (table.expand == nullptr) return expand_move_by_move(position, question, expansion);

        Handover& buffers = handover();
        const zermelo_question asked = view_of(question);
        const auto fill = [&] {
            return call("expand", table.expand, &position, &asked, buffers.children.data(), buffers.keys.data(),
                        buffers.children.size());
        };
        std::size_t count = fill();
        for (; count > buffers.children.size(); count = fill()) {
            buffers.children.resize(count);
            buffers.keys.resize(count * ZERMELO_MOST_KEY_WORDS);
        }
        const std::size_t words = search_key_words(question.switches);
        for (std::size_t i = 0; i < count; ++i) {
            const zermelo_child& given = buffers.children[i];
            Child<AnyKey>& child = expansion.children.emplace_back(given.move, numbers_of(given));
            // A fixed length is the fastest to copy. The buffer has room past the last key, and no search reads there.
            constexpr std::size_t usual_words = 2;
            const std::uint64_t* key = buffers.keys.data() + i * words;
            std::copy_n(key, usual_words, child.key.begin());
            for (std::size_t word = usual_words; word < words; ++word) child.key[word] = key[word];
        }
    }

    QuestionFraming offered_framing(const Position& position, Question question) const override {
        if (table.framing == nullptr) return {question.plies};
        const zermelo_question asked = view_of(question);
        const zermelo_framing given = call("framing", table.framing, &position, &asked);
        if (given.plies < 1 || (given.plies > max_plies && given.plies != Question::unlimited))
            fail("framing", fmt::format("its plies must be from 1 to {}, or unlimited.", max_plies));
        return {given.plies, given.allows_stealing != 0, std::clamp(given.quick_plies, 0, max_plies)};
    }

    std::unique_ptr<Symmetry> symmetry(const Position& start) const override {
        return make_plugin_symmetry(*this, *this, start);
    }

    std::unique_ptr<Ranking> ranking(const Position& start) const override {
        return make_plugin_ranking(*this, *this, start);
    }

    std::size_t feature_words() const override {
        return (hooks_of(techniques_, ~Switches{0}) & features_hook) != 0 ? table.feature_words : 0;
    }

    void write_features(const Position& position, Question question, std::uint64_t* words) const override {
        const zermelo_question asked = view_of(question);
        call("features", table.features, &position, &asked, words);
    }

    std::optional<Evaluation> evaluate(const Position& position) const override {
        if (table.evaluate == nullptr) return std::nullopt;
        return Evaluation{
            std::clamp(call("evaluate", table.evaluate, &position), -Evaluation::largest, Evaluation::largest)};
    }

    // A line of `text` that is a position just as the plugin writes it, or else a board's plain form.
    std::optional<std::string> retyped(std::string_view text) const {
        const bool is_page = trim(text).starts_with(spec() + '\n');
        for (const std::string_view line : split(text, "\n")) {
            if (!is_page && !line.starts_with(caption)) continue;
            const std::string written(trim(line.substr(line.starts_with(caption) ? caption.size() : 0)));
            Reply reply;
            Position position;
            table.read_position(rules, written.c_str(), ZERMELO_NONE, &position, &reply);
            if (!reply.failure && write_position(position) == written) return written;
        }
        try {
            return spec_.has_board() ? std::optional(services_.retype(spec_.board(), text, {}).position) : std::nullopt;
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    struct Handover {
        std::vector<zermelo_child> children;
        std::vector<std::uint64_t> keys;
    };

    [[gnu::noinline]] static Handover& handover() {
        thread_local Handover buffers;
        return buffers;
    }

    static ProofNumbers numbers_of(const zermelo_child& child) {
        if (child.proof == 0 || child.disproof == 0) return ProofNumbers::of(verdict_of(child.proof == 0));
        return {std::min(child.proof, ProofNumbers::largest), std::min(child.disproof, ProofNumbers::largest)};
    }

    void list_moves(const Position& position, std::vector<Move>& moves) const {
        constexpr std::size_t usual_room = 64;
        std::size_t count = usual_room;
        do {
            moves.resize(count);
            count = call("moves", table.moves, &position, moves.data(), moves.size());
        } while (count > moves.size());
        moves.resize(count);
        if (moves.empty()) throw PositionWithoutMoves(write_position(position));
    }

    void expand_move_by_move(const Position& position, Question question, Expansion<AnyKey>& expansion) const {
        const Question next = question.next();
        list_moves(position, expansion.moves);
        for (const Move move : expansion.moves) {
            const Position child = play(position, move);
            if (const std::optional<Outcome> end = outcome(child); end || next.plies == 0) {
                expansion.children.emplace_back(
                    move, ProofNumbers::of(end ? verdict_at_end(child, *end, next) : Verdict::no));
            } else {
                expansion.children.emplace_back(move, ProofNumbers()).key = search_key(child, next);
            }
        }
    }

    std::vector<Technique> techniques_;
    Switches key_switches_ = switches_with(techniques_, search_key_hook);
    Switches image_switches_ = switches_with(techniques_, image_hook);
    Spec spec_;
    BoardServices services_;
    PluginDrawing drawing_;
    std::unique_ptr<void, void (*)(void*)> made_{nullptr, table.destroy};
    Declarations declared_;
};

}  // namespace

std::unique_ptr<Game> make_plugin_game(const zermelo_game& table, const GameKind& kind, const Spec& spec,
                                       BoardServices services) {
    return std::make_unique<PluginGame>(table, kind, spec, services);
}

}  // namespace zermelo::detail
