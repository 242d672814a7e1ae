// Barriers and reductions across the blocks of a cooperative launch.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/core/warp.cuh>

#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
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

    /// A barrier that also gives every thread the combination of all the values.
    template <trivially_copyable T, cuda::std::invocable<T, T> Combine>
        requires(sizeof(T) <= sizeof(grid_slot))
    __device__ T reduce(T value, Combine combine) {
        using block_reduce = cub::BlockReduce<T, BlockThreads>;
        __shared__ typename block_reduce::TempStorage storage;
        __shared__ cub::Uninitialized<T> total;

        // Two sets of slots take turns, because a fast block may be a call ahead of one that still reads.
        second_set_ = !second_set_;
        T* const of_block = reinterpret_cast<T*>(slots_ + (second_set_ ? gridDim.x : 0));
        value = block_reduce(storage).Reduce(value, combine);
        if (threadIdx.x == 0) of_block[blockIdx.x] = value;
        sync();
        if (threadIdx.x < gridDim.x) value = of_block[threadIdx.x];
        for (unsigned block = threadIdx.x + BlockThreads; block < gridDim.x; block += BlockThreads) {
            value = combine(value, of_block[block]);
        }
        value = block_reduce(storage).Reduce(value, combine, min(static_cast<int>(gridDim.x), BlockThreads));
        if (threadIdx.x == 0) total.Alias() = value;
        __syncthreads();
        return total.Alias();
    }

    __device__ bool any(bool holds) { return min_of_all(holds ? 0U : 1U) == 0; }
    __device__ unsigned min_of_all(unsigned value) { return reduce(value, cuda::minimum<>{}); }
    __device__ std::size_t sum(std::size_t value) { return reduce(value, cuda::std::plus<>{}); }

private:
    grid_slot* slots_;
    bool second_set_ = false;
};

}  // namespace cuseek::detail
