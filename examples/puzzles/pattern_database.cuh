// Additive pattern databases, after Korf and Felner (2002).
#pragma once

#include "puzzles/board.cuh"
#include "puzzles/pattern_search.cuh"

#include <cuseek/core/buffer.cuh>

#include <cstddef>
#include <cstdint>

namespace puzzles {

template <int Side>
struct cells_on {
    board<Side> at;
    __host__ __device__ int operator()(int piece) const { return at.cell_of(piece); }
};

template <int Cells, int... Pieces>
struct pattern {
    static constexpr int piece_count = sizeof...(Pieces);
    static constexpr unsigned table_size = placings(Cells, piece_count);

    template <class CellOf>
    __host__ __device__ static unsigned placing(CellOf cell_of) {
        unsigned number = 0;
        ((number = number * Cells + cell_of(Pieces)), ...);
        return number;
    }
};

/// Patterns that hold each piece but the blank once. No move counts in two of them, so their sum is a lower bound.
/// Their tables lie one after another.
template <class... Patterns>
struct partition {
    static constexpr std::size_t table_size = (std::size_t{0} + ... + Patterns::table_size);

    template <class CellOf>
    __host__ __device__ static int sum(const std::uint8_t* table, CellOf cell_of) {
        int moves = 0;
        ((moves += table[Patterns::placing(cell_of)], table += Patterns::table_size), ...);
        return moves;
    }

    template <int Side>
    static void fill(const cuseek::executor auto& on, const board<Side>& goal, std::uint8_t* table) {
        ((fill_pattern_table<Side>(on, Patterns::piece_count, Patterns::placing(cells_on<Side>{goal}), goal.cell_of(0),
                                   table),
          table += Patterns::table_size),
         ...);
    }
};

template <int Side>
struct patterns_for;
template <>
struct patterns_for<3> : partition<pattern<9, 1, 2, 4, 5>, pattern<9, 3, 6, 7, 8>> {};
template <>
struct patterns_for<4>
    : partition<pattern<16, 1, 2, 3>, pattern<16, 4, 5, 8, 9, 12, 13>, pattern<16, 6, 7, 10, 11, 14, 15>> {};
template <>
struct patterns_for<5> : partition<pattern<25, 1, 2, 5, 6, 7, 12>, pattern<25, 3, 4, 8, 9, 13, 14>,
                                   pattern<25, 10, 11, 15, 16, 20, 21>, pattern<25, 17, 18, 19, 22, 23, 24>> {};

/// A table keeps the least over all cells of the blank, so the heuristic can jump, and is not consistent.
template <int Side>
struct pattern_puzzle : sliding_moves<Side> {
    const std::uint8_t* tables;

    [[nodiscard]] __host__ __device__ int heuristic(const board<Side>& at) const {
        const int direct = patterns_for<Side>::sum(tables, cells_on<Side>{at});
        // If the goal is its own mirror image, the mirrored board is as far from it, and gives a second bound.
        const int blank_home = this->goal.cell_of(0);
        if (mirror(blank_home) != blank_home) return direct;
        const int mirrored =
            patterns_for<Side>::sum(tables, [&](int piece) { return mirror(at.cell_of(mirror(piece))); });
        return direct > mirrored ? direct : mirrored;
    }

private:
    __host__ __device__ static int mirror(unsigned cell) { return static_cast<int>(cell % Side * Side + cell / Side); }
};

/// The tables for one goal, in an executor's memory.
template <int Side>
class pattern_database {
public:
    pattern_database(const cuseek::executor auto& on, const board<Side>& goal)
        : goal_(goal), tables_(on, patterns_for<Side>::table_size) {
        patterns_for<Side>::fill(on, goal, tables_.data());
    }

    [[nodiscard]] pattern_puzzle<Side> puzzle() const { return {{goal_}, tables_.data()}; }

private:
    board<Side> goal_;
    cuseek::buffer<std::uint8_t> tables_;
};

}  // namespace puzzles
