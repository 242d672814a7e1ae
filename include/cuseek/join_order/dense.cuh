// The dense strategy: the cost of every subset, in a table indexed by the set.
#pragma once

#include <cuseek/bulk/subset_dp.cuh>
#include <cuseek/join_order/planner.cuh>

#include <cuda/std/array>

#include <cstddef>

namespace cuseek::detail::joins {

template <class Planner>
struct dense_table {
    Planner planner;
    double* costs;
    /// `infinite` for a set that may not be planned.
    double* rows;
    /// Null unless the caller wants it.
    subset_plan* plans;

    [[nodiscard]] __host__ __device__ split best_split(relation_set set, share own) const {
        split best = no_split();
        const double joined_rows = rows[set];
        if (joined_rows == infinite<double>) return best;
        const auto consider = [&](relation_set part) {
            const relation_set rest = set ^ part;
            if (costs[part] == infinite<double> || costs[rest] == infinite<double>) return;
            best = argmin_of(
                best, planner.join({part, rows[part], costs[part]}, {rest, rows[rest], costs[rest]}, joined_rows));
        };
        if (planner.is_left_deep) {
            unsigned number = 0;
            for (const int relation : members(set)) {
                if (number++ % own.stride == own.first) consider(only(relation));
            }
        } else {
            // Without the highest relation, so that each pair of halves comes once.
            for (const relation_set part : subsets(set ^ cuda::std::bit_floor(set), own)) {
                if (part != 0) consider(part);
            }
        }
        return best;
    }

    __host__ __device__ void record(relation_set set, split best) const {
        costs[set] = best.value;
        if (plans != nullptr) plans[set] = {best.value, best.index, best.index == 0 ? 0 : set ^ best.index};
    }

    /// The recurrence for one thread, which suits the few splits of a left-deep plan.
    __host__ __device__ void operator()(relation_set set) const {
        if (!is_single(set)) record(set, best_split(set, {}));
    }

    template <team Team>
    __host__ __device__ void operator()(relation_set set, Team team) const {
        if (is_single(set) || rows[set] == infinite<double>) return;
        const split best = team.argmin(best_split(set, team.share()));
        if (leads(team)) record(set, best);
    }
};

template <class Planner>
struct start_dense_table : dense_table<Planner> {
    __host__ __device__ void operator()(std::size_t set) const {
        this->rows[set] = set != 0 && this->planner.may_plan(set) ? this->planner.rows_of(set) : infinite<double>;
        this->record(set, is_single(set) && this->rows[set] != infinite<double> ? split{0, 0} : no_split());
    }
};

inline constexpr int tile_bits = 4;

/// The recurrence for a separable model, over tiles: the 16 sets that differ only in their low bits. Two tiles, which
/// are 32 loads, give 81 splits.
template <class Planner>
struct tile_recurrence {
    static constexpr unsigned tile_size = 1U << tile_bits;
    struct alignas(16) tile : cuda::std::array<double, tile_size> {};

    dense_table<Planner> table;

    template <team Team>
    __host__ __device__ void operator()(relation_set high, Team team) const {
        tile* const tiles = reinterpret_cast<tile*>(table.costs);
        tile best;
        for_each_low([&](unsigned low) { best[low] = infinite<double>; });
        if (high != 0) {
            for (const relation_set part : subsets(high ^ cuda::std::bit_floor(high), team.share())) {
                if (part != 0) meet(tiles[part], tiles[high ^ part], best);
            }
        }
        if (!is_single(high)) {
            for_each_low([&](unsigned low) { best[low] = team.argmin(indexed{best[low], 0}).value; });
        }
        if (leads(team)) tiles[high] = finish(high, tiles[0], best);
    }

private:
    /// Constant indices keep the tiles in registers.
    template <class Action>
    __host__ __device__ static void for_each_low(Action action) {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
        for (unsigned low = 0; low < tile_size; ++low) action(low);
    }

    /// Calls `action` with each subset of `low`.
    template <class Action>
    __host__ __device__ static void for_each_part(unsigned low, Action action) {
#ifdef __CUDA_ARCH__
        for_each_low([&](unsigned part) {
            if ((part & ~low) == 0) action(part);
        });
#else
        for (const unsigned part : subsets(low)) action(part);
#endif
    }

    __host__ __device__ void keep_better(double& best, double a, double b) const {
        const double inputs = table.planner.model.combine(a, b);
        best = inputs < best ? inputs : best;
    }

    /// By value, so that each is loaded whole and then stays in registers.
    __host__ __device__ void meet(tile a, tile b, tile& best) const {
        for_each_low([&](unsigned low) {
            for_each_part(low, [&](unsigned part) { keep_better(best[low], a[part], b[low ^ part]); });
        });
    }

    /// Adds the splits with one half in the first tile, whose other half is earlier in this one.
    [[nodiscard]] __host__ __device__ tile finish(relation_set high, tile first, tile best) const {
        const tile rows = reinterpret_cast<const tile*>(table.rows)[high];
        for_each_low([&](unsigned low) {
            for_each_part(low, [&](unsigned part) {
                if (part != 0) {
                    keep_better(best[low], high == 0 ? best[part] : first[part], best[low ^ part]);
                }
            });
            const bool has_inputs = best[low] != infinite<double> && rows[low] != infinite<double>;
            best[low] = has_inputs ? table.planner.noting_overflow(table.planner.model.combine(best[low], rows[low]))
                                   : infinite<double>;
            if (is_single(high << tile_bits | low) && rows[low] != infinite<double>) best[low] = 0;
        });
        return best;
    }
};

template <class Planner>
bool uses_tiles(const Planner& planner, bool wants_table) {
    return Planner::is_separable && !planner.is_left_deep && !wants_table && planner.graph.size >= tile_bits;
}

template <class Planner>
void fill_dense_table(const executor auto& on, const dense_table<Planner>& table) {
    const int size = table.planner.graph.size;
    for_each(on, std::size_t{1} << size, start_dense_table<Planner>{table});
    if constexpr (Planner::is_separable) {
        if (uses_tiles(table.planner, table.plans != nullptr)) {
            return solve_subsets_in_teams(on, size - tile_bits, tile_recurrence<Planner>{table});
        }
    }
    if (table.planner.is_left_deep) return solve_subsets(on, size, table);
    solve_subsets_in_teams(on, size, table);
}

}  // namespace cuseek::detail::joins
