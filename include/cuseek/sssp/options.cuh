// What a caller asks of a shortest-paths search, and what comes back. See docs/shortest_paths.md.
#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/setting.cuh>
#include <cuseek/core/span.cuh>
#include <cuseek/core/status.cuh>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace cuseek {

/// How the GPU searches. All give the same distances.
enum class sssp_strategy : std::uint8_t {
    automatic,
    chase,     ///< Blocks follow paths for many hops between barriers: roads, meshes and small graphs.
    frontier,  ///< The whole GPU expands the nearest pending vertices: graphs of small diameter.
    bellman_ford_double_buffered,
    bellman_ford_in_place,
    bellman_ford_by_destination,
};

struct prepare_options {
    sssp_strategy strategy = sssp_strategy::automatic;
    /// Whether to build the transpose of a directed graph, which takes several queries to pay for itself.
    bool many_queries = true;
};

template <cost Distance>
struct sssp_options {
    /// If given, one entry a vertex: the one before it, itself for a source, `no_vertex` where unreached.
    id_span<vertex> predecessors = {};
    /// Vertices further than this are left unreached.
    setting<Distance> cutoff = {};
    /// Acts as a cutoff at this vertex's distance, unless weights are negative or hops are limited.
    setting<vertex> target = {};
    /// Only paths of at most this many arcs count.
    setting<std::size_t> max_hops = {};
};

struct [[nodiscard]] sssp_outcome {
    /// Distances are valid for `ok`, and for `unreachable`, which is about the target.
    cuseek::status status;
    /// The source that is out of range (`bad_argument`), or a vertex whose distance does not fit (`overflow`).
    vertex culprit = no_vertex;
    std::size_t reached = 0;
};

/// One source, by value, or any number of them in the executor's memory.
class source_list {
public:
    template <std::integral Id>
    source_list(Id source) : single_(std::in_range<vertex>(source) ? static_cast<vertex>(source) : no_vertex) {}

    template <contiguous Range>
        requires std::constructible_from<id_span<const vertex>, const Range&>
    source_list(const Range& sources) : many_(sources), is_single_(false) {}

    [[nodiscard]] __host__ __device__ std::size_t size() const { return is_single_ ? 1 : many_.size(); }
    __host__ __device__ vertex operator[](std::size_t index) const { return is_single_ ? single_ : many_[index]; }
    [[nodiscard]] const vertex* memory() const { return many_.data(); }

private:
    id_span<const vertex> many_;
    vertex single_ = no_vertex;
    bool is_single_ = true;
};

}  // namespace cuseek
