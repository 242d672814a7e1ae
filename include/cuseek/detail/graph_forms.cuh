// Turns a checked graph view into the forms that kernels read, copying only what the view lacks.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/detail/arcs.cuh>
#include <cuseek/detail/group_arcs.cuh>

#include <cstddef>
#include <limits>

namespace cuseek::detail {

template <graph_view Graph>
struct store_weight {
    Graph graph;
    typename Graph::weight_type* weights;

    __host__ __device__ void operator()(vertex from, std::size_t arc) const {
        weights[arc] = graph.weights(from, graph.targets[arc], arc);
    }
};

struct store_source {
    vertex* sources;

    __host__ __device__ void operator()(vertex from, std::size_t arc) const { sources[arc] = from; }
};

/// The graph's weights as an array, which is in `storage` if they had to be computed.
template <graph_view Graph, class Weight = typename Graph::weight_type>
stored_weights<Weight> weights_of(const executor auto& on, const Graph& graph, buffer<Weight>& storage) {
    if constexpr (is_stored<decltype(graph.weights)>) {
        return graph.weights;
    } else {
        storage = buffer<Weight>(on, graph.arc_count());
        for_each_arc(on, graph, store_weight<Graph>{graph, storage.data()});
        return storage;
    }
}

/// A graph as a list of arcs, with the arrays that had to be made for it.
template <cost Weight>
struct listed_arcs {
    buffer<vertex> own_sources;
    buffer<Weight> own_weights;
    arc_list<Weight> view{};
};

template <graph_view Graph>
listed_arcs<typename Graph::weight_type> list_arcs(const executor auto& on, const Graph& graph) {
    listed_arcs<typename Graph::weight_type> listed;
    listed.view = {graph.vertex_count(), {}, graph.targets, weights_of(on, graph, listed.own_weights)};
    if constexpr (csr_graph<Graph>) {
        listed.own_sources = buffer<vertex>(on, graph.arc_count());
        for_each_arc(on, graph, store_source{listed.own_sources.data()});
        listed.view.sources = listed.own_sources;
    } else {
        listed.view.sources = graph.sources;
    }
    return listed;
}

template <cost Weight>
arc_list<Weight> reversed(const arc_list<Weight>& arcs) {
    return {arcs.vertices, arcs.targets, arcs.sources, arcs.weights};
}

template <arc_offset Offset, cost Weight>
owned_rows<Offset, Weight> make_rows(const executor auto& on, const arc_list<Weight>& arcs) {
    require(arcs.arc_count() <= std::numeric_limits<Offset>::max(), arcs.arc_count(), " arcs need 64-bit offsets");
    owned_rows<Offset, Weight> graph{{on, arcs.vertex_count() + 1}, {on, arcs.arc_count()}, {on, arcs.arc_count()}};
    group_by_source(on, arcs, graph);
    return graph;
}

}  // namespace cuseek::detail
