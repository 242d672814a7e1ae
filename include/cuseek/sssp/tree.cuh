// Predecessors from final labels, so that no strategy has to keep a label and a vertex in step.
//
// An arc is tight if it offers exactly its target's label. Tight arcs from a strictly smaller label cannot form a
// cycle, and nearly every vertex has one. The rest join the tree breadth first along tight arcs, each claimed once.
#pragma once

#include <cuseek/sssp/frontier.cuh>
#include <cuseek/sssp/row_sweep.cuh>
#include <cuseek/sssp/search.cuh>

#include <cstddef>

namespace cuseek::detail::sssp {

template <arc_offset Offset, cost Weight, cost Distance>
struct tree_builder {
    const two_way_rows<Offset, Weight>& graph;
    const search<Distance>& state;
    sweep_team& team;
    row_sweep& sweep;

    /// The whole grid calls it, with every predecessor `no_vertex`. Returns whether all reached vertices got one.
    __device__ bool build() const {
        grid_for_each(state.sources.size(), [&](std::size_t index) {
            const vertex source = state.sources[index];
            if (state.labels[source] == 0) store_fresh(&state.predecessors[source], source);
        });
        if (state.has_negative) {
            team.sync();
        } else {
            link_from_nearer();
        }
        if (!any_orphan()) return true;
        link_breadth_first();
        return !any_orphan();
    }

    __device__ auto labelled(auto test) const {
        return [this, test](unsigned word) {
            return having_label(state.labels, word, vertices_in(word, state.vertex_count), test);
        };
    }

    /// Takes the lowest such vertex, and splits the work between pushing and pulling where the search did.
    __device__ void link_from_nearer() const {
        const Distance split = state.notes->pushed_up_to;
        const auto can_push = [&](Distance label) {
            return label != infinite<Distance> && saturating_add<Distance>(label, graph.lightest) <= split;
        };
        sweep(graph.out, state.labels, labelled(can_push), [&](const quad<Distance, Weight>& arcs) {
            const auto offer = [&](Weight weight) { return saturating_add<Distance>(arcs.label, weight); };
            arcs.for_each_end(
                state.labels, [&](Weight weight) { return offer(weight) <= split; },
                [&](vertex to, Weight weight, Distance label) {
                    if (is_step(arcs.label, weight, label)) atomic_min(&state.predecessors[to], arcs.row);
                });
        });
        if (split == infinite<Distance>) return;
        const auto must_pull = [&](Distance label) { return label > split && label != infinite<Distance>; };
        sweep(graph.in, state.labels, labelled(must_pull), [&](const quad<Distance, Weight>& arcs) {
            arcs.for_each_end(
                state.labels, [&](Weight weight) { return static_cast<Distance>(weight) <= arcs.label; },
                [&](vertex from, Weight weight, Distance label) {
                    if (is_step(label, weight, arcs.label)) atomic_min(&state.predecessors[arcs.row], from);
                });
        });
    }

    __device__ static bool is_step(Distance from, Weight weight, Distance to) {
        return from < to && to != infinite<Distance> && saturating_add<Distance>(from, weight) == to;
    }

    __device__ void link_breadth_first() const {
        grid_for_each(state.label_count(), [&](std::size_t index) {
            const bool is_linked = index < state.vertex_count && state.predecessors[index] != no_vertex;
            const unsigned members = __ballot_sync(all_lanes, is_linked);
            if (lane_id() == 0) state.pending.words[index / word_bits] = members;
        });
        team.sync();
        const auto claim_tight_ends = [&](const quad<Distance, Weight>& arcs) {
            arcs.for_each_end(state.labels, [&](vertex to, Weight weight, Distance label) {
                if (label == infinite<Distance> || state.extend(arcs.label, weight) != label) return;
                if (atomicCAS(&state.predecessors[to], no_vertex, arcs.row) == no_vertex) state.pending.insert(to);
            });
        };
        while (
            sweep(graph.out, state.labels, [&](unsigned word) { return state.pending.take(word); }, claim_tight_ends)) {
        }
    }

    [[nodiscard]] __device__ bool any_orphan() const {
        bool found = false;
        grid_for_each(state.vertex_count, [&](std::size_t index) {
            found |= state.labels[index] != infinite<Distance> && state.predecessors[index] == no_vertex;
        });
        return team.any(found);
    }
};

}  // namespace cuseek::detail::sssp
