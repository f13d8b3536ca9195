#include <xxhash.h>
#include <zstd.h>

#include <new>

#include "zermelo/detail/little_endian.hpp"
#include "zermelo/detail/proof_file.hpp"

namespace zermelo::proof {

using detail::little_endian;

struct Writer::Streams {
    std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> compressor{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::string compressed = std::string(ZSTD_CStreamOutSize(), '\0');
    XXH64_state_t checksum{};
};

Writer::Writer(Sink sink, const Envelope& envelope) : sink_(std::move(sink)), streams_(std::make_unique<Streams>()) {
    if (!streams_->compressor) throw std::bad_alloc();
    // A window of 512 KiB, so that the compressor fits within the least --memory.
    ZSTD_CCtx_setParameter(streams_->compressor.get(), ZSTD_c_windowLog, 19);
    XXH64_reset(&streams_->checksum, 0);
    emit(envelope.magic);
    emit(little_endian(envelope.version, 4));
}

Writer::~Writer() = default;

void Writer::write(const Header& header) {
    for (const std::string* text : {&header.game, &header.rule_file, &header.position}) write_text(*text);
    write(index(header.mover) + (header.trusted.empty() ? 0 : 2) + (header.lemma_nodes ? 4 : 0));
    if (header.lemma_nodes) write(*header.lemma_nodes);
    if (!header.trusted.empty()) write(header.trusted.size());
    for (const std::string& technique : header.trusted) write_text(technique);
    write(header.claims.size());
    for (const Claim& claim : header.claims) {
        write(index(claim.attacker) + (claim.margin ? 2 : 0));
        write(claim.wins ? 1 : 0);
        write(claim.margin ? margin_offset + *claim.margin : claim.plies == Question::unlimited ? 0 : claim.plies + 1);
    }
}

void Writer::finish() {
    compress(true);
    emit(little_endian(content_bytes_, 8));
    emit(little_endian(XXH64_digest(&streams_->checksum), 8));
}

void Writer::compress(bool is_last) {
    content_bytes_ += pending_.size();
    if (content_bytes_ > most_content_bytes) throw Error("a part of the proof is over the limit of 64 GiB.");
    ZSTD_inBuffer input{pending_.data(), pending_.size(), 0};
    for (bool is_done = false; !is_done;) {
        ZSTD_outBuffer output{streams_->compressed.data(), streams_->compressed.size(), 0};
        const std::size_t left =
            ZSTD_compressStream2(streams_->compressor.get(), &output, &input, is_last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(left) != 0) throw Error(std::string("cannot compress the proof: ") + ZSTD_getErrorName(left));
        emit({streams_->compressed.data(), output.pos});
        is_done = is_last ? left == 0 : input.pos == input.size;
    }
    pending_.clear();
}

void Writer::emit(std::string_view bytes) {
    XXH64_update(&streams_->checksum, bytes.data(), bytes.size());
    sink_(bytes);
}

}  // namespace zermelo::proof
