#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/sssp/tuning.cuh>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace cuseek {

namespace detail::sssp {

/// Writes the vertices from `target` back to its source, and how many they are: none unless `steps` holds them all.
struct walk_back {
    id_span<const vertex> predecessors;
    vertex target;
    span<vertex> steps;
    std::size_t* length;

    __host__ __device__ void operator()(std::size_t /*only_call*/) const {
        vertex at = target;
        for (std::size_t taken = 0; at < predecessors.size() && taken < steps.size(); at = predecessors[at]) {
            steps[taken++] = at;
            if (predecessors[at] != at) continue;
            *length = taken;
            return;
        }
        *length = 0;
    }
};

inline std::vector<vertex> walk(const executor auto& on, id_span<const vertex> predecessors, vertex target,
                                std::size_t most_steps) {
    buffer<vertex> steps(on, most_steps);
    buffer<std::size_t> length(on, 1);
    for_each(on, 1, walk_back{predecessors, target, span_of(steps), length.data()});
    std::vector<vertex> path = to_host(on, span_of(steps).first(read(on, length.data())));
    std::reverse(path.begin(), path.end());
    return path;
}

}  // namespace detail::sssp

/// The vertices from a source to `target`, or none if it was not reached. `predecessors` is in the executor's
/// memory, as `shortest_paths` left it. Blocks.
template <executor Executor>
[[nodiscard]] std::vector<vertex> extract_path(const Executor& on, id_span<const vertex> predecessors, vertex target) {
    detail::require(target < predecessors.size(), "target ", target, " is out of range for ", predecessors.size(),
                    " predecessors");
    on.require_accessible(predecessors.data(), "predecessors");
    if (read(on, &predecessors[target]) == no_vertex) return {};
    std::vector<vertex> path;
    if constexpr (std::same_as<Executor, host>) {
        path = detail::sssp::walk(on, predecessors, target, predecessors.size());
    } else {
        // The GPU walks until that has taken as long as copying all the predecessors to the host would.
        const std::size_t most_steps = predecessors.size() / detail::sssp_tuning::copied_per_step;
        if (most_steps >= detail::sssp_tuning::least_walk)
            path = detail::sssp::walk(on, predecessors, target, most_steps);
        if (path.empty()) {
            const std::vector copy = to_host(on, predecessors);
            path = detail::sssp::walk(host{}, copy, target, copy.size());
        }
    }
    detail::require(!path.empty(), "the predecessors of vertex ", target, " do not lead to a source");
    return path;
}

}  // namespace cuseek
