// One checked query, as both executors see it.
#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/sssp/options.cuh>

#include <cstddef>

namespace cuseek::detail::sssp {

inline constexpr std::size_t no_hop_limit = ~std::size_t{0};

template <cost Distance>
struct query {
    source_list sources;
    Distance* distances;
    /// Null if not wanted.
    vertex* predecessors;
    /// Only distances up to this are kept.
    Distance limit;
    vertex target;
    std::size_t max_hops;
    bool has_cutoff;
    bool has_negative;

    /// Whether a path's prefixes are best paths no longer than itself, which lets a search stop early.
    [[nodiscard]] __host__ __device__ bool is_monotone() const { return !has_negative && max_hops == no_hop_limit; }

    /// Under a hop limit, a negative cycle does no harm.
    [[nodiscard]] bool seeks_cycles() const { return has_negative && max_hops == no_hop_limit; }

    [[nodiscard]] __host__ __device__ bool stops_at_target() const { return target != no_vertex && is_monotone(); }

    /// The limit, given the best distance so far to the target at which the search stops.
    [[nodiscard]] __host__ __device__ Distance limit_given(Distance to_target) const {
        return to_target < limit ? to_target : limit;
    }

    /// What an arc offers to its target, from a vertex that has been reached.
    template <cost Weight>
    [[nodiscard]] __host__ __device__ Distance extend(Distance label, Weight weight) const {
        const auto step = static_cast<Distance>(weight);
        return has_negative ? add_rounding_up(label, step) : saturating_add(label, step);
    }

    /// Whether a falling sum has stopped here, short of the true distance.
    [[nodiscard]] __host__ __device__ bool has_bottomed_out(Distance label) const {
        return has_negative && label == lowest<Distance>;
    }

    /// Whether a distance too large for its type is an overflow, rather than just past the cutoff or the target.
    [[nodiscard]] __host__ __device__ bool wants_every_distance(const Distance* labels) const {
        return !has_cutoff && !(stops_at_target() && labels[target] != infinite<Distance>);
    }

    [[nodiscard]] __host__ __device__ status status_given(const Distance* labels) const {
        return target != no_vertex && labels[target] == infinite<Distance> ? status::unreachable : status::ok;
    }

    /// Leaves nothing at a vertex that could pass for an answer.
    __host__ __device__ void erase(std::size_t index) const {
        distances[index] = infinite<Distance>;
        if (predecessors != nullptr) predecessors[index] = no_vertex;
    }
};

__host__ __device__ inline bool has_distances(status result) {
    return result == status::ok || result == status::unreachable;
}

}  // namespace cuseek::detail::sssp
