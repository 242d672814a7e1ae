// Shortest paths from one or more sources. See docs/shortest_paths.md.
#pragma once

#include <cuseek/bulk/csr.cuh>
#include <cuseek/core/buffer.cuh>
#include <cuseek/core/executors.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/sssp/host_search.cuh>
#include <cuseek/sssp/options.cuh>
#include <cuseek/sssp/path.cuh>
#include <cuseek/sssp/prepared_graph.cuh>
#include <cuseek/sssp/query.cuh>
#include <cuseek/sssp/widen.cuh>

#include <algorithm>
#include <concepts>

namespace cuseek {

/// An array of distances whose type holds every value of the graph's weight type.
template <class Range, class Graph>
concept distances_for = contiguous<Range> && holds<element_of<Range>, typename Graph::weight_type>;

namespace detail::sssp {

template <class Executor, class Graph, cost Distance>
query<Distance> check_query(const Executor& on, const prepared_graph<Executor, Graph>& graph, source_list sources,
                            span<Distance> distances, const sssp_options<Distance>& options) {
    const std::size_t vertices = graph.vertex_count();
    const bool has_negative = graph.tables().facts.has_negative();
    const auto& [predecessors, cutoff, target, max_hops] = options;
    require(distances.size() == vertices, "there are ", distances.size(), " distances for ", vertices, " vertices");
    require(predecessors.empty() || predecessors.size() == vertices, "there are ", predecessors.size(),
            " predecessors for ", vertices, " vertices");
    require(vertices != 0, "the graph has no vertices");
    require(target.value_or(0) < vertices, "target ", target.value_or(0), " is out of range for a graph of ", vertices,
            " vertices");
    require(!cutoff || !has_negative, "a cutoff cannot be used with negative weights: a path may pass it and return");
    require(!max_hops || predecessors.empty(), "predecessors cannot be used with a hop limit: its paths form no tree");
    // A later round can hide that an earlier one lost a path, on which a negative arc would have come back in range.
    const auto longest = static_cast<long double>(graph.tables().facts.heaviest) * max_hops.value_or(0);
    if (has_negative && max_hops.value_or(vertices) < vertices && longest > highest<Distance>) {
        throw error(fault::overflow, "with negative weights, ", max_hops.value_or(0),
                    " of the heaviest would overflow the distance type");
    }
    on.require_accessible(sources.memory(), "sources");
    on.require_accessible(distances.data(), "distances");
    on.require_accessible(predecessors.data(), "predecessors");
    return {.sources = sources,
            .distances = distances.data(),
            .predecessors = predecessors.empty() ? nullptr : predecessors.data(),
            .limit = std::min(cutoff.value_or(infinite<Distance>), highest<Distance>),
            .target = target.value_or(no_vertex),
            // No path has as many arcs as there are vertices.
            .max_hops = max_hops && *max_hops < vertices ? *max_hops : no_hop_limit,
            .has_cutoff = cutoff.value_or(infinite<Distance>) != infinite<Distance>,
            .has_negative = has_negative};
}

template <std::invocable Search>
sssp_outcome unless_out_of_memory(Search search) {
    sssp_outcome outcome{};
    return fits_in_memory([&] { outcome = search(); }) ? outcome : sssp_outcome{status::out_of_memory};
}

}  // namespace detail::sssp

/// Does not block, and can be captured in a CUDA graph. `outcome` is in device memory, and also reports a bad
/// source or an overflow. Throws if the scratch memory cannot be had.
template <graph_view Graph, distances_for<Graph> Distances>
void shortest_paths_async(const device& gpu, const prepared_graph<device, Graph>& graph, source_list sources,
                          Distances&& distances, sssp_outcome* outcome,
                          const sssp_options<element_of<Distances>>& options = {}) {
    const detail::trace range("cuseek::shortest_paths_async");
    detail::require(outcome != nullptr, "the search needs a place for its outcome");
    gpu.require_accessible(outcome, "outcome");
    const auto asked = detail::sssp::check_query(gpu, graph, sources, span_of(distances), options);
    detail::sssp::solve_precisely(gpu, graph.vertex_count(), asked, outcome,
                                  [&](const auto& exact) { graph.tables().plan->solve(gpu, exact, outcome); });
}

/// Fills `distances`, with `infinite` where there is no path. All arrays are in the executor's memory. Blocks.
template <executor Executor, graph_view Graph, distances_for<Graph> Distances>
sssp_outcome shortest_paths(const Executor& on, const prepared_graph<Executor, Graph>& graph, source_list sources,
                            Distances&& distances, const sssp_options<element_of<Distances>>& options = {}) {
    const detail::trace range("cuseek::shortest_paths");
    const sssp_outcome outcome = detail::sssp::unless_out_of_memory([&] {
        if constexpr (std::same_as<Executor, host>) {
            const auto asked = detail::sssp::check_query(on, graph, sources, span_of(distances), options);
            sssp_outcome result{};
            detail::sssp::solve_precisely(on, graph.vertex_count(), asked, &result, [&](const auto& exact) {
                result = detail::sssp::host_search(on, graph.tables().graph, exact).run();
            });
            return result;
        } else {
            buffer<sssp_outcome> on_device(on, 1);
            shortest_paths_async(on, graph, sources, distances, on_device.data(), options);
            return read(on, on_device.data());
        }
    });
    detail::require(outcome.status != status::bad_argument, "source ", static_cast<int>(outcome.culprit),
                    " is out of range for a graph of ", graph.vertex_count(), " vertices");
    if (outcome.status == status::overflow) {
        throw error(fault::overflow, "a distance would overflow its ", 8 * sizeof(element_of<Distances>),
                    "-bit type, at vertex index ", outcome.culprit);
    }
    return outcome;
}

/// Prepares the graph for one query, and makes it.
template <executor Executor, graph_view Graph, distances_for<Graph> Distances>
sssp_outcome shortest_paths(const Executor& on, const Graph& graph, source_list sources, Distances&& distances,
                            const sssp_options<element_of<Distances>>& options = {}) {
    return detail::sssp::unless_out_of_memory([&] {
        return shortest_paths(on, prepared_graph(on, graph, {.many_queries = false}), sources, distances, options);
    });
}

}  // namespace cuseek
