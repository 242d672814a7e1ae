// The jump points of a uniform map, and the problem of a path among them.
//
// A shortest path needs to turn only at corners, and between two it can take the way with its diagonal steps first (on
// four neighbours, its steps along x). A jump is needed only where no other corner and no wall lies in the
// parallelogram of such ways. This is the simple subgoal graph of Uras, Koenig and Hernandez (2013).
#pragma once

#include <cuseek/grid/cells.cuh>

#include <cstddef>
#include <cstdint>

namespace cuseek::detail::grid {

/// How many steps lead on from a cell in one direction, up to a wall or onto a corner.
struct ray {
    std::uint16_t bits;

    __host__ __device__ static ray of(int length, bool hits_corner) {
        return {static_cast<std::uint16_t>(2 * length + (hits_corner ? 1 : 0))};
    }
    [[nodiscard]] __host__ __device__ int length() const { return bits / 2; }
    [[nodiscard]] __host__ __device__ bool hits_corner() const { return bits % 2 != 0; }
    [[nodiscard]] __host__ __device__ int clear_length() const { return length() - bits % 2; }
};

struct alignas(8) jump_point {
    std::uint32_t number;
    spot at;
};

/// A way of so many steps in one direction, and then so many in another.
struct dogleg {
    int lead;
    int lead_steps;
    int tail;
    int tail_steps;

    __host__ __device__ dogleg(grid_moves moves, spot from, spot to) {
        const int x = sign(to.x - from.x);
        const int y = sign(to.y - from.y);
        const int across = x * (to.x - from.x);
        const int down = y * (to.y - from.y);
        const bool is_four = moves == grid_moves::four;
        lead = direction_of(x, is_four ? 0 : y);
        lead_steps = is_four ? across : smaller(across, down);
        tail = is_four || down > across ? direction_of(0, y) : direction_of(x, 0);
        tail_steps = is_four ? down : larger(across, down) - lead_steps;
    }

    [[nodiscard]] __host__ __device__ int steps() const { return lead_steps + tail_steps; }
    [[nodiscard]] __host__ __device__ grid_cell after(spot from, int step) const {
        const int led = smaller(step, lead_steps);
        return {from.x + led * step_x(lead) + (step - led) * step_x(tail),
                from.y + led * step_y(lead) + (step - led) * step_y(tail)};
    }
};

struct ray_table {
    terrain map;
    /// By direction, then by cell.
    const ray* rays;
    /// For each cell, how many corners come before it.
    const std::uint32_t* numbers;

    [[nodiscard]] __host__ __device__ ray from(int x, int y, int direction) const {
        return rays[std::size_t{map.size()} * (direction % directions) + map.index_of(x, y)];
    }

    /// True if there is a jump between the two, and only if the dogleg is a way.
    [[nodiscard]] __host__ __device__ bool sees(spot eye, spot seen) const {
        const dogleg way(map.moves, eye, seen);
        if (from(eye.x, eye.y, way.lead).length() < way.lead_steps) return false;
        const grid_cell turn = way.after(eye, way.lead_steps);
        return from(turn.x, turn.y, way.tail).length() >= way.tail_steps;
    }

    /// Calls `visit(jump_point)` for each corner that is one jump away.
    __host__ __device__ void each_jump(spot start, const auto& visit) const {
        const auto land = [&](int x, int y, int direction, ray along) {
            const spot end = to_spot(x + along.length() * step_x(direction), y + along.length() * step_y(direction));
            visit(jump_point{numbers[map.index_of(end)], end});
        };
        const bool is_four = map.moves == grid_moves::four;
        for (int lead = 0; lead < directions; lead += is_four ? 2 : 1) {
            const ray leading = from(start.x, start.y, lead);
            if (leading.hits_corner()) land(start.x, start.y, lead, leading);
            if (is_four ? lead % 4 != 0 : lead % 2 == 0) continue;
            const int turn = is_four ? 2 : 1;
            for (int tail = lead + directions - turn; tail <= lead + directions + turn; tail += 2 * turn) {
                // The parallelogram only narrows as it grows along the lead.
                int reach = from(start.x, start.y, tail).clear_length();
                for (int step = 1; step <= leading.clear_length() && reach > 0; ++step) {
                    const int x = start.x + step * step_x(lead);
                    const int y = start.y + step * step_y(lead);
                    const ray along = from(x, y, tail);
                    if (along.hits_corner() && along.length() <= reach) land(x, y, tail, along);
                    reach = smaller(reach, along.clear_length());
                }
            }
        }
    }
};

struct jump_graph {
    ray_table table;
    std::uint32_t count;
    const spot* corners;
    const std::size_t* offsets;
    const jump_point* jumps;
};

/// The start and the goal are two more points, whose jumps are found as they are needed.
struct jump_problem {
    using state = jump_point;
    using cost = double;
    using step = grid_cell;

    jump_graph graph;
    spot start;
    spot goal;
    status verdict;

    __host__ __device__ void successors(jump_point from, auto&& visit) const {
        const auto jump_to = [&](jump_point to) { visit(to, graph.table.map.distance(from.at, to.at)); };
        // No way is shorter than a clear one.
        if (graph.table.sees(goal, from.at)) return jump_to(state_at(graph.count + 1));
        if (from.number == graph.count) return graph.table.each_jump(start, jump_to);
        const std::size_t end = graph.offsets[from.number + 1];
        for (std::size_t jump = graph.offsets[from.number]; jump < end; ++jump) jump_to(graph.jumps[jump]);
    }
    [[nodiscard]] __host__ __device__ double heuristic(jump_point from) const {
        return graph.table.map.distance(from.at, goal);
    }
    [[nodiscard]] __host__ __device__ bool is_goal(jump_point at) const { return at.number > graph.count; }

    [[nodiscard]] __host__ __device__ std::uint32_t index_count() const { return graph.count + 2; }
    __host__ __device__ static std::uint32_t index_of(jump_point at) { return at.number; }
    [[nodiscard]] __host__ __device__ jump_point state_at(std::uint32_t number) const {
        if (number < graph.count) return {number, graph.corners[number]};
        return {number, number == graph.count ? start : goal};
    }
    [[nodiscard]] __host__ __device__ status check(jump_point /*start*/) const { return verdict; }

    [[nodiscard]] __host__ __device__ unsigned steps_between(jump_point from, jump_point to) const {
        return dogleg(graph.table.map.moves, from.at, to.at).steps();
    }
    /// The jump to the goal was seen from there.
    [[nodiscard]] __host__ __device__ grid_cell step_between(jump_point from, jump_point to, unsigned step) const {
        const spot eye = is_goal(to) ? to.at : from.at;
        const dogleg way(graph.table.map.moves, eye, is_goal(to) ? from.at : to.at);
        return way.after(eye, is_goal(to) ? way.steps() - static_cast<int>(step) : static_cast<int>(step));
    }
};

}  // namespace cuseek::detail::grid
