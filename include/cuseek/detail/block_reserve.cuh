#pragma once

#include <cuseek/core/warp.cuh>

#include <cub/block/block_scan.cuh>
#include <cuda/std/concepts>

namespace cuseek::detail {

/// Gives each thread the first of `count` consecutive places in a list that the grid appends to, with one atomic a
/// block. The whole block calls it. A thread that asks for none gets a meaningless place.
template <int BlockThreads, cuda::std::unsigned_integral Cursor>
__device__ Cursor block_reserve(Cursor* cursor, unsigned count) {
    using block_scan = cub::BlockScan<Cursor, BlockThreads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ typename block_scan::TempStorage storage;
    Cursor place = 0;
    // This barrier also frees the storage of the call before.
    if (!__syncthreads_or(count != 0)) return place;
    auto reserve = [&](Cursor total) { return lane_id() == 0 ? atomicAdd(cursor, total) : Cursor{0}; };
    block_scan(storage).ExclusiveSum(Cursor{count}, place, reserve);
    return place;
}

}  // namespace cuseek::detail
