// Turns any strategy's labels into the caller's distances, predecessors and outcome.
#pragma once

#include <cuseek/sssp/frontier.cuh>
#include <cuseek/sssp/options.cuh>
#include <cuseek/sssp/row_sweep.cuh>
#include <cuseek/sssp/search.cuh>
#include <cuseek/sssp/statistics.cuh>
#include <cuseek/sssp/tree.cuh>

#include <cstddef>

namespace cuseek::detail::sssp {

/// What the threads find on their pass over the sources and labels.
struct tally {
    unsigned reached = 0;
    vertex bad_source = 0;
    vertex bottomed_out = no_vertex;
    unsigned near_overflow = 0;

    __device__ friend tally operator+(const tally& a, const tally& b) {
        return {a.reached + b.reached, max(a.bad_source, b.bad_source), min(a.bottomed_out, b.bottomed_out),
                a.near_overflow | b.near_overflow};
    }
};

template <arc_offset Offset, cost Weight, cost Distance>
struct finisher {
    two_way_rows<Offset, Weight> graph;
    search<Distance> state;
    /// The labels whose offers the search has all made.
    const Distance* expanded;

    /// Keeps the distances up to `limit`, and clears the predecessors.
    __device__ tally publish(Distance limit, sweep_team& team) const {
        tally own;
        grid_for_each(state.sources.size(), [&](std::size_t index) {
            if (state.sources[index] >= state.vertex_count) own.bad_source = max(own.bad_source, state.sources[index]);
        });
        grid_for_each(state.vertex_count, [&](std::size_t index) {
            Distance label = state.labels[index];
            own.near_overflow |= unsigned{may_overflow(expanded == state.labels ? label : expanded[index])};
            if (label > limit && label != infinite<Distance>) state.labels[index] = label = infinite<Distance>;
            state.distances[index] = label;
            if (state.predecessors != nullptr) state.predecessors[index] = no_vertex;
            own.reached += label != infinite<Distance>;
            if (state.has_bottomed_out(label)) own.bottomed_out = min(own.bottomed_out, static_cast<vertex>(index));
        });
        return team.reduce(own, cuda::std::plus<>{});
    }

    [[nodiscard]] __device__ bool may_overflow(Distance label) const {
        return label != infinite<Distance> && state.extend(label, graph.heaviest) == infinite<Distance>;
    }

    /// Sums stop at `infinite`, so a distance that does not fit shows as an unreached end of a reached vertex's arc.
    __device__ vertex first_overflow(sweep_team& team, row_sweep& sweep) const {
        vertex first = no_vertex;
        const auto choose = [&](unsigned word) {
            return having_label(expanded, word, vertices_in(word, state.vertex_count),
                                [&](Distance label) { return may_overflow(label); });
        };
        sweep(graph.out, expanded, choose, [&](const quad<Distance, Weight>& arcs) {
            arcs.for_each_end(state.labels, [&](vertex to, Weight weight, Distance label) {
                if (label == infinite<Distance> && !is_missing(weight)) first = min(first, to);
            });
        });
        return team.min_of_all(first);
    }

    __device__ sssp_outcome run(sweep_team& team, row_sweep& sweep) const {
        const Distance limit = state.current_limit();
        const tally total = publish(limit, team);
        if (total.bad_source >= state.vertex_count) return {status::bad_argument, total.bad_source};
        if (state.notes->negative_cycle) return {status::negative_cycle};
        if (total.bottomed_out != no_vertex) return {status::overflow, total.bottomed_out};
        if (total.near_overflow != 0 && state.wants_every_distance(state.labels)) {
            if (const vertex lost = first_overflow(team, sweep); lost != no_vertex) return {status::overflow, lost};
        }
        // Only a cycle of reals, negative by less than a rounding error, can leave labels that no tree explains.
        if (state.predecessors != nullptr &&
            !tree_builder<Offset, Weight, Distance>{graph, state, team, sweep}.build()) {
            return {status::negative_cycle};
        }
        return {state.status_given(state.labels), no_vertex, total.reached};
    }
};

template <arc_offset Offset, cost Weight, cost Distance>
static __global__ void __launch_bounds__(sssp_tuning::sweep_threads)
    finish_kernel(finisher<Offset, Weight, Distance> job, sweep_lists lists, sssp_outcome* outcome) {
    sweep_team team(job.state.slots);
    row_sweep sweep(lists);
    const sssp_outcome result = job.run(team, sweep);
    if (grid_rank() == 0) *outcome = result;
    if (!has_distances(result.status))
        grid_for_each(job.state.vertex_count, [&](std::size_t index) { job.state.erase(index); });
}

}  // namespace cuseek::detail::sssp
