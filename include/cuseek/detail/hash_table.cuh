// An open-addressed table in borrowed memory. Its users say what a slot holds, and how one is claimed.
#pragma once

#include <cuseek/core/warp.cuh>

#include <cuda/std/concepts>

#include <cstddef>
#include <cstdint>

namespace cuseek::detail {

/// Fuller than half, the longest probe of a round slows all of it.
__host__ __device__ constexpr std::size_t slots_for(std::size_t entries) { return 2 * entries; }

template <trivially_copyable Slot>
struct hash_table {
    static constexpr std::size_t max_size = std::size_t{1} << 32;

    Slot* slots;
    std::size_t size;

    /// The place rises with the top half of the hash, so a larger table can be filled from that alone, and in order.
    [[nodiscard]] __host__ __device__ std::size_t first_place(std::uint64_t hash) const {
        return (hash >> 32) * size >> 32;
    }
    [[nodiscard]] __host__ __device__ std::size_t after(std::size_t place) const {
        return place + 1 == size ? 0 : place + 1;
    }

    /// Shows `stops` each slot in turn, from the place of the hash. Returns where it stopped, or null if nowhere.
    template <cuda::std::predicate<Slot&> Stops>
    __host__ __device__ Slot* probe(std::uint64_t hash, Stops stops) const {
        const std::size_t first = first_place(hash);
        std::size_t place = first;
        do {
            if (stops(slots[place])) return slots + place;
        } while ((place = after(place)) != first);
        return nullptr;
    }
};

}  // namespace cuseek::detail
