#pragma once

#include <cuseek/core/buffer.cuh>

#include <cub/device/device_scan.cuh>

#include <concepts>
#include <numeric>

namespace cuseek::detail {

/// Turns counts into the sums of those before them, and returns the last sum, which leaves out the last count. Blocks.
template <executor Executor, std::unsigned_integral Count>
Count to_offsets(const Executor& on, buffer<Count>& counts) {
    if constexpr (std::same_as<Executor, host>) {
        std::exclusive_scan(counts.data(), counts.data() + counts.size(), counts.data(), Count{0});
    } else {
        with_cub_scratch(on, "add up counts", [&](void* scratch, std::size_t& bytes) {
            return cub::DeviceScan::ExclusiveSum(scratch, bytes, counts.data(), counts.size(), on.stream());
        });
    }
    return read(on, counts.data() + counts.size() - 1);
}

}  // namespace cuseek::detail
