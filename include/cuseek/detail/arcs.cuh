// Visits every arc of a graph view, on either executor, with work shared by arcs rather than by rows.
#pragma once

#include <cuseek/core/graph.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/core/warp.cuh>
#include <cuseek/detail/binary_search.cuh>

#include <cuda/std/concepts>

#include <cstddef>

namespace cuseek::detail {

template <class Action>
concept arc_action = cuda::std::invocable<Action, vertex /*from*/, std::size_t /*arc*/>;

/// The vertex, known to be from `low` to `high`, whose row holds `arc`.
template <arc_offset Offset>
__device__ vertex row_holding(id_span<const Offset> offsets, std::size_t arc, vertex low, vertex high) {
    return first_where(low, high, [&](vertex row) { return offsets[row + 1] > static_cast<Offset>(arc); });
}

template <csr_graph Graph, arc_action Action>
__device__ void grid_for_each_arc(const Graph& graph, Action&& action) {
    // A warp finds the rows at the two ends of a tile at once; each arc then searches only between them.
    constexpr std::size_t longest_tile = 32 * warp_size;
    const std::size_t warps = grid_size() / warp_size;
    const std::size_t tile = min(longest_tile, cuda::ceil_div(graph.arc_count(), grid_size()) * warp_size);
    const auto last_row = static_cast<vertex>(graph.vertex_count() - 1);
    for (std::size_t first = grid_rank() / warp_size * tile; first < graph.arc_count(); first += warps * tile) {
        const std::size_t end = min(first + tile, graph.arc_count());
        const vertex end_row = row_holding(graph.offsets, lane_id() == 0 ? first : end - 1, 0, last_row);
        vertex row = shuffle(end_row, 0);
        const vertex high = shuffle(end_row, 1);
        for (std::size_t arc = first + lane_id(); arc < end; arc += warp_size) {
            row = row_holding(graph.offsets, arc, row, high);
            action(row, arc);
        }
    }
}

template <edge_list_graph Graph, arc_action Action>
__device__ void grid_for_each_arc(const Graph& graph, Action&& action) {
    grid_for_each(graph.arc_count(), [&](std::size_t arc) { action(graph.sources[arc], arc); });
}

template <graph_view Graph, class Action>
static __global__ void for_each_arc_kernel(Graph graph, Action action) {
    grid_for_each_arc(graph, action);
}

template <graph_view Graph, arc_action Action>
void for_each_arc(const device& gpu, const Graph& graph, const Action& action) {
    launch(gpu, for_each_arc_kernel<Graph, Action>, {plain_block_threads, graph.arc_count()}, graph, action);
}

template <graph_view Graph, arc_action Action>
void for_each_arc(const host& /*cpu*/, const Graph& graph, Action&& action) {
    if constexpr (csr_graph<Graph>) {
        for (vertex from = 0; from < graph.vertex_count(); ++from) {
            for (std::size_t arc = graph.offsets[from]; arc < graph.offsets[from + 1]; ++arc) action(from, arc);
        }
    } else {
        for (std::size_t arc = 0; arc < graph.arc_count(); ++arc) action(graph.sources[arc], arc);
    }
}

}  // namespace cuseek::detail
