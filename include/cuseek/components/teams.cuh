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
};

struct block_team {
    __device__ static cuseek::share share() { return block_share(); }
    __device__ static void sync() { __syncthreads(); }
    /// Also a barrier.
    template <class T, class Index>
    __device__ static indexed<T, Index> argmin(const indexed<T, Index>& item) {
        __shared__ argmin_storage<T, Index> storage;
        return block_argmin(storage, item);
    }
};

template <class Team>
concept team = requires(Team& members) {
    { members.share() } -> cuda::std::same_as<share>;
    members.sync();
};

}  // namespace cuseek
