// Minima over the segments of a warp. See docs/segmented_min.md.
#pragma once

#include <cuseek/components/ordering.cuh>
#include <cuseek/core/warp.cuh>

#include <cuda/std/array>
#include <cuda/std/concepts>
#include <cuda/std/cstddef>

namespace cuseek {

namespace detail {

/// The last lane of the caller's segment, where `heads` has a bit for each lane that starts one.
__device__ inline int last_lane_of_segment(unsigned heads, unsigned members) {
    const unsigned later_heads = (heads | ~members) & ~first_lanes(lane_id() + 1);
    return __popc((later_heads - 1) & ~later_heads) - 1;
}

}  // namespace detail

/// Whether the caller's key differs from that of the lane before it. The first `lanes` lanes must call.
template <cuda::std::equality_comparable Key>
    requires trivially_copyable<Key>
__device__ bool warp_segment_head(const Key& key, int lanes = warp_size) {
    const int lane = detail::lane_id();
    if (lane >= lanes) return false;
    const Key previous = detail::shuffle(key, max(lane - 1, 0), detail::first_lanes(lanes));
    return lane == 0 || !(previous == key);
}

/// Head flags for `Items` consecutive keys a lane, of which the warp's first `count` are real.
template <cuda::std::equality_comparable Key, cuda::std::size_t Items>
    requires trivially_copyable<Key>
__device__ cuda::std::array<bool, Items> warp_segment_heads(const cuda::std::array<Key, Items>& keys,
                                                            int count = warp_size * Items) {
    constexpr int items = Items;
    const int lane = detail::lane_id();
    const int lanes = detail::threads_holding(count, items);
    cuda::std::array<bool, Items> heads{};
    if (lane >= lanes) return heads;
    const Key previous = detail::shuffle(keys.back(), max(lane - 1, 0), detail::first_lanes(lanes));
    heads[0] = lane == 0 || !(previous == keys[0]);
#pragma unroll
    for (int item = 1; item < items; ++item) {
        heads[item] = lane * items + item < count && !(keys[item - 1] == keys[item]);
    }
    return heads;
}

/// The minimum from the caller's lane to the end of its segment, so a head gets that of its whole segment.
/// The first `lanes` lanes must call; any other that does gets its own value back. Ties go to the lowest lane.
template <trivially_copyable T, ordering_of<T> Compare = less>
__device__ T warp_segmented_min(T value, bool head, int lanes = warp_size, Compare compare = {}) {
    if (detail::lane_id() >= lanes) return value;
    const unsigned members = detail::first_lanes(lanes);
    const int last_lane = detail::last_lane_of_segment(__ballot_sync(members, head), members);
    return detail::warp_min_up_to(value, last_lane, members, compare);
}

/// The same for `Items` consecutive items a lane. Only the warp's first `count` are real, and their lanes must call.
template <trivially_copyable T, cuda::std::size_t Items, ordering_of<T> Compare = less>
__device__ cuda::std::array<T, Items> warp_segmented_min(cuda::std::array<T, Items> values,
                                                         cuda::std::array<bool, Items> heads,
                                                         int count = warp_size * Items, Compare compare = {}) {
    constexpr int items = Items;
    const int lane = detail::lane_id();
    const int lanes = detail::threads_holding(count, items);
    if (lane >= lanes) return values;
    const unsigned members = detail::first_lanes(lanes);

    // The minimum of the items that the lane starts with, up to its first inner head.
    T leading = values.back();
    bool has_inner_head = false;
#pragma unroll
    for (int item = items - 1; item > 0; --item) {
        heads[item] |= lane * items + item >= count;
        has_inner_head |= heads[item];
        leading = heads[item] ? values[item - 1] : detail::min_of(values[item - 1], leading, compare);
    }

    // Those runs join across lanes until a lane starts with a head, or the one before it holds one.
    const unsigned starting = __ballot_sync(members, heads[0]);
    const unsigned breaks = starting | __ballot_sync(members, has_inner_head) << 1;
    leading = detail::warp_min_up_to(leading, detail::last_lane_of_segment(breaks, members), members, compare);
    const T following = detail::shuffle_down(leading, 1, min(lanes, warp_size) - 1, members);

    const bool continues = ((members & ~starting) >> lane & 2) != 0;
    if (continues) values.back() = detail::min_of(values.back(), following, compare);
#pragma unroll
    for (int item = items - 1; item > 0; --item) {
        if (!heads[item]) values[item - 1] = detail::min_of(values[item - 1], values[item], compare);
    }
    return values;
}

/// The segmented min of `indexed` items: ties go to the lowest index.
template <class T, class Index, ordering_of<T> Compare = less>
__device__ indexed<T, Index> warp_segmented_argmin(const indexed<T, Index>& item, bool head, int lanes = warp_size,
                                                   Compare compare = {}) {
    return warp_segmented_min(item, head, lanes, by_value<Compare>{compare});
}

template <class T, class Index, cuda::std::size_t Items, ordering_of<T> Compare = less>
__device__ cuda::std::array<indexed<T, Index>, Items>
warp_segmented_argmin(const cuda::std::array<indexed<T, Index>, Items>& items,
                      const cuda::std::array<bool, Items>& heads, int count = warp_size * Items, Compare compare = {}) {
    return warp_segmented_min(items, heads, count, by_value<Compare>{compare});
}

}  // namespace cuseek
