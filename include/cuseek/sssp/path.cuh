#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/launch.cuh>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace cuseek {

namespace detail::sssp {

/// Writes the vertices from `target` back to its source, and how many they are: none if it never gets to one.
struct walk_back {
    id_span<const vertex> predecessors;
    vertex target;
    vertex* steps;
    std::size_t* length;

    __host__ __device__ void operator()(std::size_t /*only_call*/) const {
        vertex at = target;
        for (std::size_t taken = 0; at < predecessors.size() && taken < predecessors.size(); at = predecessors[at]) {
            steps[taken++] = at;
            if (predecessors[at] != at) continue;
            *length = taken;
            return;
        }
        *length = 0;
    }
};

}  // namespace detail::sssp

/// The vertices from a source to `target`, or none if it was not reached. `predecessors` is in the executor's
/// memory, as `shortest_paths` left it. Blocks.
[[nodiscard]] std::vector<vertex> extract_path(const executor auto& on, id_span<const vertex> predecessors,
                                               vertex target) {
    detail::require(target < predecessors.size(), "target ", target, " is out of range for ", predecessors.size(),
                    " predecessors");
    on.require_accessible(predecessors.data(), "predecessors");
    buffer<vertex> steps(on, predecessors.size());
    buffer<std::size_t> length(on, 1);
    detail::for_each(on, 1, detail::sssp::walk_back{predecessors, target, steps.data(), length.data()});
    std::vector<vertex> path = to_host(on, span_of(steps).first(read(on, length.data())));
    detail::require(!path.empty() || read(on, &predecessors[target]) == no_vertex, "the predecessors of vertex ",
                    target, " do not lead to a source");
    std::reverse(path.begin(), path.end());
    return path;
}

}  // namespace cuseek
