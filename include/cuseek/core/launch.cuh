#pragma once

#include <cuseek/core/executors.cuh>
#include <cuseek/core/warp.cuh>

#include <cuda/cmath>
#include <cuda/std/concepts>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <type_traits>

namespace cuseek::detail {

/// A grid for a kernel that strides over its work: no more blocks than the work needs or the GPU holds at once.
struct grid_shape {
    int block_threads;
    std::size_t useful_threads;
    bool cooperative = false;
    int most_per_multiprocessor = std::numeric_limits<int>::max();
    /// Dynamic shared memory for each block.
    std::size_t shared_bytes = 0;
    /// The grid has this many rows of such blocks, which share what the GPU holds.
    std::size_t rows = 1;
};

template <class... Parameters>
unsigned block_count(const device& gpu, void (*kernel)(Parameters...), grid_shape shape) {
    int per_multiprocessor = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_multiprocessor, kernel, shape.block_threads,
                                                        shape.shared_bytes),
          "load a kernel");
    per_multiprocessor = std::min(per_multiprocessor, shape.most_per_multiprocessor);
    const std::size_t resident = per_multiprocessor * gpu.attribute(cudaDevAttrMultiProcessorCount);
    const std::size_t useful = cuda::ceil_div(shape.useful_threads, static_cast<std::size_t>(shape.block_threads));
    return static_cast<unsigned>(std::max<std::size_t>(1, std::min(useful, resident / shape.rows)));
}

template <class... Parameters>
void launch(const device& gpu, void (*kernel)(Parameters...), grid_shape shape,
            const std::type_identity_t<Parameters>&... arguments) {
    require(current_device() == gpu.ordinal(), "the executor belongs to GPU ", gpu.ordinal(), ", which is not current");
    cudaLaunchAttribute cooperative{};
    cooperative.id = cudaLaunchAttributeCooperative;
    cooperative.val.cooperative = shape.cooperative ? 1 : 0;
    cudaLaunchConfig_t config{};
    config.gridDim = {block_count(gpu, kernel, shape), static_cast<unsigned>(shape.rows)};
    config.blockDim = shape.block_threads;
    config.dynamicSmemBytes = shape.shared_bytes;
    config.stream = gpu.stream();
    config.attrs = &cooperative;
    config.numAttrs = 1;
    check(cudaLaunchKernelEx(&config, kernel, arguments...), "launch a kernel");
}

__device__ inline std::size_t grid_rank() { return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline std::size_t grid_size() { return std::size_t{gridDim.x} * blockDim.x; }

/// A rank in which consecutive warps are in different blocks, so that a little work still has many multiprocessors.
__device__ inline unsigned spread_rank() {
    return (threadIdx.x / warp_size * gridDim.x + blockIdx.x) * warp_size + lane_id();
}

/// Shares the indices below `count` among the threads of a grid.
template <cuda::std::invocable<std::size_t> Action>
__device__ void grid_for_each(std::size_t count, Action&& action) {
    for (std::size_t index = grid_rank(); index < count; index += grid_size()) action(index);
}

// Kernels are static, as nvcc 13 makes them anyway: other compilers let shared objects swap their host stubs.
template <class Action>
static __global__ void for_each_kernel(std::size_t count, Action action) {
    grid_for_each(count, action);
}

inline constexpr int plain_block_threads = 256;

/// Calls `action(index)` for each index below `count`, in any order. Actions are structs, not lambdas, so that
/// users need no `--extended-lambda`.
template <trivially_copyable Action>
void for_each(const device& gpu, std::size_t count, const Action& action) {
    if (count != 0) launch(gpu, for_each_kernel<Action>, {plain_block_threads, count}, count, action);
}

template <cuda::std::invocable<std::size_t> Action>
void for_each(const host& /*cpu*/, std::size_t count, const Action& action) {
    for (std::size_t index = 0; index < count; ++index) action(index);
}

}  // namespace cuseek::detail
