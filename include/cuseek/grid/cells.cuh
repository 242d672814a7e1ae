// The cells of a map, and the steps between them. See docs/grids.md.
#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/core/status.cuh>

#include <cuda/std/cstdlib>

#include <cstddef>
#include <cstdint>

namespace cuseek {

inline constexpr int max_grid_side = 32'768;

/// x is the column and y the row.
struct alignas(8) grid_cell {
    int x;
    int y;

    friend bool operator==(const grid_cell&, const grid_cell&) = default;
};

enum class grid_moves : std::uint8_t {
    four,
    /// A diagonal step needs both cells beside it to be passable.
    eight,
    eight_cutting_corners,
};

/// The root of 2 to within 1.2e-11, in few enough bits that sums below 2^24 are exact in a double.
inline constexpr double diagonal_step = 759'250'125 * 0x1p-29;

namespace detail::grid {

/// A cell of a map, in half the room.
struct alignas(4) spot {
    std::uint16_t x;
    std::uint16_t y;

    friend bool operator==(const spot&, const spot&) = default;
};

__host__ __device__ inline spot to_spot(int x, int y) {
    return {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)};
}

/// Directions go round the compass from +x, so the even ones are straight.
inline constexpr int directions = 8;
__host__ __device__ constexpr int step_x(int direction) { return (0x2100'0122 >> 4 * (direction & 7) & 3) - 1; }
__host__ __device__ constexpr int step_y(int direction) { return step_x(direction + 6); }

__host__ __device__ inline int sign(int value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

/// For steps that are not both 0.
__host__ __device__ constexpr int direction_of(int x, int y) {
    return static_cast<int>(0x1'2300'4765ULL >> 4 * (3 * (y + 1) + x + 1) & 7);
}

/// The rules of a map, in a byte or two for each cell.
struct terrain {
    int width;
    int height;
    grid_moves moves;
    /// A bit for each direction in which a step may leave the cell, and `passable` and `corner` above them.
    const std::uint16_t* flags;

    static constexpr unsigned passable = 1U << directions;
    /// Diagonal to a wall whose two sides are open: the only kind of cell at which a shortest path has to turn.
    static constexpr unsigned corner = passable << 1;

    [[nodiscard]] __host__ __device__ std::uint32_t size() const { return static_cast<std::uint32_t>(width) * height; }
    [[nodiscard]] __host__ __device__ bool holds(int x, int y) const {
        return x >= 0 && y >= 0 && x < width && y < height;
    }
    [[nodiscard]] __host__ __device__ std::uint32_t index_of(int x, int y) const { return y * width + x; }
    [[nodiscard]] __host__ __device__ std::uint32_t index_of(spot at) const { return index_of(at.x, at.y); }
    [[nodiscard]] __host__ __device__ spot spot_at(std::uint32_t index) const {
        return to_spot(static_cast<int>(index % width), static_cast<int>(index / width));
    }

    [[nodiscard]] __host__ __device__ status check(grid_cell start, grid_cell goal) const {
        if (!holds(start.x, start.y) || !holds(goal.x, goal.y)) return status::off_the_map;
        return (flags[index_of(start.x, start.y)] & flags[index_of(goal.x, goal.y)] & passable) != 0
                   ? status::ok
                   : status::on_a_wall;
    }

    /// The length of the way between two cells if no wall is in it.
    [[nodiscard]] __host__ __device__ double distance(spot from, spot to) const {
        const int across = cuda::std::abs(to.x - from.x);
        const int down = cuda::std::abs(to.y - from.y);
        return across + down + smaller(across, down) * (moves == grid_moves::four ? 0 : diagonal_step - 2);
    }
};

}  // namespace detail::grid
}  // namespace cuseek
