// The dense table of a separable model, in tiles: 16 sets that differ only in four bits. Two tiles, which are 32 loads,
// give 81 splits. Eight tiles that differ in the three bits below those form a group. Neighbouring threads take the
// pairs of tiles of the same two groups, so each load of a warp stays within a cache line.
#pragma once

#include <cuseek/components/subsets.cuh>
#include <cuseek/detail/team_jobs.cuh>
#include <cuseek/join_order/planner.cuh>
#include <cuseek/join_order/tuning.cuh>

#include <cuda/std/array>

#include <algorithm>
#include <cstddef>

namespace cuseek::detail::joins {

inline constexpr int tile_bits = 4;
inline constexpr int group_bits = 3;
inline constexpr unsigned tile_size = 1U << tile_bits;
/// The ways to deal each bit of a group to one side, the other or neither.
inline constexpr unsigned tile_pairs = 27;

/// Two tiles, by their places in their groups.
struct tile_pair {
    unsigned first = 0;
    unsigned second = 0;

    __host__ __device__ explicit tile_pair(unsigned number) {
        for (int bit = 0; bit < group_bits; ++bit, number /= 3) {
            first |= (number % 3 == 1 ? 1U : 0U) << bit;
            second |= (number % 3 == 2 ? 1U : 0U) << bit;
        }
    }

    [[nodiscard]] __host__ __device__ unsigned both() const { return first | second; }
};

using tile = cuda::std::array<double, tile_size>;

/// A tile is named by its lowest set.
__host__ __device__ inline relation_set tile_at(relation_set group, unsigned place) {
    return group << (tile_bits + group_bits) | place;
}

/// Constant indices keep the tiles in registers.
template <class Action>
__host__ __device__ void for_each_low(Action action) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (unsigned low = 0; low < tile_size; ++low) action(low);
}

/// Calls `action` with each subset of `low`.
template <class Action>
__host__ __device__ void for_each_part(unsigned low, Action action) {
#ifdef __CUDA_ARCH__
    for_each_low([&](unsigned part) {
        if ((part & ~low) == 0) action(part);
    });
#else
    for (const unsigned part : subsets(low)) action(part);
#endif
}

__host__ __device__ inline tile unreached_tile() {
    tile made;
    for_each_low([&](unsigned low) { made[low] = infinite<double>; });
    return made;
}

__host__ __device__ inline tile load_tile(const double* table, relation_set first) {
    tile loaded;
    for_each_low([&](unsigned low) { loaded[low] = table[first + (low << group_bits)]; });
    return loaded;
}

/// The groups whose number has `size` bits set. Until it is finished, a tile holds the least cost of its sets' inputs.
template <class Planner>
struct tile_level {
    Planner planner;
    double* costs;
    const double* rows;
    int size = 0;

    [[nodiscard]] __host__ __device__ int high_bits() const { return planner.graph.size - tile_bits - group_bits; }
    [[nodiscard]] __host__ __device__ relation_set group_at(std::size_t rank) const {
        return k_subset_at<relation_set>(high_bits(), size, rank);
    }

    __host__ __device__ void keep_better(double& best, double a, double b) const {
        const double inputs = planner.model.combine(a, b);
        best = inputs < best ? inputs : best;
    }

    __host__ __device__ void meet(relation_set first, relation_set second, tile& best) const {
        const tile a = load_tile(costs, first);
        const tile b = load_tile(costs, second);
        for_each_low([&](unsigned low) {
            for_each_part(low, [&](unsigned part) { keep_better(best[low], a[part], b[low ^ part]); });
        });
    }

    __host__ __device__ void lower(relation_set first, const tile& best) const {
        // Adding zero turns -0 into +0, which the atomics need.
        for_each_low([&](unsigned low) { fetch_min(&costs[first + (low << group_bits)], best[low] + 0.0); });
    }
};

/// The splits with both halves in earlier groups. A call takes one pair of tiles in a share of the pairs of groups.
template <class Planner>
struct meet_groups : tile_level<Planner> {
    std::size_t shares;

    __host__ __device__ void operator()(std::size_t call) const {
        const tile_pair pair(call % tile_pairs);
        const relation_set group = this->group_at(call / tile_pairs / shares);
        tile best = unreached_tile();
        // Without the highest relation, so that each pair of halves comes once.
        for (const relation_set part :
             subsets(group ^ cuda::std::bit_floor(group), {call / tile_pairs % shares, shares})) {
            if (part != 0) this->meet(tile_at(part, pair.first), tile_at(group ^ part, pair.second), best);
        }
        this->lower(tile_at(group, pair.both()), best);
    }
};

/// Adds the splits with one half in the first group, whose other half is earlier in this one, and then the rows.
template <class Planner>
struct finish_group : tile_level<Planner> {
    static constexpr int threads = warp_size;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const relation_set group = this->group_at(place.number);
        for (int bits = 0; bits <= group_bits; ++bits) {
            for (const unsigned number : indices(0, tile_pairs, team.share())) {
                const tile_pair pair(number);
                if (pair.first == 0 || (group | pair.second) == 0 || cuda::std::popcount(pair.both()) != bits) continue;
                tile best = unreached_tile();
                this->meet(pair.first, tile_at(group, pair.second), best);
                this->lower(tile_at(group, pair.both()), best);
            }
            team.sync();
            for (const unsigned middle : indices(0, 1U << group_bits, team.share())) {
                if (cuda::std::popcount(middle) == bits) finish(tile_at(group, middle));
            }
            team.sync();
        }
    }

private:
    __host__ __device__ void finish(relation_set first) const {
        const tile lowest = load_tile(this->costs, 0);
        const tile own_rows = load_tile(this->rows, first);
        tile best = load_tile(this->costs, first);
        for_each_low([&](unsigned low) {
            for_each_part(low, [&](unsigned part) {
                if (part != 0) this->keep_better(best[low], first == 0 ? best[part] : lowest[part], best[low ^ part]);
            });
            const bool has_inputs = best[low] != infinite<double> && own_rows[low] != infinite<double>;
            best[low] = has_inputs
                            ? this->planner.noting_overflow(this->planner.model.combine(best[low], own_rows[low]))
                            : infinite<double>;
            if (is_single(first | low << group_bits) && own_rows[low] != infinite<double>) best[low] = 0;
            this->costs[first + (low << group_bits)] = best[low];
        });
    }
};

template <class Planner>
bool uses_tiles(const Planner& planner, bool wants_table) {
    return Planner::is_separable && !planner.is_left_deep && !wants_table &&
           planner.graph.size >= tile_bits + group_bits;
}

/// The costs start as `infinite`, but for single relations.
template <executor Executor, class Planner>
void fill_tiles(const Executor& on, tile_level<Planner> level) {
    for (; level.size <= level.high_bits(); ++level.size) {
        const std::size_t groups = binomial(level.high_bits(), level.size);
        // The top levels have few groups, with many splits each.
        const std::size_t wanted = std::same_as<Executor, host> ? 1 : join_tuning::tile_tasks / tile_pairs / groups;
        const std::size_t shares = std::max<std::size_t>(
            std::bit_floor(std::min(wanted, (std::size_t{1} << level.size) / 2 / join_tuning::least_tile_run)), 1);
        if (level.size >= 2) for_each(on, groups * shares * tile_pairs, meet_groups<Planner>{level, shares});
        run_jobs(on, {groups}, finish_group<Planner>{level});
    }
}

}  // namespace cuseek::detail::joins
