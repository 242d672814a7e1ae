// The jump points of a uniform map, and the problem of a path among them.
//
// Among the shortest paths is one that takes its diagonal steps as early as it can (on four neighbours, its steps along
// x). Having gone straight, such a path turns only where it has just passed the end of a wall. Those places, with the
// heading on arrival, are the jump points of Harabor and Grastien (2011). Their jumps do not depend on the query, so
// they are listed once.
#pragma once

#include <cuseek/components/subsets.cuh>
#include <cuseek/grid/cells.cuh>

#include <cstddef>
#include <cstdint>

namespace cuseek::detail::grid {

/// The directions in which a path may turn off without cause: the diagonals or, on four neighbours, those along x.
__host__ __device__ inline bool is_lead(grid_moves moves, int direction) {
    return moves == grid_moves::four ? direction % 4 == 0 : direction % 2 == 1;
}

/// Whether a path that goes straight into a cell has just passed the end of a wall on this side, which is 1 or -1.
__host__ __device__ inline bool is_forced(unsigned flags_before, unsigned flags, int heading, int side) {
    return ((flags & ~flags_before) >> (heading + 2 * side + directions) % directions & 1) != 0;
}

/// How many steps lead on from a cell in one direction, up to a wall or onto a jump point.
struct ray {
    std::uint16_t bits;

    __host__ __device__ static ray of(int length, bool hits_point) {
        return {static_cast<std::uint16_t>(2 * length + (hits_point ? 1 : 0))};
    }
    [[nodiscard]] __host__ __device__ int length() const { return bits / 2; }
    [[nodiscard]] __host__ __device__ bool hits_point() const { return bits % 2 != 0; }
};

struct alignas(8) jump_point {
    /// Four times the number of its corner, plus half the direction of its heading.
    std::uint32_t code;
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

    /// Whether the dogleg meets no wall, and no jump point before its end.
    [[nodiscard]] __host__ __device__ bool sees(spot eye, spot seen) const {
        const dogleg way(map.moves, eye, seen);
        if (from(eye.x, eye.y, way.lead).length() < way.lead_steps) return false;
        const grid_cell turn = way.after(eye, way.lead_steps);
        return from(turn.x, turn.y, way.tail).length() >= way.tail_steps;
    }

    /// Calls `visit(jump_point)` for the jumps that set out in any of a set of directions.
    __host__ __device__ void each_jump(spot start, unsigned headings, const auto& visit) const {
        const auto follow = [&](int x, int y, int direction, ray along) {
            if (!along.hits_point()) return;
            const spot end = to_spot(x + along.length() * step_x(direction), y + along.length() * step_y(direction));
            visit(jump_point{4 * numbers[map.index_of(end)] + direction % directions / 2, end});
        };
        const int turn = map.moves == grid_moves::four ? 2 : 1;
        for (const int direction : members(headings & map.flags[map.index_of(start)] % terrain::passable)) {
            const ray first = from(start.x, start.y, direction);
            follow(start.x, start.y, direction, first);
            for (int step = 1; step <= first.length() && is_lead(map.moves, direction); ++step) {
                const int x = start.x + step * step_x(direction);
                const int y = start.y + step * step_y(direction);
                const ray left = from(x, y, direction + turn);
                const ray right = from(x, y, direction + directions - turn);
                follow(x, y, direction + turn, left);
                follow(x, y, direction + directions - turn, right);
            }
        }
    }

    /// The directions in which a path goes on from a cell that it enters with this heading. None unless it is a jump
    /// point.
    [[nodiscard]] __host__ __device__ unsigned onward(spot at, int heading) const {
        const unsigned flags = map.flags[map.index_of(at)];
        if (is_lead(map.moves, heading) || (flags >> (heading + 4) % directions & 1) == 0) return 0;
        const unsigned before = map.flags[map.index_of(at.x - step_x(heading), at.y - step_y(heading))];
        unsigned headings = 0;
        for (int side = -1; side <= 1; side += 2) {
            if (!is_forced(before, flags, heading, side)) continue;
            for (int turns = 0; turns <= 2; ++turns)
                headings |= 1U << (heading + turns * side + directions) % directions;
        }
        return headings;
    }
};

struct jump_graph {
    ray_table table;
    std::uint32_t count;
    const spot* corners;
    /// By code.
    const std::size_t* offsets;
    const jump_point* jumps;
};

/// The start and the goal are two more points, whose jumps are found as they are needed. A corner has one
/// index for all its headings, since the first of the cheapest ways to it is as good as any.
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
        if (index_of(from) < graph.count) {
            const std::size_t end = graph.offsets[from.code + 1];
            for (std::size_t jump = graph.offsets[from.code]; jump < end; ++jump) jump_to(graph.jumps[jump]);
        }
        if (graph.table.sees(from.at, goal)) return jump_to(state_at(graph.count + 1));
        if (index_of(from) == graph.count) graph.table.each_jump(start, ~0U, jump_to);
    }
    [[nodiscard]] __host__ __device__ double heuristic(jump_point from) const {
        return graph.table.map.distance(from.at, goal);
    }
    [[nodiscard]] __host__ __device__ bool is_goal(jump_point at) const { return index_of(at) > graph.count; }

    [[nodiscard]] __host__ __device__ std::uint32_t index_count() const { return graph.count + 2; }
    __host__ __device__ static std::uint32_t index_of(jump_point at) { return at.code / 4; }
    [[nodiscard]] __host__ __device__ jump_point state_at(std::uint32_t number) const {
        if (number < graph.count) return {4 * number, graph.corners[number]};
        return {4 * number, number == graph.count ? start : goal};
    }
    [[nodiscard]] __host__ __device__ status check(jump_point /*start*/) const { return verdict; }

    [[nodiscard]] __host__ __device__ unsigned steps_between(jump_point from, jump_point to) const {
        return dogleg(graph.table.map.moves, from.at, to.at).steps();
    }
    [[nodiscard]] __host__ __device__ grid_cell step_between(jump_point from, jump_point to, unsigned step) const {
        return dogleg(graph.table.map.moves, from.at, to.at).after(from.at, static_cast<int>(step));
    }
};

}  // namespace cuseek::detail::grid
