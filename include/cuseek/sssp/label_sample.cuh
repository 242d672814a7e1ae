// Steers the frontier strategy from the labels at the ends of a few hundred arcs. Quantiles need no knowledge of the
// weights' scale or spread, and sampling arcs weighs each vertex by the work that it stands for.
#pragma once

#include <cuseek/components/ordering.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/detail/hash.cuh>
#include <cuseek/sssp/search.cuh>
#include <cuseek/sssp/tuning.cuh>

#include <cooperative_groups/reduce.h>

#include <cstddef>

namespace cuseek::detail::sssp {

inline constexpr int sample_size = 512;

/// The same scattered arc in every block.
__device__ inline std::size_t sampled_arc(unsigned number, std::size_t arc_count) {
    return __umul64hi(mix(number), arc_count);
}

/// The `rank`-th smallest of a sample of labels, counting from 1. A whole warp calls it.
template <cost Distance>
__device__ Distance warp_select(const Distance (&labels)[sample_size], int rank) {
    namespace cg = cooperative_groups;
    using order = order_key<Distance>;
    using key_type = typename order::type;
    const auto warp = cg::tiled_partition<warp_size>(cg::this_thread_block());
    key_type keys[sample_size / warp_size];
    const auto count_up_to = [&](key_type bound) {
        int count = 0;
#pragma unroll
        for (const key_type key : keys) count += key <= bound;
        return cg::reduce(warp, count, cg::plus<int>());
    };

    const key_type unreached = order::encode(infinite<Distance>);
    key_type low = unreached;
    key_type high = 0;
#pragma unroll
    for (int item = 0; item < sample_size / warp_size; ++item) {
        keys[item] = order::encode(labels[item * warp_size + lane_id()]);
        low = min(low, keys[item]);
        if (keys[item] != unreached) high = max(high, keys[item]);
    }
    low = cg::reduce(warp, low, cg::less<key_type>());
    high = cg::reduce(warp, high, cg::greater<key_type>());
    if (count_up_to(high) < rank) return infinite<Distance>;
    while (low < high) {
        const key_type middle = low + (high - low) / 2;
        const int count = count_up_to(middle);
        if (count == rank) return order::decode(middle);  // as good a bound as the label itself
        if (count > rank) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return order::decode(high);
}

template <cost Distance>
struct round_plan {
    /// Pending vertices up to this label are expanded. It is never below all of their labels.
    Distance expand_up_to;
    /// Most arcs end at a vertex whose label is at most this. It only falls, and all blocks agree on it.
    Distance most_within;
};

/// `sampled` is the vertex of each of the block's first threads. The whole block calls it, while labels are at rest
/// and with a barrier between calls.
template <cost Distance>
__device__ round_plan<Distance> plan_round(const search<Distance>& state, vertex sampled, std::size_t arc_count) {
    using namespace sssp_tuning;
    __shared__ Distance all_labels[sample_size];
    __shared__ Distance pending_labels[sample_size];
    __shared__ round_plan<Distance> plan;

    bool is_pending = false;
    bool is_expanded = false;
    if (threadIdx.x < sample_size) {
        const Distance label = sampled == no_vertex ? infinite<Distance> : state.labels[sampled];
        is_pending = sampled != no_vertex && state.pending.contains(sampled);
        is_expanded = !is_pending && label != infinite<Distance>;
        all_labels[threadIdx.x] = label;
        pending_labels[threadIdx.x] = is_pending ? label : infinite<Distance>;
    }
    const auto pending = static_cast<float>(__syncthreads_count(is_pending));
    const auto expanded = static_cast<float>(__syncthreads_count(is_expanded));

    if (threadIdx.x / warp_size == 0) {
        const float least = least_round_arcs * sample_size / static_cast<float>(arc_count + 1);
        const float wanted = fmaxf(least, fminf(share_of_expanded * expanded, share_of_pending * pending));
        const Distance bound = warp_select(pending_labels, static_cast<int>(fminf(wanted, sample_size)) + 1);
        if (lane_id() == 0) plan.expand_up_to = bound;
    } else if (threadIdx.x / warp_size == 1) {
        const Distance bound = warp_select(all_labels, static_cast<int>(pushed_share * sample_size));
        if (lane_id() == 0) plan.most_within = bound;
    }
    __syncthreads();
    return plan;
}

}  // namespace cuseek::detail::sssp
