// The smallest value in a warp or a block, and where it came from. See docs/argmin.md.
#pragma once

#include <cuseek/components/ordering.cuh>
#include <cuseek/core/warp.cuh>

#include <cuda/std/array>
#include <cuda/std/concepts>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

namespace cuseek {

namespace detail {

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
inline constexpr bool has_warp_reduction = true;
#else
inline constexpr bool has_warp_reduction = false;
#endif

/// The minimum among the lanes still `running`, one `redux.sync` a word. Lanes that hold more drop out.
template <cost T>
__device__ T knock_out(T value, bool& running, unsigned members) {
    using key_type = typename order_key<T>::type;
    const key_type key = order_key<T>::encode(value);
    if constexpr (sizeof(T) == 4) {
        const key_type least = __reduce_min_sync(members, running ? key : infinite<key_type>);
        running = running && key == least;
        return order_key<T>::decode(least);
    } else {
        using high_word = cuda::std::conditional_t<cuda::std::is_signed_v<key_type>, int, unsigned>;
        const high_word high = knock_out(static_cast<high_word>(key >> 32), running, members);
        const unsigned low = knock_out(static_cast<unsigned>(key), running, members);
        return order_key<T>::decode(static_cast<key_type>(static_cast<cuda::std::uint64_t>(high) << 32 | low));
    }
}

}  // namespace detail

/// The smallest item of the first `lanes` lanes, which must all call and all get it. Any other lane that calls gets
/// its own item back.
template <class T, class Index, ordering_of<T> Compare = less>
__device__ indexed<T, Index> warp_argmin(const indexed<T, Index>& item, int lanes = warp_size, Compare compare = {}) {
    lanes = min(lanes, warp_size);
    if (detail::lane_id() >= lanes) return item;
    const unsigned members = detail::first_lanes(lanes);
    constexpr bool is_payload = !cuda::std::integral<Index>;
    if constexpr (detail::has_warp_reduction && detail::natively_ordered<T, Compare> && (is_payload || cost<Index>)) {
        bool running = true;
        const T least = detail::knock_out(item.value, running, members);
        if constexpr (is_payload) {
            const int winner = __ffs(static_cast<int>(__ballot_sync(members, running))) - 1;
            return {least, detail::shuffle(item.index, winner, members)};
        } else {
            return {least, detail::knock_out(item.index, running, members)};
        }
    } else {
        const auto best = detail::warp_min_up_to(item, lanes - 1, members, by_value<Compare>{compare});
        return detail::shuffle(best, 0, members);
    }
}

/// Shared memory for `block_argmin`, which may be called on it again at once. Any other use needs a barrier first.
template <trivially_copyable T, trivially_copyable Index = int>
class argmin_storage {
public:
    __device__ indexed<T, Index>& of_warp(int warp) { return reinterpret_cast<indexed<T, Index>*>(slots_)[warp]; }
    __device__ indexed<T, Index>& of_block() { return of_warp(most_warps); }

private:
    static constexpr int most_warps = 32;
    // Bytes, because a __shared__ variable may not have a constructor.
    alignas(indexed<T, Index>) alignas(8) unsigned char slots_[(most_warps + 1) * sizeof(indexed<T, Index>)];
};

namespace detail {

__device__ inline int block_rank() {
    return static_cast<int>((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
}
__device__ inline int block_size() { return static_cast<int>(blockDim.x * blockDim.y * blockDim.z); }

}  // namespace detail

/// The smallest item of the block's first `threads` threads (at least one). All threads must call, and all get it.
template <class T, class Index, ordering_of<T> Compare = less>
__device__ indexed<T, Index> block_argmin(argmin_storage<T, Index>& storage, const indexed<T, Index>& item,
                                          int threads = detail::block_size(), Compare compare = {}) {
    const int rank = detail::block_rank();
    const int warp = rank / warp_size;
    const int lanes = threads - warp * warp_size;
    if (lanes > 0) {
        // A full warp has a branch of its own, because a constant mask spares each instruction a convergence check.
        const auto best =
            lanes >= warp_size ? warp_argmin(item, warp_size, compare) : warp_argmin(item, lanes, compare);
        if (detail::lane_id() == 0) storage.of_warp(warp) = best;
    }
    __syncthreads();
    if (threads <= warp_size) {
        if (rank == 0) storage.of_block() = storage.of_warp(0);
    } else if (warp == 0) {
        // Spare lanes repeat the last warp's item, which cannot change the result.
        const auto best = warp_argmin(storage.of_warp(min(rank, (threads - 1) / warp_size)), warp_size, compare);
        if (rank == 0) storage.of_block() = best;
    }
    __syncthreads();
    return storage.of_block();
}

namespace detail {

/// The best of a thread's consecutive items, of which the first `count` are real.
template <class T, class Index, cuda::std::size_t Items, class Compare>
__device__ indexed<T, Index> thread_argmin(const cuda::std::array<indexed<T, Index>, Items>& items, int count,
                                           const Compare& compare) {
    indexed<T, Index> best = items[0];
#pragma unroll
    for (int item = 1; item < static_cast<int>(Items); ++item) {
        if (item < count) best = argmin_of(best, items[item], compare);
    }
    return best;
}

}  // namespace detail

/// The same for `Items` consecutive items a thread, of which the warp's or block's first `count` are real.
template <class T, class Index, cuda::std::size_t Items, ordering_of<T> Compare = less>
__device__ indexed<T, Index> warp_argmin(const cuda::std::array<indexed<T, Index>, Items>& items,
                                         int count = warp_size * Items, Compare compare = {}) {
    const auto best = detail::thread_argmin(items, count - detail::lane_id() * static_cast<int>(Items), compare);
    return warp_argmin(best, detail::threads_holding(count, Items), compare);
}

template <class T, class Index, cuda::std::size_t Items, ordering_of<T> Compare = less>
__device__ indexed<T, Index> block_argmin(argmin_storage<T, Index>& storage,
                                          const cuda::std::array<indexed<T, Index>, Items>& items,
                                          int count = detail::block_size() * Items, Compare compare = {}) {
    const auto best = detail::thread_argmin(items, count - detail::block_rank() * static_cast<int>(Items), compare);
    return block_argmin(storage, best, detail::threads_holding(count, Items), compare);
}

}  // namespace cuseek
