#include "guidance/weights_file.hpp"

#include <fmt/format.h>

#include "guidance/weights_bytes.hpp"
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
    append_checksum(file);
    return file;
}

Network read_weights(std::string_view file, const Game& game) {
    std::string_view rest = weights_in(file, weights_magic, weights_version);
    const std::string_view spec = take_bytes(rest, take_number<std::uint32_t>(rest));
    if (name_in(spec) != name_in(game.spec()))
        throw Error(fmt::format("it was trained on {}, not on {}.", detail::quote(spec), game.spec()));
    const auto words = take_number<std::uint32_t>(rest);
    if (words == 0 || words > game.guidance().feature_words()) {
        throw Error(fmt::format("it has {} words of features, and {} has {}. Train it again.", words, game.spec(),
                                game.guidance().feature_words()));
    }
    Network network(words);
    for_each_run(network, [&](auto numbers) {
        std::memcpy(numbers.data(), take_bytes(rest, numbers.size_bytes()).data(), numbers.size_bytes());
        for (auto& number : numbers) boost::endian::little_to_native_inplace(number);
    });
    if (!rest.empty()) throw Error("its length is not that of its network.");
    // A game may gain features, at the end. They count for nothing until the weights are trained again.
    network.rows.insert(network.rows.end() - 1, 64 * (game.guidance().feature_words() - words), Network::Row{});
    network.take_fingerprint();
    return network;
}

}  // namespace zermelo::solvers
