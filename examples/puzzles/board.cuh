// Sliding-tile boards, packed for the search.
#pragma once

#include <cuda/std/bit>
#include <cuda/std/functional>

#include <cstdint>
#include <cstdlib>
#include <type_traits>
#include <vector>

namespace puzzles {

/// The cell of each piece. Piece 0 is the blank, and any other piece's home is the cell of its number, except that the
/// piece numbered like the blank's home belongs in cell 0. So one layout of patterns suits every goal.
template <int Side>
    requires(Side >= 3 && Side <= 5)
struct board {
    static constexpr int cells = Side * Side;
    static constexpr int cell_bits = cells <= 16 ? 4 : 5;
    using word = std::conditional_t<cells <= 16, std::uint64_t, __uint128_t>;

    word fields;

    bool operator==(const board&) const = default;

    static board from(const std::vector<int>& cell_of_piece) {
        board packed{0};
        for (int piece = 0; piece < cells; ++piece) packed.fields |= word(cell_of_piece[piece]) << piece * cell_bits;
        return packed;
    }

    [[nodiscard]] __host__ __device__ int cell_of(int piece) const {
        return static_cast<int>(fields >> piece * cell_bits) & ((1 << cell_bits) - 1);
    }

    /// Swaps the blank with the piece in `cell`.
    [[nodiscard]] __host__ __device__ board slide_from(int cell) const {
        constexpr word ones = in_every_field(1);
        constexpr word low_bits = ones * ((1 << (cell_bits - 1)) - 1);
        // Adding to its low bits carries into the top bit of each field that differs from `cell`.
        const word differences = fields ^ ones * cell;
        const word moved = ~(((differences & low_bits) + low_bits) | differences) >> (cell_bits - 1) & ones;
        return {fields ^ (moved | 1) * static_cast<unsigned>(cell ^ cell_of(0))};
    }

private:
    __host__ __device__ static constexpr word in_every_field(word value) {
        word all = 0;
        for (int piece = 0; piece < cells; ++piece) all |= value << piece * cell_bits;
        return all;
    }
};

/// The tile that slides at each step of a path.
template <int Side>
std::vector<int> tiles_moved(const std::vector<board<Side>>& path, const std::vector<int>& tile_of_piece) {
    std::vector<int> tiles;
    for (std::size_t step = 1; step < path.size(); ++step) {
        int piece = 1;
        while (path[step].cell_of(piece) == path[step - 1].cell_of(piece)) ++piece;
        tiles.push_back(tile_of_piece[piece]);
    }
    return tiles;
}

/// Calls `visit` with each cell that shares an edge with this one.
template <int Side, class Visit>
__host__ __device__ void for_each_neighbour(int cell, Visit visit) {
    const unsigned column = static_cast<unsigned>(cell) % Side;
    if (cell >= Side) visit(cell - Side);
    if (column != 0) visit(cell - 1);
    if (column != Side - 1) visit(cell + 1);
    if (cell < Side * Side - Side) visit(cell + Side);
}

/// What all heuristics share of a cuseek::search_problem.
template <int Side>
struct sliding_moves {
    using state = board<Side>;
    using cost = int;
    static constexpr bool reversible = true;

    state goal;

    __host__ __device__ static void successors(const state& from, auto&& visit) {
        for_each_neighbour<Side>(from.cell_of(0), [&](int cell) { visit(from.slide_from(cell), 1); });
    }
    [[nodiscard]] __host__ __device__ bool is_goal(const state& at) const { return at.fields == goal.fields; }
};

template <int Side>
struct manhattan_puzzle : sliding_moves<Side> {
    static constexpr bool consistent = true;

    [[nodiscard]] __host__ __device__ int heuristic(const board<Side>& at) const {
        if constexpr (Side == 4) {
            // Rows and columns are two-bit numbers. Each line between two of them is crossed once by a piece that is on
            // the other side of it from home, and all pieces but the blank are tested at once.
            constexpr std::uint64_t low_bits = 0x5555'5555'5555'5550;
            const auto crossing = [&](auto is_past) {
                const std::uint64_t home = this->goal.fields;
                return cuda::std::popcount((is_past(at.fields >> 1, at.fields) ^ is_past(home >> 1, home)) & low_bits);
            };
            return crossing(cuda::std::bit_or<>{}) + crossing([](auto high, auto /*low*/) { return high; }) +
                   crossing(cuda::std::bit_and<>{});
        } else {
            int moves = 0;
            for (int piece = 1; piece < Side * Side; ++piece) {
                const int cell = at.cell_of(piece);
                const int home = this->goal.cell_of(piece);
                moves += abs(cell / Side - home / Side) + abs(cell % Side - home % Side);
            }
            return moves;
        }
    }
};

}  // namespace puzzles
