// Bellman-Ford: for negative weights, for hop limits, and wherever a caller asks for one of its edge-parallel forms.
#pragma once

#include <cuseek/components/segmented_min.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/sssp/negative_cycle.cuh>
#include <cuseek/sssp/row_sweep.cuh>
#include <cuseek/sssp/search.cuh>

#include <cuda/std/bit>

#include <cstddef>
#include <cstdint>

namespace cuseek::detail::sssp {

enum class round_kind : std::uint8_t { pending_rows, every_arc, every_arc_by_destination };

template <arc_offset Offset, cost Weight, cost Distance>
struct bellman_ford {
    rows<Offset, Weight> graph;
    /// Unused for `pending_rows`.
    arc_list<Weight> arcs;
    round_kind kind;
    search<Distance> state;
    /// The labels that a round reads: its own, or a copy from its start, so that round k finds paths of k arcs.
    Distance* earlier;
    /// Null unless negative cycles are looked for.
    vertex* parents;
    link* links;

    __device__ bool offer_to(vertex to, indexed<Distance, vertex> offer, Distance seen) const {
        if (!(offer.value < seen)) return false;
        if (parents != nullptr) store_fresh(&parents[to], offer.index);
        if (kind == round_kind::pending_rows) {
            state.improve(to, offer.value, seen);
        } else {
            atomic_min(&state.labels[to], offer.value);
        }
        return true;
    }

    __device__ Distance offer_along(Distance label, Weight weight, Distance limit) const {
        const Distance offer = label == infinite<Distance> ? label : state.extend(label, weight);
        return offer <= limit ? offer : infinite<Distance>;
    }

    /// Returns whether this thread improved a label.
    __device__ bool relax_every_arc(Distance limit) const {
        bool improved = false;
        for (std::size_t first = grid_rank() - lane_id(); first < arcs.arc_count(); first += grid_size()) {
            // Spare lanes repeat the last arc, which cannot change the result.
            const std::size_t arc = min(first + lane_id(), arcs.arc_count() - 1);
            const vertex from = arcs.sources[arc];
            const vertex to = arcs.targets[arc];
            indexed offer{offer_along(load_fresh(&earlier[from]), arcs.weights[arc], limit), from};
            if (kind == round_kind::every_arc_by_destination) {
                const bool head = warp_segment_head(to);
                if (parents != nullptr) {
                    offer = warp_segmented_argmin(offer, head);
                } else {
                    offer.value = warp_segmented_min(offer.value, head);
                }
                if (!head) continue;
            }
            if (offer.value != infinite<Distance>) improved |= offer_to(to, offer, load_fresh(&state.labels[to]));
        }
        return improved;
    }

    /// Returns whether another round is needed.
    __device__ bool run_round(sweep_team& team, row_sweep& sweep) const {
        const Distance limit = state.current_limit();
        if (kind != round_kind::pending_rows) {
            if (earlier != state.labels) {
                grid_for_each(state.label_count(), [&](std::size_t index) { earlier[index] = state.labels[index]; });
                team.sync();
            }
            return team.any(relax_every_arc(limit));
        }
        const auto take_pending = [&](unsigned word) {
            const unsigned taken = state.pending.take(word);
            for (unsigned to_copy = earlier != state.labels ? taken : 0; to_copy != 0;) {
                const vertex member = pop_member(word, to_copy);
                earlier[member] = state.labels[member];
            }
            return taken;
        };
        return sweep(graph, earlier, take_pending, [&](const quad<Distance, Weight>& row) {
            row.for_each_end(state.labels, [&](vertex to, Weight weight, Distance seen) {
                offer_to(to, {offer_along(row.label, weight, limit), row.row}, seen);
            });
        });
    }

    /// Returns whether a negative cycle can be reached.
    __device__ bool run(sweep_team& team, row_sweep& sweep) const {
        constexpr std::size_t first_check = 16;
        for (std::size_t done = 0; done < state.max_hops;) {
            if (!run_round(team, sweep)) break;
            // Without a negative cycle, the last label falls in round n - 1 and is expanded in round n.
            if (++done > state.vertex_count) return true;
            const bool is_check_due = parents != nullptr && done >= first_check && cuda::std::has_single_bit(done);
            if (is_check_due && has_negative_cycle(graph, state, parents, links, team)) return true;
        }
        if (parents == nullptr) return false;
        // A negative cycle also comes to rest if rounding swallows it, or its labels hit the bottom of their type.
        if constexpr (cuda::std::floating_point<Distance>)
            return has_negative_cycle(graph, state, parents, links, team);
        bool bottomed_out = false;
        grid_for_each(state.vertex_count,
                      [&](std::size_t index) { bottomed_out |= state.has_bottomed_out(state.labels[index]); });
        return team.any(bottomed_out) && has_negative_cycle(graph, state, parents, links, team);
    }
};

template <arc_offset Offset, cost Weight, cost Distance>
static __global__ void __launch_bounds__(sssp_tuning::sweep_threads)
    bellman_ford_kernel(bellman_ford<Offset, Weight, Distance> job, sweep_lists lists) {
    sweep_team team(job.state.slots);
    row_sweep sweep(lists);
    if (job.parents != nullptr) {
        grid_for_each(job.state.vertex_count, [&](std::size_t index) { job.parents[index] = no_vertex; });
    }
    if (job.earlier != job.state.labels) {
        grid_for_each(job.state.label_count(), [&](std::size_t index) { job.earlier[index] = infinite<Distance>; });
    }
    job.state.start();
    const bool negative_cycle = job.run(team, sweep);
    if (grid_rank() == 0) job.state.notes->negative_cycle = negative_cycle;
}

}  // namespace cuseek::detail::sssp
