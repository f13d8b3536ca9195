#include "support/proofs.hpp"

#include <zstd.h>

#include <boost/endian/conversion.hpp>

#include "proof/prover.hpp"
#include "support/catalogue.hpp"

namespace zermelo::test {
namespace {

constexpr std::size_t checker_memory = std::size_t{1} << 30;

std::string file_written_by(const std::function<void(proof::Writer&)>& write) {
    std::string file;
    proof::Writer writer([&](std::string_view bytes) { file += bytes; });
    write(writer);
    writer.finish();
    return file;
}

// By the manual's description, and not by the reader.
std::vector<std::uint64_t> numbers_in(const std::string& file) {
    std::string content(boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(&file[file.size() - 16])),
                        0);
    if (ZSTD_decompress(content.data(), content.size(), &file[12], file.size() - 28) != content.size())
        throw std::logic_error("the content is not of the stated size");
    std::vector<std::uint64_t> numbers;
    int shift = 0;
    for (const char byte : content) {
        if (shift == 0) numbers.push_back(0);
        numbers.back() |= static_cast<std::uint64_t>(byte & 0x7F) << shift;
        shift = (byte & 0x80) != 0 ? shift + 7 : 0;
    }
    return numbers;
}

}  // namespace

std::string PlainProof::file() const {
    return file_written_by([&](proof::Writer& writer) {
        writer.write(header);
        for (const std::uint64_t number : numbers) writer.write(number);
    });
}

PlainProof prove(solvers::Search& search, const Position& position, const solvers::Proved& proved, std::size_t memory) {
    const Game& game = search.game();
    const proof::Header header{game.spec(), "", game.write_position(position), game.to_move(position),
                               solvers::claims_of(game, position, proved)};
    return {header, numbers_in(file_written_by([&](proof::Writer& writer) {
                solvers::Budget budget;
                solvers::write_steps(search, position, header.claims, memory, budget, writer).value();
            }))};
}

PlainProof prove(const std::string& spec, solvers::Goal goal, const std::string& moves) {
    const std::unique_ptr<Game> game = make_game(spec);
    const Position position = after(*game, moves);
    const std::unique_ptr<solvers::Search> search = make_search(*game, {.solver = solvers::Solver::alphabeta});
    return prove(*search, position, solve(*search, position, goal).proved);
}

api::OpenProof open_proof(std::string_view file) { return {file, test_registry(), checker_memory}; }

std::string checker_says(const std::string& file) {
    try {
        return names_of(open_proof(file).check().possible);
    } catch (const Error& error) {
        return std::string("refused: ") + error.what();
    }
}

std::string names_of(const std::vector<Outcome>& outcomes) {
    std::string names;
    for (const Outcome outcome : outcomes) names += (names.empty() ? "" : " ") + std::string(name(outcome));
    return names;
}

}  // namespace zermelo::test
