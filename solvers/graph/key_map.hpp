#pragma once

#include <xxhash.h>

#include <cstring>
#include <memory_resource>
#include <new>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "zermelo/detail/mapped_memory.hpp"
#include "zermelo/position.hpp"

namespace zermelo::solvers {

// Values by key, inside a memory cap. Unlike the transposition table it never forgets: when it is full it says so.
template <class Value>
class KeyMap {
public:
    KeyMap(std::size_t bytes, std::size_t key_words)
        : key_bytes_(key_words * sizeof(std::uint64_t)),
          memory_(bytes),
          arena_(memory_.data(), memory_.size(), std::pmr::null_memory_resource()),
          values_(&arena_) {}

    // About how many fit. Each has its key, a node, and up to four buckets, those that were outgrown included.
    static std::size_t capacity(std::size_t bytes, std::size_t key_words) {
        return bytes / (8 * (key_words + 8) + sizeof(Value));
    }

    const Value* find(const AnyKey& key) const {
        const auto found = values_.find({reinterpret_cast<const char*>(key.data()), key_bytes_});
        return found == values_.end() ? nullptr : &found->second;
    }

    Value* find(const AnyKey& key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

    // False if there is no room.
    bool add(const AnyKey& key, const Value& value) {
        if (is_full_) return false;
        try {
            void* copy = std::memcpy(arena_.allocate(key_bytes_, alignof(std::uint64_t)), key.data(), key_bytes_);
            values_.emplace(std::string_view(static_cast<const char*>(copy), key_bytes_), value);
        } catch (const std::bad_alloc&) {
            is_full_ = true;
        }
        return !is_full_;
    }

private:
    struct Hash {
        std::size_t operator()(std::string_view bytes) const { return XXH3_64bits(bytes.data(), bytes.size()); }
    };

    std::size_t key_bytes_;
    bool is_full_ = false;
    detail::MappedMemory memory_;
    std::pmr::monotonic_buffer_resource arena_;
    std::pmr::unordered_map<std::string_view, Value, Hash> values_;
};

}  // namespace zermelo::solvers
