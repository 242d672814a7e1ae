// Search problems unlike the sliding puzzles.
#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/detail/hash.cuh>

#include <cuda/std/array>
#include <cuda/std/cstdlib>

#include <cstdint>
#include <vector>

namespace bench {

/// Wide states and real costs: the arms of a machine each visit some of the jobs on a plane, for the least total way.
/// The state holds each arm's last job and which jobs are done, in a byte each.
struct job_tour {
    static constexpr int jobs = 18;
    static constexpr int arms = 2;

    struct state {
        cuda::std::array<std::uint8_t, arms> last;
        cuda::std::array<std::uint8_t, jobs> is_done;
    };
    using cost = double;

    /// The distances among `jobs + 1` places, row by row. The last place is where the arms start.
    const double* between;
    /// The shortest way into each job.
    const double* nearest;

    __host__ __device__ void successors(const state& from, auto&& visit) const {
        for (int job = 0; job < jobs; ++job) {
            if (from.is_done[job] != 0) continue;
            for (int arm = 0; arm < arms; ++arm) {
                state next = from;
                next.last[arm] = static_cast<std::uint8_t>(job);
                next.is_done[job] = 1;
                visit(next, between[from.last[arm] * (jobs + 1) + job]);
            }
        }
    }

    [[nodiscard]] __host__ __device__ cost heuristic(const state& at) const {
        cost way = 0;
        for (int job = 0; job < jobs; ++job) way += at.is_done[job] != 0 ? 0 : nearest[job];
        return way;
    }

    [[nodiscard]] __host__ __device__ bool is_goal(const state& at) const { return heuristic(at) == 0; }
};

/// A square with a fifth of its cells blocked, but none near the two corners.
inline std::vector<std::uint8_t> random_obstacles(int side) {
    std::vector<std::uint8_t> is_blocked(static_cast<std::size_t>(side) * side);
    for (int cell = 0; cell < side * side; ++cell) {
        const int from_start = cell / side + cell % side;
        is_blocked[cell] = from_start >= 8 && from_start <= 2 * side - 8 && cuseek::detail::mix(cell) % 5 == 0;
    }
    return is_blocked;
}

/// Corner to corner across a square, by eight moves that cut no corner.
template <cuseek::cost Cost>
struct random_grid {
    struct state {
        std::int16_t x;
        std::int16_t y;
    };
    using cost = Cost;

    const std::uint8_t* is_blocked;
    int side;
    Cost straight;
    Cost diagonal;

    [[nodiscard]] __host__ __device__ bool is_free(int x, int y) const {
        return x >= 0 && y >= 0 && x < side && y < side && !is_blocked[y * side + x];
    }

    __host__ __device__ void successors(state from, auto&& visit) const {
        for (int dy = -1; dy <= 1; ++dy) {
            for (int dx = -1; dx <= 1; ++dx) {
                const state next{static_cast<std::int16_t>(from.x + dx), static_cast<std::int16_t>(from.y + dy)};
                if ((dx != 0 || dy != 0) && is_free(next.x, next.y) && is_free(next.x, from.y) &&
                    is_free(from.x, next.y)) {
                    visit(next, dx != 0 && dy != 0 ? diagonal : straight);
                }
            }
        }
    }

    [[nodiscard]] __host__ __device__ cost heuristic(state at) const {
        const int diagonals = side - 1 - (at.x > at.y ? at.x : at.y);
        return diagonal * static_cast<Cost>(diagonals) + straight * static_cast<Cost>(cuda::std::abs(at.x - at.y));
    }

    [[nodiscard]] __host__ __device__ bool is_goal(state at) const { return at.x == side - 1 && at.y == side - 1; }
};

}  // namespace bench
