#include "support/proofs.hpp"

#include <zstd.h>

#include <boost/endian/conversion.hpp>
#include <sstream>

#include "support/catalogue.hpp"

namespace zermelo::test {
namespace {

constexpr std::size_t checker_memory = std::size_t{1} << 30;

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
    std::string file;
    proof::Writer writer([&](std::string_view bytes) { file += bytes; });
    writer.write(header);
    for (const std::uint64_t number : numbers) writer.write(number);
    writer.finish();
    return file;
}

std::string proof_file(solvers::Search& search, const Position& position, const solvers::Proved& proved,
                       const solvers::ProofOptions& options) {
    const Game& game = search.game();
    const proof::Header header{game.spec(), "", game.write_position(position), game.to_move(position),
                               solvers::claims_of(game, position, proved)};
    std::string file;
    solvers::Budget budget;
    solvers::write_proof(search, position, header, options, budget, [&](std::string_view bytes) {
        file += bytes;
    }).value();
    return file;
}

std::vector<PlainProof> parts_of(std::string_view file) {
    std::vector<PlainProof> parts;
    while (!file.empty()) {
        const proof::Part part(std::string(file.substr(0, proof::size_of_part(file).value())), parts.size());
        file.remove_prefix(part.bytes.size());
        PlainProof& plain = parts.emplace_back(PlainProof{part.header, {}});
        const std::vector<std::uint64_t> all = numbers_in(part.bytes);
        plain.numbers.assign(all.begin() + std::ssize(numbers_in(plain.file())), all.end());
    }
    return parts;
}

PlainProof prove(solvers::Search& search, const Position& position, const solvers::Proved& proved, std::size_t memory) {
    const std::vector<PlainProof> parts = parts_of(
        proof_file(search, position, proved, {.memory = memory, .sizes = {.positions = solvers::without_end}}));
    if (parts.size() != 1) throw std::logic_error("the proof has too many lemmas for one part");
    return parts.front();
}

PlainProof prove(const std::string& spec, solvers::Goal goal, const std::string& moves) {
    const std::unique_ptr<Game> game = make_game(spec);
    const Position position = after(*game, moves);
    const std::unique_ptr<solvers::Search> search = make_search(*game, {.solver = solvers::Solver::alphabeta});
    return prove(*search, position, solve(*search, position, goal).proved);
}

api::OpenProof open_proof(std::string_view file) {
    return {{std::make_unique<std::istringstream>(std::string(file)), proof::proof_envelope, checker_memory},
            test_registry(),
            checker_memory};
}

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
