#include "guidance/weights_file.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <boost/endian/conversion.hpp>

#include "zermelo/detail/guidance.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::solvers {
namespace {

constexpr std::string_view weights_magic = "ZERMELOW";
constexpr std::uint32_t weights_version = 1;

// Visits every run of numbers in the file's order.
template <class AnyNetwork, class Visit>
void for_each_run(AnyNetwork& network, Visit visit) {
    for (auto& row : network.rows) visit(std::span(row.data(), row.size()));
    for (auto& head : network.heads) {
        for (auto& weights : head.weights) visit(std::span(weights));
        visit(std::span(head.biases));
        for (auto& weights : head.output_weights) visit(std::span(weights));
        visit(std::span(head.output_biases));
    }
}

template <class Number>
void append_number(std::string& file, Number number) {
    boost::endian::native_to_little_inplace(number);
    file.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::string_view take_bytes(std::string_view& rest, std::size_t bytes) {
    if (bytes > rest.size()) throw Error("it is cut short.");
    const std::string_view taken = rest.substr(0, bytes);
    rest.remove_prefix(bytes);
    return taken;
}

template <class Number>
Number take_number(std::string_view& rest) {
    Number number = 0;
    std::memcpy(&number, take_bytes(rest, sizeof number).data(), sizeof number);
    return boost::endian::little_to_native(number);
}

std::string_view name_in(std::string_view spec) { return spec.substr(0, spec.find(':')); }

}  // namespace

std::string write_weights(const Network& network, const Game& game) {
    std::string file(weights_magic);
    append_number(file, weights_version);
    append_number(file, static_cast<std::uint32_t>(game.spec().size()));
    file += game.spec();
    append_number(file, static_cast<std::uint32_t>(network.feature_words()));
    for_each_run(network, [&](auto numbers) {
        for (const auto number : numbers) append_number(file, number);
    });
    append_number(file, std::uint64_t{XXH64(file.data(), file.size(), 0)});
    return file;
}

Network read_weights(std::string_view file, const Game& game) {
    if (!file.starts_with(weights_magic)) throw Error("it is no file of weights. Make one with \"zermelo train\".");
    std::string_view rest = file.substr(weights_magic.size());
    if (const auto version = take_number<std::uint32_t>(rest); version != weights_version) {
        throw Error(fmt::format("it has format {}, and this Zermelo reads format {}. Update Zermelo.", version,
                                weights_version));
    }
    const std::size_t covered = file.size() - sizeof(std::uint64_t);
    std::string_view checksum = file.substr(covered);
    if (take_number<std::uint64_t>(checksum) != XXH64(file.data(), covered, 0))
        throw Error("it is damaged or cut short: its checksum is wrong. Copy or train it again.");

    const std::string_view spec = take_bytes(rest, take_number<std::uint32_t>(rest));
    if (name_in(spec) != name_in(game.spec()))
        throw Error(fmt::format("it was trained on {}, not on {}.", detail::quote(spec), game.spec()));
    if (const auto words = take_number<std::uint32_t>(rest); words != game.guidance().feature_words()) {
        throw Error(fmt::format("it has {} words of features, and {} has {}. Train it again.", words, game.spec(),
                                game.guidance().feature_words()));
    }
    Network network(game.guidance().feature_words());
    for_each_run(network, [&](auto numbers) {
        std::memcpy(numbers.data(), take_bytes(rest, numbers.size_bytes()).data(), numbers.size_bytes());
        for (auto& number : numbers) boost::endian::little_to_native_inplace(number);
    });
    if (rest.size() != sizeof(std::uint64_t)) throw Error("its length is not that of its network.");
    network.take_fingerprint();
    return network;
}

}  // namespace zermelo::solvers
