// A* on the calling thread, with one heap.
#pragma once

#include <cuseek/astar/node_memory.cuh>
#include <cuseek/astar/run_state.cuh>
#include <cuseek/detail/growth.cuh>

#include <cstddef>

namespace cuseek::detail::astar {

/// Returns `ok` when no open node can beat the best goal, if there is one.
template <search_problem Problem, class Cost = typename Problem::cost>
status search_on_host(const host& cpu, node_memory<host, Problem>& memory, run_state<Cost>& run, std::size_t budget) {
    growing_heap<open_node<Cost>> open(cpu);
    for (;;) {
        memory.reserve_closed(run.closed + 1);
        const node_store<Problem> nodes = memory.view();

        indexed<Cost, node_id> goal{infinite<Cost>, no_node};
        for (; run.admitted < run.generated; ++run.admitted) {
            const auto node = static_cast<node_id>(run.admitted);
            const Cost key = admit(nodes, node, true, run.best, goal, run.faults);
            if (key != infinite<Cost>) open.push({key, nodes.costs[node], node});
        }
        run.note_goal(goal);

        const cuda::std::optional best = open.pop();
        if (run.note_least_key(best ? best->key : infinite<Cost>) || !best) return status::ok;
        if (run.expanded >= budget) return status::budget_spent;
        const node_id node = best->node;
        const auto at = nodes.states[node];
        const claim_result claimed = nodes.claim(node, at, true);
        if (claimed == claim_result::lost) continue;
        run.closed += claimed == claim_result::new_state;

        const unsigned children = nodes.count_children(node, at, best->so_far, run.faults);
        memory.reserve_nodes(run.generated + children, run.generated);
        memory.view().write_children(node, at, best->so_far, run.generated, run.faults);
        run.generated += children;
        ++run.expanded;
    }
}

}  // namespace cuseek::detail::astar
