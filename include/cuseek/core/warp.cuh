#pragma once

#include <cuda/std/cstring>
#include <cuda/std/type_traits>

namespace cuseek {

inline constexpr int warp_size = 32;

template <class T>
concept trivially_copyable = cuda::std::is_trivially_copyable_v<T>;

namespace detail {

inline constexpr unsigned all_lanes = ~0U;

__device__ inline int lane_id() {
    int lane = 0;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    __builtin_assume(lane >= 0 && lane < warp_size);
    return lane;
}

/// The mask of lanes 0 to `count - 1`, for a count from 0 to 32.
__device__ inline unsigned first_lanes(int count) { return __funnelshift_lc(all_lanes, 0, count); }

/// How many threads hold some of the first `count` items.
__device__ inline int threads_holding(int count, int items_per_thread) {
    return (count + items_per_thread - 1) / items_per_thread;
}

template <trivially_copyable T, class Move>
__device__ T move_words(T value, Move move) {
    unsigned words[(sizeof(T) + sizeof(unsigned) - 1) / sizeof(unsigned)] = {};
    cuda::std::memcpy(words, &value, sizeof(T));
#pragma unroll
    for (unsigned& word : words) word = move(word);
    cuda::std::memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
}

/// Unlike libcu++'s shuffles, these take types without a default constructor, and a bound for each lane.
template <trivially_copyable T>
__device__ T shuffle(T value, int source_lane, unsigned members = all_lanes) {
    return move_words(value, [=](unsigned word) { return __shfl_sync(members, word, source_lane); });
}

/// The value `distance` lanes further on, or the lane's own where that is past `last_lane`.
template <trivially_copyable T>
__device__ T shuffle_down(T value, int distance, int last_lane, unsigned members = all_lanes) {
    return move_words(value, [=](unsigned word) {
        asm volatile("shfl.sync.down.b32 %0, %0, %1, %2, %3;"
                     : "+r"(word)
                     : "r"(distance), "r"(last_lane), "r"(members));
        return word;
    });
}

}  // namespace detail
}  // namespace cuseek
