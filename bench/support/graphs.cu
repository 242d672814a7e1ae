#include "graphs.cuh"

#include <cuseek/detail/hash.cuh>

#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include <cstddef>

namespace bench {
namespace {

using cuseek::vertex;
using std::uint32_t;
using std::uint64_t;

/// Equal ends mean no edge.
struct edge {
    vertex from;
    vertex to;
    uint32_t weight;
};

constexpr uint64_t no_arc = ~uint64_t{0};

__host__ __device__ uint64_t draw(uint64_t seed, uint64_t number, uint64_t part) {
    using cuseek::detail::mix;
    return mix(mix(mix(seed) + number) + part);
}

__device__ uint32_t weight_up_to(uint32_t most, uint64_t seed, uint64_t number) {
    return 1 + static_cast<uint32_t>(draw(seed, number, 0) % most);
}

/// A bijection on the numbers of `bits` bits.
__device__ vertex permute(uint64_t id, int bits, uint64_t seed) {
    for (uint64_t round = 0; round < 3; ++round) {
        id = (id * (draw(seed, ~0ULL, round) | 1) + draw(seed, ~1ULL, round)) & ((1ULL << bits) - 1);
        id ^= id >> (bits + 1) / 2;
    }
    return static_cast<vertex>(id);
}

/// `ends` holds each arc's source above its target.
graph merge_arcs(const cuseek::device& gpu, uint32_t vertices, cuseek::buffer<uint64_t> ends,
                 cuseek::buffer<uint32_t> weights) {
    const auto policy = thrust::cuda::par.on(gpu.stream());
    thrust::sort_by_key(policy, ends.data(), ends.data() + ends.size(), weights.data());
    const uint64_t* const real_end = thrust::lower_bound(policy, ends.data(), ends.data() + ends.size(), no_arc);
    cuseek::buffer<uint64_t> merged(gpu, ends.size());
    cuseek::buffer<uint32_t> lightest(gpu, ends.size());
    const uint64_t* const first = ends.data();
    const std::size_t arcs = thrust::reduce_by_key(policy, first, real_end, weights.data(), merged.data(),
                                                   lightest.data(), cuda::std::equal_to<>{}, cuda::minimum<>{})
                                 .first -
                             merged.data();

    graph result{{gpu, vertices + std::size_t{1}}, {gpu, arcs}, {gpu, arcs}};
    gpu.copy_bytes(result.weights.data(), lightest.data(), arcs * sizeof(uint32_t));
    thrust::copy_n(policy, merged.data(), arcs, result.targets.data());  // keeps the low half
    const auto row_starts = thrust::make_transform_iterator(
        thrust::counting_iterator<uint64_t>(0), [] __host__ __device__(uint64_t row) -> uint64_t { return row << 32; });
    thrust::lower_bound(policy, merged.data(), merged.data() + arcs, row_starts, row_starts + vertices + 1,
                        result.offsets.data());
    return result;
}

template <class EdgeAt>
graph build(const cuseek::device& gpu, uint32_t vertices, uint64_t edges, EdgeAt edge_at,
            direction arcs = direction::both_ways) {
    cuseek::buffer<uint64_t> ends(gpu, 2 * edges);
    cuseek::buffer<uint32_t> weights(gpu, 2 * edges);
    thrust::for_each_n(thrust::cuda::par.on(gpu.stream()), thrust::counting_iterator<uint64_t>(0), edges,
                       [=, ends = ends.data(), weights = weights.data()] __device__(uint64_t number) {
                           const edge drawn = edge_at(number);
                           const bool exists = drawn.from != drawn.to;
                           const bool returns = exists && arcs == direction::both_ways;
                           ends[2 * number] = exists ? uint64_t{drawn.from} << 32 | drawn.to : no_arc;
                           ends[2 * number + 1] = returns ? uint64_t{drawn.to} << 32 | drawn.from : no_arc;
                           weights[2 * number] = weights[2 * number + 1] = drawn.weight;
                       });
    return merge_arcs(gpu, vertices, std::move(ends), std::move(weights));
}

}  // namespace

graph rmat(const cuseek::device& gpu, int scale, direction arcs) {
    const auto edge_at = [=] __device__(uint64_t number) -> edge {
        uint32_t from = 0;
        uint32_t to = 0;
        for (int bit = 0; bit < scale; ++bit) {
            const uint64_t percent = draw(1, number, bit + 1) % 100;
            from = from << 1 | uint32_t{percent >= 76};
            to = to << 1 | uint32_t{(percent >= 57 && percent < 76) || percent >= 95};
        }
        return {permute(from, scale, 1), permute(to, scale, 1), weight_up_to(255, 1, number)};
    };
    return build(gpu, 1U << scale, uint64_t{16} << scale, edge_at, arcs);
}

graph uniform(const cuseek::device& gpu, uint32_t vertices, uint32_t edges_per_vertex, direction arcs) {
    const auto edge_at = [=] __device__(uint64_t number) -> edge {
        return {static_cast<vertex>(draw(2, number, 1) % vertices), static_cast<vertex>(draw(2, number, 2) % vertices),
                weight_up_to(255, 2, number)};
    };
    return build(gpu, vertices, uint64_t{vertices} * edges_per_vertex, edge_at, arcs);
}

graph lattice(const cuseek::device& gpu, uint32_t side) {
    return build(gpu, side * side, 2ULL * side * side, [=] __device__(uint64_t number) -> edge {
        const auto from = static_cast<vertex>(number / 2);
        const bool down = number % 2 != 0;
        const bool kept = (down ? from / side : from % side) + 1 < side && draw(3, number, 1) % 100 < 70;
        const vertex step = down ? side : 1;
        return {from, kept ? from + step : from, weight_up_to(1000, 3, number)};
    });
}

graph cube(const cuseek::device& gpu, uint32_t side) {
    return build(gpu, side * side * side, 3ULL * side * side * side, [=] __device__(uint64_t number) -> edge {
        const auto from = static_cast<vertex>(number / 3);
        const vertex steps[] = {1, side, side * side};
        const vertex step = steps[number % 3];
        return {from, from / step % side + 1 < side ? from + step : from, weight_up_to(1000, 5, number)};
    });
}

graph stencil(const cuseek::device& gpu, uint32_t side) {
    constexpr uint32_t earlier_cells = 12;
    return build(gpu, side * side, uint64_t{earlier_cells} * side * side, [=] __device__(uint64_t number) -> edge {
        const auto from = static_cast<vertex>(number / earlier_cells);
        const auto cell = static_cast<uint32_t>(number % earlier_cells);
        const uint32_t x = from % side + cell % 5 - 2;
        const uint32_t y = from / side + cell / 5 - 2;
        return {from, x < side && y < side ? y * side + x : from, weight_up_to(1000, 6, number)};
    });
}

graph chain(const cuseek::device& gpu, uint32_t vertices) {
    return build(gpu, vertices, vertices - 1, [] __device__(uint64_t number) -> edge {
        return {static_cast<vertex>(number), static_cast<vertex>(number + 1), weight_up_to(1000, 7, number)};
    });
}

graph star(const cuseek::device& gpu, uint32_t vertices) {
    return build(gpu, vertices, vertices, [] __device__(uint64_t number) -> edge {
        return {0, static_cast<vertex>(number), weight_up_to(1000, 8, number)};
    });
}

graph weighted(const cuseek::device& gpu, uint32_t vertices, const std::vector<vertex>& from,
               const std::vector<vertex>& to) {
    const auto sources = cuseek::copy_to(gpu, from);
    const auto targets = cuseek::copy_to(gpu, to);
    return build(gpu, vertices, from.size(),
                 [from = sources.data(), to = targets.data()] __device__(uint64_t number) -> edge {
                     return {from[number], to[number], weight_up_to(1000, 4, number)};
                 });
}

std::vector<vertex> sources_in(const cuseek::device& gpu, const graph& of) {
    constexpr uint64_t most_tries = 100;
    const std::size_t vertices = of.offsets.size() - 1;
    std::vector<vertex> sources;
    for (uint64_t number = 0; number < 4; ++number) {
        vertex source = 0;
        for (uint64_t attempt = 0; attempt < most_tries; ++attempt) {
            source = static_cast<vertex>(draw(99, number, attempt) % vertices);
            const std::vector row = cuseek::to_host(gpu, cuseek::span(of.offsets.data() + source, 2));
            if (row[1] - row[0] >= 3) break;
        }
        sources.push_back(source);
    }
    return sources;
}

}  // namespace bench
