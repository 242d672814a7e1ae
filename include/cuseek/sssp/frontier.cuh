// The frontier strategy, for graphs of small diameter.
//
// Each round expands the nearest pending vertices. Most arcs of such a graph offer more than nearly any vertex will
// accept, so offers past a quantile of the labels are dropped without a look at their target. The few vertices that
// end up beyond it then pull from all their incoming arcs, once, and the search goes on among them.
#pragma once

#include <cuseek/components/segmented_min.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/sssp/label_sample.cuh>
#include <cuseek/sssp/row_sweep.cuh>
#include <cuseek/sssp/search.cuh>

namespace cuseek::detail::sssp {

/// A graph with its transpose, if that is at hand.
template <arc_offset Offset, cost Weight>
struct two_way_rows {
    rows<Offset, Weight> out;
    rows<Offset, Weight> in;
    Weight lightest;
    Weight heaviest;

    [[nodiscard]] __device__ bool can_pull() const { return !in.offsets.empty(); }
};

/// Offers each vertex beyond `pushed_up_to` the labels of all its predecessors, so no arc is left pending.
template <class Offset, class Weight, class Distance>
__device__ void pull(const rows<Offset, Weight>& incoming, const search<Distance>& state, row_sweep& sweep,
                     Distance pushed_up_to, Distance limit) {
    const auto choose = [&](unsigned word) {
        state.pending.take(word);
        return having_label(state.labels, word, vertices_in(word, state.vertex_count),
                            [&](Distance label) { return label > pushed_up_to; });
    };
    sweep(incoming, state.labels, choose, [&](const quad<Distance, Weight>& arcs) {
        Distance best = infinite<Distance>;
        arcs.for_each_end(
            state.labels, [&](Weight weight) { return static_cast<Distance>(weight) < arcs.label; },
            [&](vertex, Weight weight, Distance label) { best = min(best, saturating_add<Distance>(label, weight)); });
        best = warp_segmented_min(best, arcs.head);
        if (arcs.head && best <= limit) state.improve(arcs.row, best, arcs.label);
    });
}

template <arc_offset Offset, cost Weight, cost Distance>
static __global__ void __launch_bounds__(sssp_tuning::sweep_threads)
    frontier_kernel(two_way_rows<Offset, Weight> graph, search<Distance> state, sweep_lists lists) {
    row_sweep sweep(lists);
    state.start();
    const std::size_t arc_count = graph.out.arc_count();
    const vertex sampled = arc_count == 0 ? no_vertex : graph.out.targets[sampled_arc(threadIdx.x, arc_count)];

    bool may_drop = graph.can_pull();
    Distance pushed_up_to = infinite<Distance>;
    for (;;) {
        const Distance limit = state.current_limit();
        const round_plan plan = plan_round(state, sampled, arc_count);
        if (may_drop) pushed_up_to = min(pushed_up_to, plan.most_within);
        const Distance bound = may_drop ? min(limit, pushed_up_to) : limit;

        const auto choose = [&](unsigned word) {
            const auto is_due = [&](Distance label) {
                return label <= plan.expand_up_to && saturating_add<Distance>(label, graph.lightest) <= bound;
            };
            return state.pending.take(word, having_label(state.labels, word, state.pending.members_in(word), is_due));
        };
        const bool expanded = sweep(graph.out, state.labels, choose, [&](const quad<Distance, Weight>& arcs) {
            const auto offer = [&](Weight weight) { return saturating_add<Distance>(arcs.label, weight); };
            arcs.for_each_end(
                state.labels, [&](Weight weight) { return offer(weight) <= bound; },
                [&](vertex to, Weight weight, Distance seen) { state.improve(to, offer(weight), seen); });
        });
        if (expanded) continue;
        if (bound == limit) break;

        pull(graph.in, state, sweep, pushed_up_to, limit);
        may_drop = false;
        if (grid_rank() == 0) state.notes->pushed_up_to = pushed_up_to;
    }
}

}  // namespace cuseek::detail::sssp
