// The loop of A* on the GPU, for either kind of open list. A round admits the new nodes to the list, and then expands
// a batch of the best. The kernel runs until the search ends or needs more memory, and can resume where it halted.
#pragma once

#include <cuseek/astar/nodes.cuh>
#include <cuseek/astar/run_state.cuh>
#include <cuseek/astar/tuning.cuh>
#include <cuseek/detail/grid_team.cuh>
#include <cuseek/detail/list_cursor.cuh>

#include <cstddef>
#include <cstdint>

namespace cuseek::detail::astar {

using search_team = grid_team<astar_tuning::block_threads>;
using list_cursor = detail::list_cursor<astar_tuning::block_threads, unsigned long long>;

enum class halt : std::uint8_t { none, finished, budget_spent, queue_full, closed_full, nodes_full, thin_buckets };

/// Calls `action(index, exists)` in whole blocks, so that it may hold a barrier. Of the first `width` threads, the
/// r-th gets the indices that leave r when divided by `width`.
template <class Action>
__device__ void blocks_for_each(std::size_t first, std::size_t end, unsigned width, Action action) {
    const unsigned offset = (spread_rank() + width - static_cast<unsigned>(first) % width) % width;
    for (; first < end; first += width) action(first + offset, spread_rank() < width && first + offset < end);
}

template <cost Cost, class QueueState>
struct checkpoint {
    run_state<Cost> run;
    QueueState queue;
    halt reason = halt::none;
    /// How many nodes or closed states there must be room for.
    std::size_t needed = 0;
};

template <search_problem Problem, class Queue>
struct search_loop {
    using cost = typename Problem::cost;

    const node_store<Problem>& nodes;
    Queue queue;
    run_state<cost> run;
    search_team team;
    list_cursor new_nodes;
    std::size_t needed = 0;

    struct admitted {
        indexed<cost, node_id> goal{infinite<cost>, no_node};
        typename Queue::summary queue{};
        unsigned faults = 0;

        __device__ friend admitted operator+(const admitted& a, const admitted& b) {
            return {argmin_of(a.goal, b.goal), a.queue + b.queue, a.faults | b.faults};
        }
    };

    struct expanded {
        std::size_t children = 0;
        unsigned nodes = 0;
        unsigned new_states = 0;
        unsigned faults = 0;

        __device__ friend expanded operator+(const expanded& a, const expanded& b) {
            return {a.children + b.children, a.nodes + b.nodes, a.new_states + b.new_states, a.faults | b.faults};
        }
    };

    __device__ halt round(std::size_t budget) {
        if (!queue.has_room(run.generated - run.admitted)) return halt::queue_full;
        admit_new_nodes();
        if (const halt reason = queue.find_best(team, run); reason != halt::none) return reason;
        if (run.note_least_key(queue.least_key())) return halt::finished;
        if (run.expanded >= budget) return halt::budget_spent;
        const std::size_t batch = queue.batch_size(run.expanded);
        if (needed = run.closed + batch; slots_for(needed) > nodes.closed.size) return halt::closed_full;
        return expand_batch(batch);
    }

    __device__ void admit_new_nodes() {
        admitted own;
        blocks_for_each(run.admitted, run.generated, queue.width(), [&](std::size_t index, bool exists) {
            const auto node = exists ? static_cast<node_id>(index) : no_node;
            const cost key = exists ? admit(nodes, node, Queue::checks_closed_early, run.best, own.goal, own.faults)
                                    : infinite<cost>;
            queue.push(nodes, node, key, own.queue, own.faults);
        });
        queue.summarise(own.queue);
        const admitted total = team.reduce(own, cuda::std::plus<>{});
        queue.end_pushes(total.queue);
        run.note_goal(total.goal);
        run.faults |= total.faults;
        run.admitted = run.generated;
    }

    /// If the children do not all fit, the batch stays in the queue, and is expanded again once there is room.
    __device__ halt expand_batch(std::size_t batch) {
        expanded own;
        queue.for_each_best(batch, run.best, [&](node_id node) {
            const auto at = nodes.states[node == no_node ? 0 : node];
            const claim_result claimed = node == no_node ? claim_result::lost : nodes.claim(node, at, Queue::reopens);
            cost so_far = 0;
            unsigned children = 0;
            if (claimed != claim_result::lost) {
                so_far = Queue::cost_of(nodes, node, at);
                children = nodes.count_children(node, at, so_far, own.faults);
                own = own + expanded{children, 1, claimed == claim_result::new_state};
            }
            const std::size_t place = run.generated + new_nodes.reserve(children);
            if (children != 0 && place + children <= nodes.capacity)
                nodes.write_children(node, at, so_far, place, own.faults);
        });
        const expanded total = team.reduce(own, cuda::std::plus<>{});
        new_nodes.end_phase(total.children);
        run.closed += total.new_states;
        run.faults |= total.faults;
        if (needed = run.generated + total.children; needed > nodes.capacity) return halt::nodes_full;
        queue.pop_batch(batch, run.best);
        run.generated = needed;
        run.expanded += total.nodes;
        return halt::none;
    }
};

template <search_problem Problem, class Queue,
          class Checkpoint = checkpoint<typename Problem::cost, typename Queue::state>>
static __global__ void __launch_bounds__(astar_tuning::block_threads, astar_tuning::blocks_per_multiprocessor)
    search_kernel(const __grid_constant__ node_store<Problem> nodes, Queue queue, run_state<typename Problem::cost> run,
                  std::size_t budget, list_cursor node_cursor, grid_slot* slots, Checkpoint* halted) {
    search_loop<Problem, Queue> loop{nodes, queue, run, search_team(slots), node_cursor};
    halt reason = halt::none;
    while (reason == halt::none) reason = loop.round(budget);
    if (grid_rank() == 0) *halted = {loop.run, loop.queue.now, reason, loop.needed};
}

}  // namespace cuseek::detail::astar
