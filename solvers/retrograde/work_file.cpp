#include "retrograde/work_file.hpp"

#include <fmt/format.h>

#include "retrograde/classes.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::solvers {
namespace {

using tablebase::Extent;
using tablebase::RecordFile;

// The first byte of a record that closes a layer. That of a block is the first of zstd's magic number.
enum JournalTag : std::uint8_t { walked_tag, solved_tag };

constexpr std::size_t bytes_per_extent = 3 * (sizeof(Extent) + 32);  // as it is copied into the table and its index

}  // namespace

WorkFile::WorkFile(const std::filesystem::path& path, const tablebase::Header& header, Workers& workers)
    : header_(header),
      workers_(workers),
      reservation_(workers),
      records_(std::make_shared<RecordFile>(path, RecordFile::Mode::update)) {
    if (!path.empty()) read_journal();
}

void WorkFile::read_journal() {
    tablebase::RecordWriter opening;
    opening.write(tablebase::table_envelope.version);
    opening.write(header_);
    std::uint64_t closed = 0;
    try {
        for (std::uint64_t offset = 0; offset < records_->size();) {
            const std::string record = records_->read(offset);
            if (offset == 0 && record != opening.bytes) {
                if (record.size() + RecordFile::overhead == records_->size()) break;
                throw Error(fmt::format(
                    "{} holds the unfinished table of another game or start, or one that was begun with other ranks. "
                    "Finish that one, name another --out, or delete the file.",
                    detail::quote(records_->path().string())));
            }
            const bool is_opening = std::exchange(offset, offset + record.size() + RecordFile::overhead) == 0;
            tablebase::RecordReader reader{record};
            const std::uint64_t tag = reader.read();
            if (is_opening || tag > solved_tag) continue;
            if (tag == walked_tag) {
                walked_.push_back(
                    {{reader.read(), reader.read(), reader.read()}, reader.read(1) == 1, reader.read_extents(1)});
            } else {
                solved_.push_back({reader.read_tally(), reader.read_extents(1)});
            }
            reservation_.add(bytes_per_extent *
                             (tag == walked_tag ? walked_.back().extents : solved_.back().extents).size());
            closed = offset;
        }
    } catch (const tablebase::Rejection&) {
        // The layers before the damage stand.
    }
    records_->truncate(closed);
    if (closed == 0) records_->append(opening.bytes);
}

std::vector<Extent> WorkFile::write_blocks(std::size_t count, const std::function<void(std::size_t, Worker&)>& fill) {
    reservation_.add(count * bytes_per_extent);
    std::vector<Extent> extents(count);
    workers_.for_each(count, [&](std::size_t item, Worker& worker) {
        tablebase::Block& block = worker.block;
        block.keys.clear();
        block.codes.clear();
        fill(item, worker);
        const std::string_view record = worker.encoder.encode(block);
        if (records_->path().empty()) reservation_.add(record.size() + RecordFile::overhead);
        const std::scoped_lock lock(mutex_);
        extents[item] = {{block.keys.data(), block.keys.data() + header_.key_words},
                         block.codes.size(),
                         records_->append(record),
                         static_cast<std::uint32_t>(record.size())};
    });
    return extents;
}

std::vector<Extent> WorkFile::write_layer(const Layer& layer) {
    return write_blocks(layer.spans().size(), [&](std::size_t item, Worker& worker) {
        tablebase::Block& block = worker.block;
        const Layer::Span span = layer.spans()[item];
        layer.for_each_rank(span, [&](std::uint64_t rank, std::uint64_t /*slot*/) {
            block.keys.push_back(Classes::key_of({layer.number(), rank}));
        });
        block.codes.resize(block.keys.size());
        if (layer.codes() != nullptr)
            std::copy_n(layer.codes() + span.first_slot, block.codes.size(), block.codes.begin());
    });
}

void WorkFile::read_block(const Extent& extent, Worker& worker) const {
    worker.decoder.decode(records_->read(extent.offset), extent, worker.block);
}

void WorkFile::read_ranks(std::span<const Extent> extents, Layer& layer) {
    workers_.for_each(extents.size(), [&](std::size_t item, Worker& worker) {
        read_block(extents[item], worker);
        for (const std::uint64_t key : worker.block.keys) layer.add(Classes::rank_in(key).rank);
    });
}

void WorkFile::read_codes(std::span<const Extent> extents, Layer& layer) {
    layer.number_slots();
    layer.add_codes();
    workers_.for_each(extents.size(), [&](std::size_t item, Worker& worker) {
        read_block(extents[item], worker);
        const std::uint64_t first = layer.slot_of(Classes::rank_in(worker.block.keys.front()).rank);
        std::ranges::copy(worker.block.codes, layer.codes() + first);
    });
}

void WorkFile::close(Walked layer) {
    tablebase::RecordWriter record;
    for (const std::uint64_t number : {std::uint64_t{walked_tag}, layer.census.classes, layer.census.positions,
                                       layer.census.inner_moves, std::uint64_t{layer.is_last}})
        record.write(number);
    record.write(layer.extents);
    records_->append(record.bytes);
    walked_.push_back(std::move(layer));
}

void WorkFile::close(Solved layer) {
    tablebase::RecordWriter record;
    record.write(solved_tag);
    record.write(layer.tally);
    record.write(layer.extents);
    records_->append(record.bytes);
    keep(std::move(layer));
}

tablebase::TableFile WorkFile::table() const {
    tablebase::TableFile table{header_, {}, {}, records_};
    for (const Solved& layer : solved_) {
        table.tally.add(layer.tally);
        table.extents.insert(table.extents.begin(), layer.extents.begin(), layer.extents.end());
    }
    return table;
}

}  // namespace zermelo::solvers
