// Groups of threads with one interface, so that cooperative code is written once for the host and for a block.
#pragma once

#include <cuseek/components/argmin.cuh>
#include <cuseek/components/subsets.cuh>

namespace cuseek {

struct solo_team {
    __host__ __device__ static cuseek::share share() { return {}; }
    __host__ __device__ static void sync() {}
    template <class T, class Index>
    __host__ __device__ static indexed<T, Index> argmin(const indexed<T, Index>& item) {
        return item;
    }
    __host__ __device__ static solo_team part() { return {}; }
    __host__ __device__ static cuseek::share share_of_part() { return {}; }
};

/// A full warp of a one-dimensional block.
struct warp_team {
    __device__ static cuseek::share share() { return {static_cast<unsigned>(detail::lane_id()), warp_size}; }
    __device__ static void sync() { __syncwarp(); }
    template <class T, class Index>
    __device__ static indexed<T, Index> argmin(const indexed<T, Index>& item) {
        return warp_argmin(item);
    }
};

/// A one-dimensional block of whole warps.
struct block_team {
    __device__ static cuseek::share share() { return {threadIdx.x, blockDim.x}; }
    __device__ static void sync() { __syncthreads(); }
    /// Also a barrier.
    template <class T, class Index>
    __device__ static indexed<T, Index> argmin(const indexed<T, Index>& item) {
        __shared__ argmin_storage<T, Index> storage;
        return block_argmin(storage, item, static_cast<int>(blockDim.x));
    }
    /// The smaller team that the caller is in, and that team's share of an enumeration.
    __device__ static warp_team part() { return {}; }
    __device__ static cuseek::share share_of_part() { return {threadIdx.x / warp_size, blockDim.x / warp_size}; }
};

template <class Team>
concept team = requires(Team& members) {
    { members.share() } -> cuda::std::same_as<share>;
    members.sync();
};

/// True for one member.
__host__ __device__ bool leads(const team auto& members) { return members.share().first == 0; }

}  // namespace cuseek
