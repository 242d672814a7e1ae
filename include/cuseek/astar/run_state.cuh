// What both executors' A* keep between steps.
#pragma once

#include <cuseek/astar/nodes.cuh>
#include <cuseek/astar/rules.cuh>
#include <cuseek/components/ordering.cuh>

#include <cstddef>

namespace cuseek::detail::astar {

/// `generated` is the number of nodes. Those from `admitted` on have yet to enter the open list.
template <cost Cost>
struct run_state : progress<Cost> {
    std::size_t admitted = 0;
    std::size_t closed = 0;
    node_id goal = no_node;

    __host__ __device__ run_state() { this->generated = 1; }

    __host__ __device__ void note_goal(indexed<Cost, node_id> found) {
        if (!(found.value < this->best)) return;
        this->best = found.value;
        goal = found.index;
    }

    /// Returns whether the search is over, given the least key that is open.
    __host__ __device__ bool note_least_key(Cost least) {
        if (least > this->key_bound) this->key_bound = least;
        return least >= this->best || is_fatal(this->faults);
    }
};

/// The key with which a new node enters the open list, or `infinite` if it need not. A goal is noted instead.
template <search_problem Problem, class Cost = typename Problem::cost>
__host__ __device__ Cost admit(const node_store<Problem>& nodes, node_id node, bool checks_closed, Cost best,
                               indexed<Cost, node_id>& goal, unsigned& faults) {
    const auto at = nodes.states[node];
    const Cost so_far = nodes.costs[node];
    if (nodes.problem.is_goal(at)) {
        goal = argmin_of(goal, {so_far, node});
        return infinite<Cost>;
    }
    if (checks_closed && nodes.is_beaten(at, so_far)) return infinite<Cost>;
    const Cost key = nodes.key(at, so_far, faults);
    return key < best ? key : infinite<Cost>;
}

}  // namespace cuseek::detail::astar
