// Barriers and reductions across the blocks of a cooperative launch.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/core/warp.cuh>

#include <cooperative_groups.h>
#include <cub/warp/warp_reduce.cuh>
#include <cuda/functional>
#include <cuda/std/concepts>
#include <cuda/std/functional>

#include <cstddef>

namespace cuseek::detail {

struct alignas(16) grid_slot {
    unsigned char bytes[64];
};

/// Room for `grid_team` in any launch with blocks of this size.
inline buffer<grid_slot> grid_slots(const device& gpu, int block_threads) {
    const std::size_t most_blocks = gpu.attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / block_threads *
                                    gpu.attribute(cudaDevAttrMultiProcessorCount);
    return {gpu, 2 * most_blocks};
}

/// Every thread of the grid holds one, and all make the same calls.
template <int BlockThreads>
class grid_team {
public:
    __device__ explicit grid_team(grid_slot* slots) : slots_(slots) {}

    __device__ static void sync() { cooperative_groups::this_grid().sync(); }

    /// A barrier, after which the result holds the value of each block's first thread, until the call after next.
    template <trivially_copyable T>
        requires(sizeof(T) <= sizeof(grid_slot))
    __device__ const T* exchange(const T& value) {
        // Two sets of slots take turns, because a fast block may be a call ahead of one that still reads.
        second_set_ = !second_set_;
        T* const of_block = reinterpret_cast<T*>(slots_ + (second_set_ ? gridDim.x : 0));
        if (threadIdx.x == 0) of_block[blockIdx.x] = value;
        sync();
        return of_block;
    }

    /// A barrier that also gives every thread the combination of all the values.
    template <trivially_copyable T, cuda::std::invocable<T, T> Combine>
    __device__ T reduce(T value, Combine combine) {
        __shared__ cub::Uninitialized<T> of_warp[warps];
        __shared__ cub::Uninitialized<T> total;
        const bool leads = threadIdx.x < warp_size;

        value = reduce_in_warp(value, combine, warp_size);
        if (lane_id() == 0) of_warp[threadIdx.x / warp_size].Alias() = value;
        __syncthreads();
        if (leads) value = reduce_in_warp(of_warp[threadIdx.x % warps].Alias(), combine, warps);
        if (gridDim.x > 1) {
            const T* const of_block = exchange(value);
            if (leads) {
                value = of_block[min(threadIdx.x, gridDim.x - 1)];
#pragma unroll 4
                for (unsigned block = threadIdx.x + warp_size; block < gridDim.x; block += warp_size) {
                    value = combine(value, of_block[block]);
                }
                value = reduce_in_warp(value, combine, min(static_cast<int>(gridDim.x), warp_size));
            }
        }
        if (threadIdx.x == 0) total.Alias() = value;
        __syncthreads();
        return total.Alias();
    }

    __device__ bool any(bool holds) { return min_of_all(holds ? 0U : 1U) == 0; }
    __device__ unsigned min_of_all(unsigned value) { return reduce(value, cuda::minimum<>{}); }
    __device__ std::size_t sum(std::size_t value) { return reduce(value, cuda::std::plus<>{}); }

private:
    static constexpr int warps = BlockThreads / warp_size;

    /// Lane 0 gets the result. CUB's block reduction would combine the warps one by one, which takes a microsecond.
    template <class T, class Combine>
    __device__ static T reduce_in_warp(T value, Combine combine, int lanes) {
        __shared__ typename cub::WarpReduce<T>::TempStorage storage[warps];
        return cub::WarpReduce<T>(storage[threadIdx.x / warp_size]).Reduce(value, combine, lanes);
    }

    grid_slot* slots_;
    bool second_set_ = false;
};

}  // namespace cuseek::detail
