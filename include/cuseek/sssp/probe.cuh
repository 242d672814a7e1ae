// Tells graphs of small diameter from long ones, which their degrees alone cannot.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/detail/arcs.cuh>
#include <cuseek/sssp/label_sample.cuh>
#include <cuseek/sssp/row_sweep.cuh>
#include <cuseek/sssp/tuning.cuh>

#include <algorithm>
#include <cstddef>

namespace cuseek::detail::sssp {

/// A breadth-first search from a few vertices, which stops once their surroundings hold `enough` arcs.
/// `seen` and `pending` start as zeros.
template <arc_offset Offset, cost Weight>
static __global__ void __launch_bounds__(sssp_tuning::sweep_threads)
    probe_kernel(rows<Offset, Weight> graph, std::size_t enough, unsigned* seen, vertex_set pending, sweep_lists lists,
                 grid_slot* slots, bool* is_wide) {
    row_sweep sweep(lists);
    sweep_team team(slots);
    std::size_t arcs_found = 0;
    const auto discover = [&](vertex found) {
        if (atomicExch(&seen[found], 1) != 0) return;
        pending.insert(found);
        arcs_found += graph.degree(found);
    };
    if (grid_rank() < sssp_tuning::probe_seeds) {
        const auto last_row = static_cast<vertex>(graph.vertex_count() - 1);
        discover(row_holding(graph.offsets, sampled_arc(threadIdx.x, graph.arc_count()), 0, last_row));
    }
    bool wide = team.sum(arcs_found) >= enough;
    for (int hop = 0; hop < sssp_tuning::probe_hops && !wide; ++hop) {
        sweep(
            graph, seen, [&](unsigned word) { return pending.take(word); },
            [&](const quad<unsigned, Weight>& arcs) {
                arcs.for_each_end(seen, [&](vertex to, Weight, unsigned was_seen) {
                    if (was_seen == 0) discover(to);
                });
            });
        wide = team.sum(arcs_found) >= enough;
    }
    if (grid_rank() == 0) *is_wide = wide;
}

/// Whether a search's front soon grows large enough to occupy the whole GPU. Blocks.
template <arc_offset Offset, cost Weight>
bool is_wide(const device& gpu, const rows<Offset, Weight>& graph, bool has_long_rows) {
    if (graph.arc_count() < sssp_tuning::least_probed_arcs) return false;
    sweep_memory memory(gpu, graph.vertex_count(), graph.arc_count(), has_long_rows);
    buffer<unsigned> marks(gpu, graph.vertex_count() + memory.lists().word_count);
    gpu.fill_bytes(marks.data(), 0, span_of(marks).size_bytes());
    buffer<grid_slot> slots = grid_slots(gpu, sssp_tuning::sweep_threads);
    buffer<bool> answer(gpu, 1);
    launch(gpu, probe_kernel<Offset, Weight>, sweep_shape(graph), graph,
           std::min(sssp_tuning::wide_arcs, graph.arc_count() / 2), marks.data(),
           {marks.data() + graph.vertex_count(), memory.lists().word_count}, memory.lists(), slots.data(),
           answer.data());
    return read(gpu, answer.data());
}

}  // namespace cuseek::detail::sssp
