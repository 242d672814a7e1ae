// A path across a map, one cell at a time. See docs/grids.md.
#pragma once

#include <cuseek/components/subsets.cuh>
#include <cuseek/grid/cells.cuh>

#include <cstdint>

namespace cuseek {

/// A search problem for any rules and costs. `prepared_grid::problem` makes one.
struct grid_problem {
    using state = grid_cell;
    using cost = double;

    detail::grid::terrain map;
    /// Null if all are 1.
    const float* cell_costs;
    double least_cost;
    grid_cell goal;

    __host__ __device__ void successors(grid_cell from, auto&& visit) const {
        using namespace detail::grid;
        if (!map.holds(from.x, from.y)) return;
        for (const int direction : members(map.flags[index_of(from)] % terrain::passable)) {
            const grid_cell to{from.x + step_x(direction), from.y + step_y(direction)};
            const double length = direction % 2 == 0 ? 1 : diagonal_step;
            visit(to, cell_costs == nullptr ? length : length * cell_costs[index_of(to)]);
        }
    }
    [[nodiscard]] __host__ __device__ double heuristic(grid_cell from) const {
        return least_cost * map.distance(detail::grid::to_spot(from.x, from.y), detail::grid::to_spot(goal.x, goal.y));
    }
    [[nodiscard]] __host__ __device__ bool is_goal(grid_cell at) const { return at.x == goal.x && at.y == goal.y; }

    [[nodiscard]] __host__ __device__ std::uint32_t index_count() const { return map.size(); }
    [[nodiscard]] __host__ __device__ std::uint32_t index_of(grid_cell at) const { return map.index_of(at.x, at.y); }
    [[nodiscard]] __host__ __device__ grid_cell state_at(std::uint32_t index) const {
        const detail::grid::spot at = map.spot_at(index);
        return {at.x, at.y};
    }
    [[nodiscard]] __host__ __device__ status check(grid_cell start) const { return map.check(start, goal); }
};

}  // namespace cuseek
