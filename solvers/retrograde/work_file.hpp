#pragma once

#include "retrograde/passes.hpp"

namespace zermelo::solvers {

// Holds the layers that are not in memory, as blocks of a table, and lets a later run go on from them. It is a journal:
// a header, and then for each pass over a layer its blocks and a record that closes them. What follows the last such
// record, or a damaged one, is dropped. So a kill at any moment costs at most one layer.
class WorkFile {
public:
    struct Walked {
        LayerCensus census;
        bool is_last = false;
        std::vector<tablebase::Extent> extents = {};
    };

    struct Solved {
        tablebase::Tally tally;
        std::vector<tablebase::Extent> extents = {};
    };

    // With an empty path it is in memory, and counts against that of the workers. Throws Error if it holds work for
    // another header.
    WorkFile(const std::filesystem::path& path, const tablebase::Header& header, Workers& workers);

    // From the first layer on, and from the last one back.
    const std::vector<Walked>& walked() const { return walked_; }
    const std::vector<Solved>& solved() const { return solved_; }

    // `fill` makes each of the blocks in its worker's own, which is empty. They have ascending keys.
    std::vector<tablebase::Extent> write_blocks(std::size_t count,
                                                const std::function<void(std::size_t, Worker&)>& fill);
    // With the layer's codes, or with draws if it has none yet.
    std::vector<tablebase::Extent> write_layer(const Layer& layer);
    // Into the worker's own.
    void read_block(const tablebase::Extent& extent, Worker& worker) const;
    // Adds the ranks to a layer that is empty. `read_codes` then completes it. It decodes each block again, since
    // no code has its place before all ranks are known, and keeping them meanwhile would double the memory.
    void read_ranks(std::span<const tablebase::Extent> extents, Layer& layer);
    void read_codes(std::span<const tablebase::Extent> extents, Layer& layer);

    void close(Walked layer);
    void close(Solved layer);
    // For this run alone.
    void keep(Solved layer) { solved_.push_back(std::move(layer)); }

    // Of the layers that are solved.
    tablebase::TableFile table() const;

private:
    void read_journal();

    tablebase::Header header_;
    Workers& workers_;
    Reservation reservation_;
    std::shared_ptr<tablebase::RecordFile> records_;
    std::mutex mutex_;  // for appending
    std::vector<Walked> walked_;
    std::vector<Solved> solved_;
};

}  // namespace zermelo::solvers
