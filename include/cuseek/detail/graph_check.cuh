// Checks that a graph view is safe to traverse, and names the first place where it is not.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/atomics.cuh>

#include <cstddef>

namespace cuseek::detail {

inline constexpr std::size_t nowhere = ~std::size_t{0};

/// The first index at which each rule is broken, or `nowhere`.
struct graph_faults {
    std::size_t offset;
    std::size_t source;
    std::size_t target;
};

template <arc_offset Offset>
struct find_bad_offset {
    id_span<const Offset> offsets;
    std::size_t arc_count;
    std::size_t* first;

    __host__ __device__ void operator()(std::size_t index) const {
        const Offset offset = offsets[index];
        const bool rises = index == 0 ? offset == 0 : offset >= offsets[index - 1];
        const bool fits = index + 1 == offsets.size() ? offset == arc_count : offset <= arc_count;
        if (!rises || !fits) lower_to(first, index);
    }
};

struct find_bad_vertex {
    /// Several ids a call, far apart, so that loads overlap and stay coalesced.
    static constexpr std::size_t ids_per_call = 4;

    id_span<const vertex> ids;
    std::size_t vertex_count;
    std::size_t* first;

    [[nodiscard]] __host__ __device__ std::size_t calls() const { return cuda::ceil_div(ids.size(), ids_per_call); }

    __host__ __device__ void operator()(std::size_t call) const {
        std::size_t bad = nowhere;
        for (std::size_t part = ids_per_call; part-- > 0;) {
            const std::size_t index = call + part * calls();
            if (index < ids.size() && ids[index] >= vertex_count) bad = index;
        }
        if (bad != nowhere) lower_to(first, bad);
    }
};

template <graph_view Graph>
void check_sizes(const executor auto& on, const Graph& graph) {
    if constexpr (csr_graph<Graph>) {
        require(!graph.offsets.empty(), "a CSR graph needs one more offset than it has vertices, and has none");
        on.require_accessible(graph.offsets.data(), "offsets");
    } else {
        require(graph.sources.size() == graph.arc_count(), "the edge list has ", graph.sources.size(), " sources for ",
                graph.arc_count(), " targets");
        on.require_accessible(graph.sources.data(), "arcs' sources");
    }
    on.require_accessible(graph.targets.data(), "arcs' targets");
    if constexpr (is_stored<decltype(graph.weights)>) {
        require(graph.weights.size() == graph.arc_count(), "the graph has ", graph.weights.size(), " weights for ",
                graph.arc_count(), " arcs");
        on.require_accessible(graph.weights.data(), "weights");
    }
    require(graph.vertex_count() <= max_vertices, "the graph has ", graph.vertex_count(), " vertices; the limit is ",
            max_vertices);
}

/// Blocks.
template <graph_view Graph>
void check_structure(const executor auto& on, const Graph& graph) {
    check_sizes(on, graph);
    buffer<graph_faults> found(on, 1);
    on.fill_bytes(found.data(), 0xFF, sizeof(graph_faults));
    const auto scan_ids = [&](id_span<const vertex> ids, std::size_t* first) {
        const find_bad_vertex scan{ids, graph.vertex_count(), first};
        for_each(on, scan.calls(), scan);
    };
    if constexpr (csr_graph<Graph>) {
        using scan_offsets = find_bad_offset<typename Graph::offset_type>;
        for_each(on, graph.offsets.size(), scan_offsets{graph.offsets, graph.arc_count(), &found.data()->offset});
    } else {
        scan_ids(graph.sources, &found.data()->source);
    }
    scan_ids(graph.targets, &found.data()->target);

    const graph_faults faults = read(on, found.data());
    const auto refuse_id = [&](id_span<const vertex> ids, std::size_t arc, const char* end) {
        if (arc == nowhere) return;
        throw error(fault::bad_argument, "arc ", arc, end, "vertex ", static_cast<int>(read(on, &ids[arc])),
                    ", out of range for a graph of ", graph.vertex_count(), " vertices");
    };
    if constexpr (csr_graph<Graph>) {
        if (faults.offset != nowhere) {
            throw error(fault::bad_argument, "offsets must rise from 0 to the arc count, ", graph.arc_count(),
                        ", but offset ", faults.offset, " is ", read(on, &graph.offsets[faults.offset]));
        }
    } else {
        refuse_id(graph.sources, faults.source, " starts at ");
    }
    refuse_id(graph.targets, faults.target, " ends at ");
}

}  // namespace cuseek::detail
