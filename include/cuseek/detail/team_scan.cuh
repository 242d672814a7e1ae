// Prefix sums across a team, for ranges of which each member holds one run.
#pragma once

#include <cuseek/detail/team_jobs.cuh>

#include <cub/warp/warp_scan.cuh>
#include <cuda/cmath>
#include <cuda/std/functional>

namespace cuseek::detail {

/// `T{}` is zero.
template <class T>
concept summable = trivially_copyable<T> && requires(const T& value) {
    { value + value } -> cuda::std::same_as<T>;
};

template <summable T>
struct scanned {
    /// The sum over the members that come before the caller.
    T before;
    T total;
};

/// A member's place in the order of a scan.
__host__ __device__ share scan_share(const team auto& team) { return team.share(); }
__device__ inline share scan_share(const whole_grid& /*team*/) { return {grid_rank(), grid_size()}; }

struct index_run {
    int first;
    int end;
};

/// The caller's run of the indices from `first` up to `end`. Its length is odd, which avoids bank conflicts.
__host__ __device__ index_run own_run(const team auto& team, int first, int end) {
    const share own = scan_share(team);
    const auto length =
        static_cast<int>(cuda::ceil_div(static_cast<unsigned>(end - first), static_cast<unsigned>(own.stride))) | 1;
    const int own_first = smaller(first + static_cast<int>(own.first) * length, end);
    return {own_first, smaller(own_first + length, end)};
}

template <summable T>
__host__ __device__ scanned<T> scan(const solo_team& /*team*/, const T& value) {
    return {T{}, value};
}

template <summable T>
__device__ scanned<T> scan(const warp_team& /*team*/, const T& value) {
    // A full warp scans by shuffles, and leaves this empty.
    __shared__ typename cub::WarpScan<T>::TempStorage storage;
    scanned<T> sums;
    cub::WarpScan<T>(storage).ExclusiveScan(value, sums.before, T{}, cuda::std::plus<>{}, sums.total);
    return sums;
}

/// For blocks of whole warps. The team must sync before it calls again.
template <summable T>
__device__ scanned<T> scan(const block_team& /*team*/, const T& value) {
    constexpr int most_warps = job_threads / warp_size;
    __shared__ typename cub::WarpScan<T>::TempStorage storage[most_warps];
    __shared__ cub::Uninitialized<T> of_warp[most_warps];
    const unsigned own_warp = threadIdx.x / warp_size;
    T through;
    T in_warp;
    cub::WarpScan<T>(storage[own_warp]).Scan(value, through, in_warp, T{}, cuda::std::plus<>{});
    if (lane_id() == warp_size - 1) of_warp[own_warp].Alias() = through;
    __syncthreads();
    scanned<T> sums{};
#pragma unroll 1
    for (unsigned warp = 0; warp < blockDim.x / warp_size; ++warp) {
        if (warp == own_warp) sums.before = sums.total + in_warp;
        sums.total = sums.total + of_warp[warp].Alias();
    }
    return sums;
}

template <summable T>
__device__ scanned<T> scan(whole_grid& team, const T& value) {
    const scanned<T> in_block = scan(block_team{}, value);
    const T* const of_block = team.blocks().exchange(in_block.total);
    struct pair : scanned<T> {
        __device__ pair operator+(const pair& other) const {
            return {{this->before + other.before, this->total + other.total}};
        }
    };
    pair own{};
    for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x) {
        own = own + pair{{block < blockIdx.x ? of_block[block] : T{}, of_block[block]}};
    }
    const pair blocks = scan(block_team{}, own).total;
    return {blocks.before + in_block.before, blocks.total};
}

}  // namespace cuseek::detail
