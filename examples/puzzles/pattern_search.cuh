// Builds one pattern database: for each placing of a few pieces, the fewest moves of those pieces that take them home.
//
// The search goes breadth first from the goal. Moves of other pieces are free, so the blank stands for the whole region
// that it can reach, and each placing keeps a bit for each cell at which the blank has been.
#pragma once

#include "puzzles/board.cuh"

#include <cuseek/core/buffer.cuh>

#include <cuda/atomic>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace puzzles {

/// A placing is the pieces' cells as the digits of a number, in which the first piece counts most.
__host__ __device__ constexpr unsigned placings(int cells, int pieces) {
    return pieces == 0 ? 1 : cells * placings(cells, pieces - 1);
}

template <int Side>
struct pattern_level {
    static constexpr int cells = Side * Side;

    int pieces;
    std::uint8_t moves;
    std::uint8_t* table;
    unsigned* seen;
    /// Where the blank has arrived after `moves` moves, and after one more.
    unsigned* arrivals;
    unsigned* next_arrivals;
    int* any_arrival;

    __host__ __device__ void operator()(unsigned placing) const {
        if (arrivals[placing] == 0) return;
        unsigned occupied = 0;
        for (unsigned digits = placing, piece = pieces; piece-- > 0; digits /= cells) occupied |= 1U << digits % cells;
        const unsigned region = flood(arrivals[placing] & ~seen[placing], occupied);
        arrivals[placing] = 0;
        if (region == 0) return;
        if (seen[placing] == 0) table[placing] = moves;
        seen[placing] |= region;
        *any_arrival = 1;

        unsigned place_value = 1;
        for (unsigned digits = placing, piece = pieces; piece-- > 0; digits /= cells, place_value *= cells) {
            const auto from = static_cast<int>(digits % cells);
            for_each_neighbour<Side>(from, [&](int to) {
                if ((region >> to & 1) == 0) return;
                cuda::atomic_ref<unsigned, cuda::thread_scope_device> blanks(
                    next_arrivals[placing + (to - from) * place_value]);
                blanks.fetch_or(1U << from, cuda::memory_order_relaxed);
            });
        }
    }

    __host__ __device__ static unsigned flood(unsigned region, unsigned occupied) {
        constexpr unsigned all = (1U << cells) - 1;
        constexpr unsigned left = all / ((1U << Side) - 1);
        constexpr unsigned right = left << (Side - 1);
        for (unsigned before = 0; region != before;) {
            before = region;
            region |= region << Side | region >> Side | (region & ~right) << 1 | (region & ~left) >> 1;
            region &= all & ~occupied;
        }
        return region;
    }
};

template <int Side>
__global__ void level_kernel(pattern_level<Side> level, unsigned count) {
    const unsigned placing = blockIdx.x * blockDim.x + threadIdx.x;
    if (placing < count) level(placing);
}

template <int Side>
void run_level(const cuseek::device& gpu, const pattern_level<Side>& level, unsigned count) {
    constexpr unsigned threads = 256;
    level_kernel<<<(count + threads - 1) / threads, threads, 0, gpu.stream()>>>(level, count);
    cuseek::check(cudaGetLastError(), "build a pattern database");
}

template <int Side>
void run_level(const cuseek::host& /*cpu*/, const pattern_level<Side>& level, unsigned count) {
    for (unsigned placing = 0; placing < count; ++placing) level(placing);
}

/// Fills `table`, from the placing that is `home` with the blank in `blank_home`.
template <int Side>
void fill_pattern_table(const cuseek::executor auto& on, int pieces, unsigned home, int blank_home,
                        std::uint8_t* table) {
    const std::size_t count = placings(Side * Side, pieces);
    cuseek::buffer<unsigned> masks(on, 3 * count);
    cuseek::buffer<int> any_arrival(on, 1);
    on.fill_bytes(masks.data(), 0, span_of(masks).size_bytes());
    // A placing that the search never reaches is on no solvable board.
    on.fill_bytes(table, 0, count);
    pattern_level<Side> level{
        pieces, 0, table, masks.data(), masks.data() + count, masks.data() + 2 * count, any_arrival.data()};
    const unsigned blank = 1U << blank_home;
    on.copy_bytes(level.arrivals + home, &blank, sizeof(blank));
    do {
        on.fill_bytes(any_arrival.data(), 0, sizeof(int));
        run_level(on, level, static_cast<unsigned>(count));
        std::swap(level.arrivals, level.next_arrivals);
        ++level.moves;
    } while (read(on, any_arrival.data()) != 0);
}

}  // namespace puzzles
