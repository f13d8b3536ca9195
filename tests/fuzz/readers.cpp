// Checksums are mended, since a fuzzer would never get past one. Games are made once, since that takes far longer than
// any reading.

#include "fuzz/readers.hpp"

#include <zstd.h>

#include <boost/endian/conversion.hpp>
#include <map>

#include "catalog/catalog.hpp"
#include "checkpoint/checkpoint.hpp"
#include "guidance/weights_file.hpp"
#include "line/rule_file.hpp"
#include "operations/open_proof.hpp"
#include "remote_executor.hpp"
#include "support/scratch_folder.hpp"
#include "zermelo/detail/digest.hpp"
#include "zermelo/detail/guidance.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/position_input.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::test {
namespace {

constexpr std::size_t fuzzing_memory = std::size_t{64} << 20;

void require(bool holds, const char* fault) {
    if (!holds) throw std::logic_error(fault);
}

// A file that the input names is never opened.
const detail::Registry& fuzzing_registry() {
    static const detail::Registry registry = [] {
        detail::Registry all = catalog::make_registry({ZERMELO_EXAMPLES "/nim.so", ZERMELO_EXAMPLES "/wild.so",
                                                       ZERMELO_EXAMPLES "/hexagonal.so", TEST_PLUGINS "/pile.so"});
        all.read_rule_files_by([](const std::string& path, std::size_t cap) {
            return games::parse_rule_file(path, "cells = 2\nlines = [[0]]", cap);
        });
        return all;
    }();
    return registry;
}

const Game& game_once(std::string_view spec) {
    static std::map<std::string, std::unique_ptr<Game>> games;
    std::unique_ptr<Game>& game = games[std::string(spec)];
    if (!game) game = fuzzing_registry().make_game(spec);
    return *game;
}

// The input's first byte chooses, and is dropped. The digit 0 chooses the first.
std::string take_choice(std::string_view& input, std::initializer_list<const char*> choices) {
    if (input.empty()) throw Error("it is empty.");
    const auto choice = static_cast<unsigned char>(input.front() - '0');
    input.remove_prefix(1);
    return choices.begin()[choice % choices.size()];
}

const Game& take_game(std::string_view& input) {
    return game_once(
        take_choice(input, {"plane3", "torus:w=4,h=2,k=3", "connect4", "cube:n=3,d=3", "plane:w=11,h=2", "ultimate",
                            "ultimate:rules=playable", "hexagonal:n=2,k=3", "wild", "vanishing", "morris"}));
}

void require_written_back(const Game& game, const Position& position) {
    const std::string text = game.write_position(position);
    try {
        require(game.key(game.read_position(text, game.to_move(position))) == game.key(position),
                "a position is read back as another");
    } catch (const Error& error) {
        require(false, error.what());
    }
}

// The second byte chooses a last move, for Ultimate.
void read_board(std::string_view input) {
    const Game& game = take_game(input);
    const std::string last = take_choice(input, {"", "ee", "ai"});
    require_written_back(game, detail::read_record(game,
                                                   {.position = std::string(input),
                                                    .last_move = last.empty() ? std::nullopt : std::optional(last)},
                                                   1 << 30)
                                   .end);
}

// The second byte chooses a notation.
void read_move_list(std::string_view input) {
    const Game& game = take_game(input);
    const std::string notation = take_choice(input, {"", "chess", "board-cell", "row-column-0", "openspiel"});
    const Position start = game.start(std::nullopt);
    const std::vector<Move> moves =
        detail::read_moves(game, start, input, notation.empty() ? std::nullopt : std::optional(notation));
    require(detail::read_moves(game, start, detail::write_moves(game, moves)) == moves,
            "moves are read back as others");
    require_written_back(game, detail::play_moves(game, start, moves));
}

void read_spec(std::string_view input) {
    const std::string full = fuzzing_registry().read_recipe(input).spec.text();
    try {
        require(fuzzing_registry().read_recipe(full).spec.text() == full, "a full spec is read back as another");
    } catch (const Error& error) {
        require(false, error.what());
    }
}

void read_rule_file(std::string_view input) {
    const Board board =
        games::parse_rule_file("rules.toml", std::string(input), fuzzing_memory).topology.make({"", {}});
    for (const Line& line : board.lines)
        require(line.front() >= 0 && line.back() < board.cells, "a line leaves the board");
}

template <class Number>
void append_little_endian(std::string& bytes, Number number) {
    boost::endian::native_to_little_inplace(number);
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::string with_checksum(std::string bytes) {
    append_little_endian(bytes, std::uint64_t{XXH64(bytes.data(), bytes.size(), 0)});
    return bytes;
}

// The input takes the place of the first bytes of a good file, most of which is numbers that may be anything.
void read_weights(std::string_view input) {
    const Game& game = game_once("pile");
    static const std::string good = solvers::write_weights(solvers::Network(game.guidance().feature_words()), game);
    const solvers::Network network =
        solvers::read_weights(with_checksum(good.substr(0, good.size() - 8).replace(0, input.size(), input)), game);
    solvers::Batch batch(network);
    std::fill_n(batch.add(true), game.guidance().feature_words(), ~std::uint64_t{0});
    require(batch.forecast().size() == 1, "a forecast is missing");
}

// An input that begins as such a file does is one. Any other is its content.
std::string checksummed(std::string_view input, const proof::Envelope& envelope) {
    if (input.starts_with(envelope.magic)) return with_checksum(std::string(input.substr(0, input.size() - 8)));
    static const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> compressor(ZSTD_createCCtx(), ZSTD_freeCCtx);
    std::string frame(ZSTD_compressBound(input.size()), '\0');
    frame.resize(ZSTD_compressCCtx(compressor.get(), frame.data(), frame.size(), input.data(), input.size(), -1));
    std::string file(envelope.magic);
    append_little_endian(file, envelope.version);
    append_little_endian(file += frame, std::uint64_t{input.size()});
    return with_checksum(file);
}

void read_checkpoint(std::string_view input) {
    const Game& game = game_once("connect4:w=5,h=4");
    static const auto search = catalog::make_search(game, {.memory = std::size_t{1} << 20});
    static const Position start = game.start(std::nullopt);
    static const Position root = detail::play_moves(game, start, detail::read_moves(game, start, "331"));
    search->clear();
    solvers::read_checkpoint(checksummed(input, solvers::checkpoint_envelope),
                             {game.spec(), "", "", game.write_position(root), Player::o, solvers::Goal::distance}, root,
                             *search);
}

void read_journal(std::string_view input) {
    static const ScratchFolder folder;
    std::string text;
    for (const std::string_view line : detail::split(input, "\n")) {
        const std::string_view record = line.substr(0, line.find('\t'));
        text += line.starts_with('{') ? fmt::format("{}\t{}", record, detail::Digest(record).text()) : line;
        text += '\n';
    }
    text.pop_back();
    const Game& game = game_once("torus3");
    cluster::RemoteExecutor executor(game);
    solvers::JobSearch search(game, {}, executor);
    executor.open_journal(
        folder.write("journal", text),
        {{"game", game.spec()}, {"position", ".../.../..."}, {"to_move", "X"}, {"goal", "distance"}, {"rule_file", ""}},
        search);
}

// As an OpenProof does, but for the game, which is kept. A proof of format 1 has only some of the steps.
void read_proof(std::string_view input) {
    struct Subject {
        detail::Recipe recipe;
        std::unique_ptr<Game> game;
    };
    static std::map<std::pair<std::string, std::string>, Subject> subjects;
    constexpr std::size_t most_kept = 200;
    if (subjects.size() > most_kept) subjects.clear();

    proof::Part part(checksummed(input, proof::proof_envelope), 0);
    const proof::Header& header = part.header;
    auto subject = subjects.find({header.game, header.rule_file});
    if (subject == subjects.end()) {
        const detail::Recipe recipe = api::recipe_of(header, fuzzing_registry(), fuzzing_memory);
        subject = subjects.emplace(std::pair(header.game, header.rule_file), Subject{recipe, recipe.make()}).first;
    }
    const auto& [recipe, game] = subject->second;
    api::position_of(header, *game);
    try {
        checker::FreeMemory memory = fuzzing_memory;
        checker::Join join(header.claims, memory);
        join.add(checker::check_part(part, {header, recipe, *game, memory}));
        require(!join.conclude().possible.empty(), "claims that contradict each other are accepted");
    } catch (const checker::OutOfMemory&) {
        throw Error("it does not fit.");
    }
}

}  // namespace

bool Reader::accepts(std::string_view input) const {
    try {
        read(input);
        return true;
    } catch (const Error& error) {
        require(*error.what() != '\0', "an error names no cause");
        return false;
    }
}

const std::vector<Reader>& readers() {
    static const std::vector<Reader> all{{"boards", read_board},     {"moves", read_move_list},
                                         {"specs", read_spec},       {"rules", read_rule_file},
                                         {"weights", read_weights},  {"checkpoints", read_checkpoint},
                                         {"journals", read_journal}, {"proofs", read_proof}};
    return all;
}

}  // namespace zermelo::test
