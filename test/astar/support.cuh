// Explicit graphs as search problems, so that a plain solver knows every answer.
#pragma once

#include "sssp/support.cuh"

#include <cuseek/astar.cuh>

#include <cstdint>
#include <vector>

namespace test {

/// A state that is just a vertex.
struct narrow_state {
    vertex id;

    __host__ __device__ static narrow_state of(vertex id) { return {id}; }
};

/// States that differ only in their last word.
struct wide_state {
    std::uint32_t same_in_all[10];
    vertex id;

    __host__ __device__ static wide_state of(vertex id) { return {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, id}; }
};

template <class Cost, class State = narrow_state, bool Consistent = false, bool Reversible = false>
struct graph_problem {
    using state = State;
    using cost = Cost;
    static constexpr bool consistent = Consistent;
    static constexpr bool reversible = Reversible;

    const std::uint32_t* offsets;
    const vertex* targets;
    const Cost* weights;
    const Cost* estimates;
    /// The goals are the vertices from this one on.
    vertex first_goal;

    __host__ __device__ void successors(const state& from, auto&& visit) const {
        for (std::uint32_t arc = offsets[from.id]; arc < offsets[from.id + 1]; ++arc)
            visit(state::of(targets[arc]), weights[arc]);
    }
    [[nodiscard]] __host__ __device__ cost heuristic(const state& at) const { return estimates[at.id]; }
    [[nodiscard]] __host__ __device__ bool is_goal(const state& at) const { return at.id >= first_goal; }
};

template <class Problem>
struct with_constant_hash : Problem {
    __host__ __device__ static int hash(const typename Problem::state& /*any*/) { return 7; }
};

template <class Problem>
struct placed_problem {
    using cost = typename Problem::cost;

    placed_problem(const cuseek::executor auto& on, const graph<cost>& of, const std::vector<cost>& estimated,
                   vertex first_goal)
        : rows(on, of), estimates(copy_to(on, estimated)) {
        problem.offsets = rows.offsets.data();
        problem.targets = rows.targets.data();
        problem.weights = rows.weights.data();
        problem.estimates = estimates.data();
        problem.first_goal = first_goal;
    }

    placed_csr<cost> rows;
    cuseek::buffer<cost> estimates;
    Problem problem{};
};

template <class Cost>
std::vector<Cost> distances_to_goals(graph<Cost> of, vertex first_goal) {
    for (auto& each : of.arcs) std::swap(each.from, each.to);
    std::vector<vertex> goals;
    for (vertex goal = first_goal; goal < of.vertices; ++goal) goals.push_back(goal);
    return plain_queue<Cost>(of, goals);
}

/// The cost of following the path from vertex 0 to a goal, or `infinite` if that cannot be done.
template <class Cost, class State>
Cost replay(const graph<Cost>& of, const std::vector<State>& path, vertex first_goal) {
    if (path.empty() || path.front().id != 0 || path.back().id < first_goal) return infinite<Cost>;
    Cost total = 0;
    for (std::size_t step = 1; step < path.size(); ++step) {
        Cost cheapest = infinite<Cost>;
        for (const auto& [from, to, weight] : of.arcs) {
            if (from == path[step - 1].id && to == path[step].id) cheapest = std::min(cheapest, weight);
        }
        if (cheapest == infinite<Cost>) return cheapest;
        total += cheapest;
    }
    return total;
}

template <class Cost>
std::vector<cuseek::open_list> open_lists_for(const cuseek::executor auto& on) {
    using enum cuseek::open_list;
    if (std::same_as<decltype(on), const cuseek::host&> || !std::integral<Cost>) return {automatic};
    return {automatic, buckets, heaps};
}

}  // namespace test
