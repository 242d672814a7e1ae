#pragma once

#include <cuseek/core/warp.cuh>

#include <cub/block/block_scan.cuh>
#include <cuda/std/concepts>

namespace cuseek::detail {

/// Appends to a list from a whole grid, in phases. The counter only rises, and every thread follows it in a register,
/// so that no barrier is spent on resetting it.
template <int BlockThreads, cuda::std::unsigned_integral Count>
struct list_cursor {
    /// Zero at first.
    Count* taken;
    Count taken_before = 0;

    /// The first of `count` consecutive places among those of this phase, with one atomic a block. The whole block
    /// calls it. A thread that asks for none gets a meaningless place.
    [[nodiscard]] __device__ Count reserve(unsigned count) const {
        using block_scan = cub::BlockScan<Count, BlockThreads, cub::BLOCK_SCAN_WARP_SCANS>;
        __shared__ typename block_scan::TempStorage storage;
        Count place = 0;
        // This barrier also frees the storage of the call before.
        if (!__syncthreads_or(count != 0)) return place;
        auto take = [&](Count total) { return lane_id() == 0 ? reserve_alone(total) : Count{0}; };
        block_scan(storage).ExclusiveSum(Count{count}, place, take);
        return place;
    }

    /// The same for one thread.
    [[nodiscard]] __device__ Count reserve_alone(Count count) const { return atomicAdd(taken, count) - taken_before; }

    /// For threads that already know how many were appended.
    __device__ void end_phase(Count appended) { taken_before += appended; }

    /// After a barrier. Returns how many were appended.
    __device__ Count end_phase() {
        const Count appended = *taken - taken_before;
        end_phase(appended);
        return appended;
    }
};

}  // namespace cuseek::detail
