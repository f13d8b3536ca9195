#include "text/table_export.hpp"

#include <fmt/format.h>

#include <boost/locale/encoding_utf.hpp>
#include <set>

#include "graph/traversal.hpp"
#include "operations/results.hpp"
#include "operations/table_rows.hpp"
#include "text/csv.hpp"
#include "text/npz.hpp"
#include "zermelo/detail/ends.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::api {
namespace {

using TableRow = TableRows::Row;

std::uint64_t write_table_csv(TableRows& rows, const std::function<void(std::string_view)>& sink) {
    const Game& game = rows.game();
    sink("position,to_move,result,plies,best_moves\n");
    std::string best;
    return rows.for_each([&](const TableRow& row) {
        best.clear();
        for (const auto [move, value] : rows.moves_of(row)) {
            if (value == row.value) best.append(best.empty() ? "" : " ") += game.write_move(move);
        }
        sink(fmt::format("{},{},{},{},{}\n", csv_cell(game.write_position(row.position)),
                         name(game.to_move(row.position)), name(row.value.outcome),
                         row.value.outcome == Outcome::draw ? "" : std::to_string(row.value.plies), csv_cell(best)));
    });
}

// The sizes of the arrays, from a first pass over the rows.
struct ArrayShapes {
    explicit ArrayShapes(TableRows& table) {
        const Game& game = table.game();
        std::vector<std::int8_t> board;
        game.drawing().list_cells(game.start(std::nullopt), board);
        cells = board.size();
        std::vector<Move> legal = game.notation().all_moves();
        const bool knows_moves = !legal.empty();
        std::set<Move> moves(legal.begin(), legal.end());
        rows = table.for_each([&](const TableRow& row) {
            text_bytes = std::max(text_bytes, game.write_position(row.position).size());
            if (knows_moves) return;
            game.drawing().list_cells(row.position, board);
            if (board.size() != cells) cells = 0;
            game.moves(row.position, legal);
            moves.insert(legal.begin(), legal.end());
        });
        // A lone X or O is no board. Under gravity, the moves of a column share their text.
        if (cells == 1 && !knows_moves) cells = 0;
        std::map<std::string, std::size_t> by_text;
        for (const Move move : moves) {
            const auto [place, is_new] = by_text.emplace(game.write_move(move), labels.size());
            if (is_new) labels.push_back(boost::locale::conv::utf_to_utf<char32_t>(place->first));
            columns[move] = place->second;
        }
    }

    std::uint64_t rows = 0;
    std::size_t cells = 0;
    std::size_t text_bytes = 1;
    std::vector<std::u32string> labels;  // of the columns of a mask
    std::unordered_map<Move, std::size_t> columns;
};

void add_labels(NpzFile& file, std::vector<std::u32string> labels) {
    std::size_t letters = 1;
    for (const std::u32string& label : labels) letters = std::max(letters, label.size());
    NpzFile::Array& array = file.add("moves", fmt::format("<U{}", letters), 4 * letters, {labels.size()});
    for (std::u32string& label : labels) {
        label.resize(letters);
        for (const char32_t letter : label) array.append(little_endian(letter, 4));
    }
}

std::uint64_t write_table_arrays(TableRows& rows, detail::AtomicFile& out) {
    const Game& game = rows.game();
    const ArrayShapes shapes(rows);
    NpzFile file(out);
    add_labels(file, shapes.labels);
    NpzFile::Array& texts =
        file.add("position", fmt::format("|S{}", shapes.text_bytes), shapes.text_bytes, {shapes.rows});
    NpzFile::Array& boards = file.add("boards", "|i1", 1, {shapes.rows, shapes.cells});
    NpzFile::Array& sides = file.add("to_move", "|i1", 1, {shapes.rows});
    NpzFile::Array& results = file.add("result", "|i1", 1, {shapes.rows});
    NpzFile::Array& plies = file.add("plies", "<i2", 2, {shapes.rows});
    NpzFile::Array& best_moves = file.add("best_moves", "|b1", 1, {shapes.rows, shapes.labels.size()});
    NpzFile::Array& legal_moves = file.add("legal_moves", "|b1", 1, {shapes.rows, shapes.labels.size()});
    std::vector<std::int8_t> board;
    std::string best;
    std::string legal;
    rows.for_each([&](const TableRow& row) {
        std::string text = game.write_position(row.position);
        text.resize(shapes.text_bytes);
        texts.append(text);
        game.drawing().list_cells(row.position, board);
        boards.append({reinterpret_cast<const char*>(board.data()), shapes.cells});
        sides.append(little_endian(1 - 2 * index(game.to_move(row.position)), 1));
        results.append(little_endian(detail::sign_of(row.value.outcome), 1));
        plies.append(little_endian(row.value.outcome == Outcome::draw ? -1 : row.value.plies, 2));
        legal = best.assign(shapes.labels.size(), '\0');
        for (const auto [move, value] : rows.moves_of(row)) {
            const std::size_t column = shapes.columns.at(move);
            legal[column] = 1;
            best[column] = static_cast<char>(value == row.value);
        }
        best_moves.append(best);
        legal_moves.append(legal);
    });
    file.finish();
    return shapes.rows;
}

}  // namespace

Export export_table(const catalog::Catalog& catalog, const std::filesystem::path& path, const ExportOptions& options,
                    const std::function<void(std::string_view)>& stream) {
    const std::string ending = detail::lower_case(options.out.extension().string());
    const bool streams = stream && options.out == "-";
    if (!streams && ending != ".csv" && ending != ".npz")
        throw Error("export needs --out, with the name of a file that ends in .csv or .npz.");
    if (std::error_code absent; std::filesystem::equivalent(path, options.out, absent))
        throw Error("--out would overwrite the table. Name another file.");
    const OpenTable open = open_table(catalog, path, options.memory);
    std::optional<detail::AtomicFile> file;
    if (!streams) file.emplace(options.out);
    solvers::Budget budget({.stop = options.stop});
    const solvers::Heartbeat heartbeat(budget, [&] {
        if (options.progress) options.progress({.seconds = budget.seconds(), .nodes = budget.nodes()});
    });
    Export done{open.game().spec()};
    try {
        TableRows rows(open, options, budget);
        const auto sink = [&](std::string_view bytes) { streams ? stream(bytes) : file->write(bytes); };
        done.rows = ending == ".npz" ? write_table_arrays(rows, *file) : write_table_csv(rows, sink);
        if (file) file->commit();
        done.out = options.out;
    } catch (const solvers::Stopped&) {
        done.stopped = stop_name(budget.stopped());
    }
    done.seconds = detail::to_microseconds(budget.seconds());
    return done;
}

}  // namespace zermelo::api
