// Drives a dynamic programme over subsets, one size at a time. See docs/subsets.md.
#pragma once

#include <cuseek/components/subsets.cuh>
#include <cuseek/components/teams.cuh>
#include <cuseek/core/launch.cuh>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace cuseek {

namespace detail {

inline constexpr int most_team_threads = 256;

template <class Recurrence>
static __global__ void level_kernel(int n, int size, Recurrence recurrence) {
    for (const std::uint64_t set : k_subsets<std::uint64_t>(n, size, grid_share())) recurrence(set);
}

template <class Recurrence>
static __global__ void __launch_bounds__(most_team_threads) team_level_kernel(int n, int size, Recurrence recurrence) {
    // Each block takes a run of sets, since stepping to the next is cheaper than finding one by rank.
    const std::uint64_t count = cuda::ceil_div(binomial(n, size), std::uint64_t{gridDim.x});
    std::uint64_t done = 0;
    for (const std::uint64_t set : k_subsets<std::uint64_t>(n, size, {blockIdx.x * count})) {
        if (done++ == count) return;
        recurrence(set, block_team{});
    }
}

inline void check_member_count(int n) {
    // Each set of 48 members would take days.
    require(n >= 0 && n <= 48, "a programme over subsets takes 0 to 48 members, not ", n);
}

}  // namespace detail

/// Calls `recurrence(set)` for each subset of n members, after all smaller ones have finished. Does not block, and can
/// be captured in a CUDA graph.
template <executor Executor, std::copy_constructible Recurrence>
void solve_subsets(const Executor& on, int n, const Recurrence& recurrence) {
    const detail::trace range("cuseek::solve_subsets");
    detail::check_member_count(n);
    for (int size = 0; size <= n; ++size) {
        if constexpr (std::same_as<Executor, host>) {
            for (const std::uint64_t set : k_subsets<std::uint64_t>(n, size)) recurrence(set);
        } else {
            detail::launch(on, detail::level_kernel<Recurrence>, {detail::plain_block_threads, binomial(n, size)}, n,
                           size, recurrence);
        }
    }
}

/// The same for a recurrence that looks at all subsets of its set: a whole team calls `recurrence(set, team)`.
template <executor Executor, std::copy_constructible Recurrence>
void solve_subsets_in_teams(const Executor& on, int n, const Recurrence& recurrence) {
    const detail::trace range("cuseek::solve_subsets_in_teams");
    if constexpr (std::same_as<Executor, host>) {
        solve_subsets(on, n, [&](std::uint64_t set) { recurrence(set, solo_team{}); });
    } else {
        detail::check_member_count(n);
        for (int size = 0; size <= n; ++size) {
            // Each thread should have some dozens of subsets, to pay for the team's reduction.
            const int threads = std::clamp(1 << std::min(size, 20) >> 6, warp_size, detail::most_team_threads);
            detail::launch(on, detail::team_level_kernel<Recurrence>, {threads, binomial(n, size) * threads}, n, size,
                           recurrence);
        }
    }
}

}  // namespace cuseek
