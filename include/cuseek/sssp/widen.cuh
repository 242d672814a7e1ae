// With negative weights sums round up, and in float that bias would add up along a path. So such a query runs in
// double, and its distances are rounded once.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/sssp/query.cuh>

#include <concepts>
#include <cstddef>

namespace cuseek::detail::sssp {

struct narrow_distance {
    const double* wide;
    float* distances;
    sssp_outcome* outcome;

    __host__ __device__ void operator()(std::size_t index) const {
        const auto distance = distances[index] = static_cast<float>(wide[index]);
        if (wide[index] == infinite<double> || (distance > lowest<float> && distance != infinite<float>)) return;
        // Any of the vertices at fault may be the one that is named.
        outcome->status = status::overflow;
        outcome->culprit = static_cast<vertex>(index);
    }
};

/// Calls `solve(query)`, which leaves its result in `*outcome`, in the executor's memory.
template <cost Distance>
void solve_precisely(const executor auto& on, std::size_t vertices, const query<Distance>& asked, sssp_outcome* outcome,
                     auto solve) {
    if constexpr (std::same_as<Distance, float>) {
        if (asked.has_negative) {
            buffer<double> wide(on, vertices);
            solve(query<double>{asked.sources, wide.data(), asked.predecessors, highest<double>, asked.target,
                                asked.max_hops, false, true});
            return for_each(on, vertices, narrow_distance{wide.data(), asked.distances, outcome});
        }
    }
    solve(asked);
}

}  // namespace cuseek::detail::sssp
