// Views of a directed graph in the caller's memory. They copy nothing and check nothing.
#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/core/span.cuh>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace cuseek {

using vertex = std::uint32_t;
inline constexpr vertex no_vertex = ~vertex{0};
inline constexpr std::size_t max_vertices = (std::size_t{1} << 31) - 1;

template <class T>
concept arc_offset = std::same_as<T, std::uint32_t> || std::same_as<T, std::uint64_t>;

/// One weight for each arc, in an array.
template <cost Weight>
struct stored_weights : array_view<const Weight> {
    using weight_type = Weight;
    using array_view<const Weight>::array_view;

    __host__ __device__ Weight operator()(vertex /*from*/, vertex /*to*/, std::size_t arc) const {
        return (*this)[arc];
    }
};

/// Weights that a function of the arc gives. See `weights_from`.
template <cost Weight, std::copy_constructible Function>
struct computed_weights {
    using weight_type = Weight;
    Function function;

    __host__ __device__ Weight operator()(vertex from, vertex to, std::size_t arc) const {
        return function(from, to, arc);
    }
};

/// `function(from, to, arc)` is the weight of the arc at index `arc`. The type is stated, because the host compiler
/// cannot see what a `__device__` lambda returns.
template <cost Weight, std::copy_constructible Function>
computed_weights<Weight, Function> weights_from(Function function) {
    return {function};
}

template <class T>
concept arc_weights = cost<typename T::weight_type>;

namespace detail {

template <class Argument>
struct weights_for {
    using type = std::remove_cvref_t<Argument>;
};
template <contiguous Argument>
struct weights_for<Argument> {
    using type = stored_weights<element_of<Argument>>;
};

template <class Weights>
inline constexpr bool is_stored = std::same_as<Weights, stored_weights<typename Weights::weight_type>>;

}  // namespace detail

/// Compressed sparse rows: the arcs of vertex v are those from `offsets[v]` up to `offsets[v + 1]`.
template <arc_offset Offset, arc_weights Weights>
struct csr_view {
    using offset_type = Offset;
    using weight_type = typename Weights::weight_type;

    id_span<const Offset> offsets;
    id_span<const vertex> targets;
    Weights weights;

    [[nodiscard]] __host__ __device__ std::size_t vertex_count() const { return offsets.size() - 1; }
    [[nodiscard]] __host__ __device__ std::size_t arc_count() const { return targets.size(); }
    [[nodiscard]] __host__ __device__ Offset degree(vertex from) const { return offsets[from + 1] - offsets[from]; }
};

template <contiguous Offsets, contiguous Targets, class Weights>
csr_view(Offsets&&, Targets&&, Weights&&)
    -> csr_view<std::conditional_t<sizeof(element_of<Offsets>) == 8, std::uint64_t, std::uint32_t>,
                typename detail::weights_for<Weights>::type>;

/// Arcs in any order: arc i runs from `sources[i]` to `targets[i]`.
template <arc_weights Weights>
struct edge_list_view {
    using offset_type = std::uint64_t;
    using weight_type = typename Weights::weight_type;

    std::size_t vertices;
    id_span<const vertex> sources;
    id_span<const vertex> targets;
    Weights weights;

    [[nodiscard]] __host__ __device__ std::size_t vertex_count() const { return vertices; }
    [[nodiscard]] __host__ __device__ std::size_t arc_count() const { return targets.size(); }
};

template <contiguous Sources, contiguous Targets, class Weights>
edge_list_view(std::size_t, Sources&&, Targets&&, Weights&&)
    -> edge_list_view<typename detail::weights_for<Weights>::type>;

template <class T>
concept csr_graph = std::same_as<T, csr_view<typename T::offset_type, decltype(T::weights)>>;
template <class T>
concept edge_list_graph = std::same_as<T, edge_list_view<decltype(T::weights)>>;
template <class T>
concept graph_view = csr_graph<T> || edge_list_graph<T>;

namespace detail {

/// The forms that kernels read, whatever the caller gave.
template <arc_offset Offset, cost Weight>
using rows = csr_view<Offset, stored_weights<Weight>>;
template <cost Weight>
using arc_list = edge_list_view<stored_weights<Weight>>;

}  // namespace detail
}  // namespace cuseek
