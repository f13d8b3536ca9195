#pragma once

#include "zermelo/detail/memory_cap.hpp"

// The one place where --memory is divided. All sizes are in bytes. A solver divides its own share further, by what its
// threads and its graph need.
namespace zermelo::api {

// What an operation holds beside its search.
struct MemoryNeeds {
    bool proof = false;
    bool checkpoint = false;
    bool counts = false;
};

struct MemoryShares {
    std::size_t cap = 0;
    std::size_t search = 0;  // and as much again for counts, if they are needed; or for them alone, without a search
    std::size_t proof = 0;
    std::size_t checkpoint = 0;
};

// `input` is what a rule file has taken. Its reader has made sure that enough is left.
MemoryShares divide_memory(std::size_t cap, std::size_t input, MemoryNeeds needs = {});

// Searches on one thread each, which run side by side.
struct Lanes {
    int count = 0;
    std::size_t memory = 0;  // of each
};

// For the small positions of a batch. They take up to a quarter of `search`, and there are none unless two fit.
Lanes lanes_of_batch(std::size_t search, int threads);
// For a server's requests. They take all of `search` that its threads and its games leave.
Lanes lanes_of_server(std::size_t search);

// A part of a proof, or a checkpoint, is read whole, and may take half of what a cap leaves.
std::size_t least_cap_for_file(std::size_t bytes);
// For the positions that the checker remembers, beside the `input` that it has read.
std::size_t memory_for_checker(std::size_t cap, std::size_t input);
// The parts of a proof that can be checked at once in that memory.
int threads_of_checker(std::size_t memory, int cores);

}  // namespace zermelo::api
