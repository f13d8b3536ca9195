#include "cli/weights.hpp"

#include <fmt/format.h>

#include <fstream>

#include "guidance/weights_file.hpp"
#include "zermelo/detail/guidance.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {

void require_features(const Game& game) {
    if (game.guidance().feature_words() != 0) return;
    throw Error(fmt::format("{} has no features, so it has no weights. Ultimate has them, and a plugin's game may.",
                            game.spec()));
}

std::shared_ptr<const solvers::Network> read_weights(const Arguments& arguments, const Game& game) {
    const std::optional<std::string> path = arguments.get("weights");
    if (!path) return nullptr;
    require_features(game);
    try {
        std::ifstream file(*path, std::ios::binary);
        std::string bytes(solvers::most_weights_bytes, '\0');
        bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
        if (!file && !file.eof()) throw Error(std::generic_category().message(errno) + ".");
        return std::make_shared<solvers::Network>(solvers::read_weights(bytes, game));
    } catch (const Error& error) {
        throw Error(fmt::format("cannot read the weights {}: {}", detail::quote(*path), error.what()));
    }
}

}  // namespace zermelo::cli
