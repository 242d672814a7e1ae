// The smallest value of an array, and its position. See docs/argmin.md.
#pragma once

#include <cuseek/components/argmin.cuh>
#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>

#include <cuda/std/array>

#include <cstddef>

namespace cuseek {

template <trivially_copyable T>
using positioned = indexed<T, std::size_t>;

namespace detail {

inline constexpr int argmin_block_threads = 512;
/// Independent loads a thread has in flight: enough to keep the memory busy.
inline constexpr int argmin_loads = 8;

/// The best of `first`, `first + stride`, ... The positions rise, so keeping the earlier item settles ties.
template <class T, class Compare>
__host__ __device__ positioned<T> strided_argmin(span<const T> values, std::size_t first, std::size_t stride,
                                                 const Compare& compare) {
    positioned<T> best{values[first], first};
    const auto consider = [&](std::size_t position) {
        const T value = values[position];
        if (compare(value, best.value)) best = {value, position};
    };
    std::size_t position = first + stride;
    for (; position + (argmin_loads - 1) * stride < values.size(); position += argmin_loads * stride) {
        for (int load = 0; load < argmin_loads; ++load) consider(position + load * stride);
    }
    for (; position < values.size(); position += stride) consider(position);
    return best;
}

template <class T, class Compare>
static __global__ void __launch_bounds__(argmin_block_threads)
    argmin_of_blocks(span<const T> values, positioned<T>* of_block, Compare compare) {
    __shared__ argmin_storage<T, std::size_t> storage;
    // Spare threads repeat the last value, which cannot change the result.
    const auto own = strided_argmin(values, min(grid_rank(), values.size() - 1), grid_size(), compare);
    const auto best = block_argmin(storage, own, argmin_block_threads, compare);
    if (threadIdx.x == 0) of_block[blockIdx.x] = best;
}

template <class T, class Compare>
static __global__ void __launch_bounds__(argmin_block_threads)
    argmin_of_winners(span<const positioned<T>> winners, positioned<T>* result, Compare compare) {
    __shared__ argmin_storage<T, std::size_t> storage;
    const auto own =
        strided_argmin(winners, min(grid_rank(), winners.size() - 1), argmin_block_threads, by_value<Compare>{compare});
    const auto best = block_argmin(storage, own.value, argmin_block_threads, compare);
    if (threadIdx.x == 0) *result = best;
}

template <contiguous Range>
span<const element_of<Range>> argmin_input(const executor auto& on, const Range& values) {
    require(values.size() != 0, "an empty range has no argmin");
    on.require_accessible(span_of(values).data(), "values");
    return span_of(values);
}

}  // namespace detail

/// Leaves the result in device memory, does not block, and can be captured in a CUDA graph.
template <contiguous Range, class T = element_of<Range>, ordering_of<T> Compare = less>
void argmin_async(const device& gpu, const Range& values, positioned<element_of<Range>>* result, Compare compare = {}) {
    const detail::trace range("cuseek::argmin_async");
    const span<const T> input = detail::argmin_input(gpu, values);
    detail::require(result != nullptr, "the argmin needs a place for its result");
    gpu.require_accessible(result, "result");
    const auto first_pass = detail::argmin_of_blocks<T, Compare>;
    const detail::grid_shape shape{detail::argmin_block_threads, input.size() / detail::argmin_loads};
    const unsigned blocks = detail::block_count(gpu, first_pass, shape);
    if (blocks == 1) return detail::launch(gpu, first_pass, shape, input, result, compare);
    buffer<positioned<T>> winners(gpu, blocks);
    detail::launch(gpu, first_pass, shape, input, winners.data(), compare);
    detail::launch(gpu, detail::argmin_of_winners<T, Compare>, {detail::argmin_block_threads, 1}, span_of(winners),
                   result, compare);
}

/// The first smallest of `values`, which are in the executor's memory. Blocks.
template <executor Executor, contiguous Range, class T = element_of<Range>, ordering_of<T> Compare = less>
[[nodiscard]] positioned<T> argmin(const Executor& on, const Range& values, Compare compare = {}) {
    if constexpr (std::same_as<Executor, host>) {
        return detail::strided_argmin(detail::argmin_input(on, values), 0, 1, compare);
    } else {
        buffer<positioned<T>> result(on, 1);
        argmin_async(on, values, result.data(), compare);
        return read(on, result.data());
    }
}

}  // namespace cuseek
