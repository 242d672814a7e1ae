// Finds a negative cycle long before Bellman-Ford's last round would prove that there is one.
#pragma once

#include <cuseek/core/graph.cuh>
#include <cuseek/detail/arcs.cuh>
#include <cuseek/sssp/row_sweep.cuh>
#include <cuseek/sssp/search.cuh>

namespace cuseek::detail::sssp {

/// A vertex in the low half, and the strength of the arc or path from it in the high half.
using link = unsigned long long;

/// A cycle of arcs that each offer no more than their target's label has no positive cost, and a negative one if any
/// offers less. Races in recording the parents can therefore delay the discovery, but not fake it.
enum link_strength : unsigned { no_link, ties, ties_from_parent, improves };

__device__ inline link make_link(vertex from, unsigned strength) { return link{strength} << 32 | from; }
__device__ inline vertex origin_of(link of) { return static_cast<vertex>(of); }
__device__ inline unsigned strength_of(link of) { return static_cast<unsigned>(of >> 32); }

/// The whole grid calls it, while the labels are at rest. `parents` holds a vertex that once improved each label.
template <class Offset, class Weight, class Distance>
__device__ bool has_negative_cycle(const rows<Offset, Weight>& graph, const search<Distance>& state,
                                   const vertex* parents, link* links, sweep_team& team) {
    grid_for_each(state.vertex_count, [&](std::size_t to) { links[to] = make_link(0, no_link); });
    team.sync();
    grid_for_each_arc(graph, [&](vertex from, std::size_t arc) {
        const Distance label = state.labels[from];
        if (label == infinite<Distance>) return;
        const vertex to = graph.targets[arc];
        const Distance offer = state.extend(label, graph.weights[arc]);
        if (offer == infinite<Distance> || offer > state.labels[to]) return;
        const bool is_less = offer < state.labels[to] || is_rounded_up<Distance>(label, graph.weights[arc]);
        const link_strength if_tied = parents[to] == from ? ties_from_parent : ties;
        atomicMax(&links[to], make_link(from, is_less ? improves : if_tied));
    });
    team.sync();

    // Pointer doubling, in place: a link always leads to an ancestor, with the greatest strength on the way there.
    for (std::size_t length = 1; length < state.vertex_count; length *= 2) {
        bool any_left = false;
        grid_for_each(state.vertex_count, [&](std::size_t to) {
            const link near = links[to];
            if (strength_of(near) == no_link) return;
            const link far = load_fresh(&links[origin_of(near)]);
            const unsigned strength = strength_of(far) == no_link ? no_link : max(strength_of(near), strength_of(far));
            store_fresh(&links[to], make_link(origin_of(far), strength));
            any_left |= strength != no_link;
        });
        if (!team.any(any_left)) return false;
    }
    // Any link that is left ends on a cycle, and the link from there goes all the way round.
    bool found = false;
    grid_for_each(state.vertex_count, [&](std::size_t to) {
        found |= strength_of(links[to]) != no_link && strength_of(links[origin_of(links[to])]) == improves;
    });
    return team.any(found);
}

}  // namespace cuseek::detail::sssp
