// The n-queens problem, with a row for each level, and each solution counted once for all eight of its images.
#pragma once

#include <cuda/std/cstdint>

#include <vector>

namespace chess {

/// One class of solutions: the first rows are given, and the guarded columns take queens only in certain rows.
struct queens {
    /// A solution stands for eight, unless several of its images are in the class. Counts are kept whole by this
    /// factor.
    static constexpr unsigned count_factor = 3;
    /// Above the columns, a board counts the images of itself that are in the class.
    static constexpr int images_shift = 28;

    struct state {
        unsigned columns = 1U << images_shift;
        /// The squares of the next row that are attacked along each diagonal.
        unsigned rising = 0;
        unsigned falling = 0;
        unsigned last_queen = 0;
    };

    int size;
    state start;
    int rows_left;
    unsigned guarded;
    /// The guarded columns' queens are from the first of these levels to the second. One at either is a tie.
    int first_level;
    int last_level;
    /// Where the last row's queen may be, and where it is a tie.
    unsigned last_row;
    unsigned last_row_ties;

    __host__ __device__ int levels() const { return rows_left; }
    __host__ __device__ int radix(int /*level*/) const { return size; }
    __host__ __device__ state root() const { return start; }

    __host__ __device__ unsigned choices(const state& board, int level) const {
        const unsigned free = ~(board.columns | board.rising | board.falling);
        const unsigned too_early = level < first_level ? guarded : 0;
        const unsigned overdue = level > last_level ? guarded & ~board.columns : 0;
        const unsigned allowed = overdue == 0 ? free & ~too_early : 0;
        return allowed & ~(blocking(board, level, 1) | blocking(board, level, 2));
    }

    /// The squares of this row on which a queen would leave none free so many rows further down, as far as that is
    /// quick to see.
    __host__ __device__ unsigned blocking(const state& board, int level, int rows) const {
        const unsigned free = ~(board.columns | board.rising << rows | board.falling >> rows) & ((1U << size) - 1);
        const unsigned attackers = (1U | 1U << rows | 1U << 2 * rows) * free >> rows;
        const unsigned of_the_last = (free & (free - 1)) == 0 ? attackers : 0;
        const unsigned fatal = free == 0 ? ~0U : of_the_last;
        return level + rows < rows_left ? fatal : 0;
    }

    __host__ __device__ state extend(const state& board, int level, unsigned column) const {
        state next = with_queen(board, column);
        if ((next.last_queen & guarded) != 0 && (level == first_level || level == last_level))
            next.columns += 1U << images_shift;
        return next;
    }

    __host__ __device__ unsigned multiplicity(const state& board) const {
        const unsigned images = (board.columns >> images_shift) + ((board.last_queen & last_row_ties) != 0 ? 1 : 0);
        constexpr unsigned shares = 24 | 24 / 2 << 8 | 24 / 3 << 16 | 24 / 4 << 24;  // a byte each, to save a division
        return (board.last_queen & last_row) == 0 ? 0 : shares >> 8 * (images - 1) & 0xFF;
    }

    __host__ __device__ static state with_queen(const state& board, unsigned column) {
        const unsigned queen = 1U << column;
        return {board.columns | queen, (board.rising | queen) << 1, (board.falling | queen) >> 1, queen};
    }
};

/// For a board of at least 2. Of a solution's images, one has the queen that is nearest a corner in its top row, on the
/// left.
inline std::vector<queens> classes_of(int size) {
    std::vector<queens> classes;
    const int edge = size - 1;
    // With a queen in the corner, only the transpose is left. It swaps the queens of the second row and column.
    for (int second = 2; second <= edge; ++second) {
        const queens::state start = queens::with_queen(queens::with_queen({}, 0), second);
        classes.push_back({size, start, size - 2, 0b10, second - 2, size, ~0U, 0});
    }
    for (int top = 1; 2 * top < edge; ++top) {
        const unsigned ties = 1U << top | 1U << (edge - top);
        const unsigned between = (2U << (edge - top)) - (1U << top);
        classes.push_back(
            {size, queens::with_queen({}, top), edge, 1U | 1U << edge, top - 1, edge - top - 1, between, ties});
    }
    return classes;
}

}  // namespace chess
