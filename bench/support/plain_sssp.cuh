// Plain kernels that share nothing with the library's: a baseline, and a proof that distances are right.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/launch.cuh>

#include <cuda/atomic>

#include <cstddef>

namespace bench {

using cuseek::infinite;
using cuseek::vertex;
using cuseek::detail::for_each;

/// Bellman-Ford in place over an edge list: a launch for each round, and the host reads whether anything changed.
template <class Graph, class Distance>
void plain_bellman_ford(const cuseek::device& gpu, Graph arcs, vertex source, Distance* distances) {
    for_each(gpu, arcs.vertex_count(),
             [=] __device__(std::size_t each) { distances[each] = each == source ? 0 : infinite<Distance>; });
    cuseek::buffer<int> flag(gpu, 1);
    int* const changed = flag.data();
    do {
        gpu.fill_bytes(changed, 0, sizeof(int));
        for_each(gpu, arcs.arc_count(), [=] __device__(std::size_t arc) {
            const Distance from = distances[arcs.sources[arc]];
            if (from == infinite<Distance> || from + arcs.weights[arc] >= distances[arcs.targets[arc]]) return;
            cuda::atomic_ref<Distance, cuda::thread_scope_device>(distances[arcs.targets[arc]])
                .fetch_min(from + arcs.weights[arc], cuda::memory_order_relaxed);
            *changed = 1;
        });
    } while (read(gpu, changed) != 0);
}

/// In a graph without zero cycles, distances are right if no arc improves one and an arc accounts for each.
/// If `predecessors` is not null, that arc must come from the predecessor.
template <class Graph, class Distance>
bool are_shortest(const cuseek::device& gpu, Graph arcs, vertex source, const Distance* distances,
                  const vertex* predecessors) {
    cuseek::buffer<bool> flags(gpu, arcs.vertex_count() + 1);
    gpu.fill_bytes(flags.data(), 0, flags.size());
    bool* const explained = flags.data();
    bool* const wrong = flags.data() + arcs.vertex_count();
    for_each(gpu, arcs.arc_count(), [=] __device__(std::size_t arc) {
        const vertex from = arcs.sources[arc];
        const vertex to = arcs.targets[arc];
        if (distances[from] == infinite<Distance>) return;
        const Distance offer = distances[from] + arcs.weights[arc];
        if (offer < distances[to]) *wrong = true;
        if (offer == distances[to] && (predecessors == nullptr || predecessors[to] == from)) explained[to] = true;
    });
    for_each(gpu, arcs.vertex_count(), [=] __device__(std::size_t each) {
        if (each == source ? distances[each] != 0 : distances[each] != infinite<Distance> && !explained[each])
            *wrong = true;
    });
    return !read(gpu, wrong);
}

}  // namespace bench
