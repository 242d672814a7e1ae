// What one pass over the arcs learns about a graph.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/arcs.cuh>
#include <cuseek/detail/graph_check.cuh>
#include <cuseek/detail/hash.cuh>

#include <cub/block/block_reduce.cuh>
#include <cuda/functional>
#include <cuda/std/bit>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace cuseek::detail::sssp {

/// A real weight of infinity stands for a missing arc.
template <cost Weight>
__host__ __device__ bool is_missing(Weight weight) {
    return cuda::std::floating_point<Weight> && weight == infinite<Weight>;
}

/// NaN or minus infinity.
template <cost Weight>
__host__ __device__ bool is_unordered(Weight weight) {
    if constexpr (cuda::std::floating_point<Weight>) {
        return !(weight >= lowest<Weight>);
    } else {
        return false;
    }
}

template <cost Weight>
struct statistics {
    Weight lightest = infinite<Weight>;
    Weight heaviest = lowest<Weight>;
    std::size_t first_bad_arc = nowhere;
    std::size_t longest_row = 0;
    std::size_t positive_arcs = 0;
    std::uint64_t sum_of_logs = 0;
    /// A sum of hashes in which each arc cancels its reverse.
    std::uint64_t asymmetry = 0;

    [[nodiscard]] bool has_negative() const { return is_negative(lightest); }

    /// The hashes are salted afresh for each graph, so this is wrong once in 2^64 whatever the input.
    [[nodiscard]] bool is_symmetric() const { return asymmetry == 0; }

    /// Near the geometric mean, which a few enormous weights cannot spoil.
    [[nodiscard]] double typical_weight() const {
        return positive_arcs == 0 ? 1 : cuda::std::bit_cast<double>(sum_of_logs / positive_arcs << log_shift);
    }

    __host__ __device__ void add_weight(std::size_t arc, Weight weight) {
        if (is_unordered(weight)) {
            first_bad_arc = cuda::minimum<>{}(first_bad_arc, arc);
        } else if (!is_missing(weight)) {
            lightest = cuda::minimum<>{}(lightest, weight);
            heaviest = cuda::maximum<>{}(heaviest, weight);
            if (weight > 0) {
                ++positive_arcs;
                sum_of_logs += bits_of(weight) >> log_shift;
            }
        }
    }

    __device__ void add_ends(vertex from, vertex to, Weight weight, std::uint64_t salt) {
        const std::uint64_t ends = std::uint64_t{min(from, to)} << 32 | max(from, to);
        const std::uint64_t hash = mix(mix(ends ^ salt) + static_cast<std::uint64_t>(exact_bits_of(weight)));
        if (from != to) asymmetry += from < to ? hash : -hash;
    }

    __host__ __device__ friend statistics operator+(const statistics& a, const statistics& b) {
        return {cuda::minimum<>{}(a.lightest, b.lightest),
                cuda::maximum<>{}(a.heaviest, b.heaviest),
                cuda::minimum<>{}(a.first_bad_arc, b.first_bad_arc),
                cuda::maximum<>{}(a.longest_row, b.longest_row),
                a.positive_arcs + b.positive_arcs,
                a.sum_of_logs + b.sum_of_logs,
                a.asymmetry + b.asymmetry};
    }

private:
    /// The top bits of a positive double are nearly its logarithm.
    static constexpr int log_shift = 44;
    __host__ __device__ static std::uint64_t bits_of(Weight weight) {
        return cuda::std::bit_cast<std::uint64_t>(static_cast<double>(weight));
    }
    __device__ static auto exact_bits_of(Weight weight) {
        return cuda::std::bit_cast<atomic_word<Weight, false>>(weight);
    }
};

template <arc_offset Offset, cost Weight>
static __global__ void __launch_bounds__(plain_block_threads)
    measure_kernel(rows<Offset, Weight> graph, std::uint64_t salt, statistics<Weight>* of_block) {
    statistics<Weight> own;
    grid_for_each(graph.vertex_count(), [&](std::size_t row) {
        own.longest_row = cuda::maximum<>{}(own.longest_row, graph.degree(static_cast<vertex>(row)));
    });
    grid_for_each_arc(graph, [&](vertex from, std::size_t arc) {
        own.add_ends(from, graph.targets[arc], graph.weights[arc], salt);
        own.add_weight(arc, graph.weights[arc]);
    });
    using block_reduce = cub::BlockReduce<statistics<Weight>, plain_block_threads>;
    __shared__ typename block_reduce::TempStorage storage;
    own = block_reduce(storage).Sum(own);
    if (threadIdx.x == 0) of_block[blockIdx.x] = own;
}

template <arc_offset Offset, cost Weight>
statistics<Weight> gather_statistics(const device& gpu, const rows<Offset, Weight>& graph) {
    const auto kernel = measure_kernel<Offset, Weight>;
    const grid_shape shape{plain_block_threads, graph.vertex_count() + graph.arc_count()};
    buffer<statistics<Weight>> of_block(gpu, block_count(gpu, kernel, shape));
    thread_local std::mt19937_64 salts{std::random_device{}()};
    launch(gpu, kernel, shape, graph, salts(), of_block.data());
    statistics<Weight> total;
    for (const auto& part : to_host(gpu, of_block)) total = total + part;
    return total;
}

/// The host searches need only what concerns the weights.
template <arc_offset Offset, cost Weight>
statistics<Weight> gather_statistics(const host& /*cpu*/, const rows<Offset, Weight>& graph) {
    statistics<Weight> total;
    for (std::size_t arc = 0; arc < graph.arc_count(); ++arc) total.add_weight(arc, graph.weights[arc]);
    return total;
}

/// Blocks, and refuses weights that have no place in the order.
template <arc_offset Offset, cost Weight>
statistics<Weight> measure(const executor auto& on, const rows<Offset, Weight>& graph) {
    const statistics<Weight> total = gather_statistics(on, graph);
    if (total.first_bad_arc == nowhere) return total;
    const std::size_t arc = total.first_bad_arc;
    const std::vector<Offset> offsets = to_host(on, graph.offsets);
    const auto from = std::upper_bound(offsets.begin(), offsets.end(), arc) - offsets.begin() - 1;
    throw error(fault::bad_argument, "the weight of the arc from ", from, " to ", read(on, &graph.targets[arc]), " is ",
                std::isnan(read(on, &graph.weights[arc])) ? "NaN" : "minus infinity");
}

}  // namespace cuseek::detail::sssp
