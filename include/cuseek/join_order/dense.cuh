// The dense strategy: the cost of every subset, in a table indexed by the set.
#pragma once

#include <cuseek/bulk/subset_dp.cuh>
#include <cuseek/join_order/planner.cuh>
#include <cuseek/join_order/tiles.cuh>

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

template <class Planner>
void fill_dense_table(const executor auto& on, const dense_table<Planner>& table) {
    const int size = table.planner.graph.size;
    for_each(on, std::size_t{1} << size, start_dense_table<Planner>{table});
    if constexpr (Planner::is_separable) {
        if (uses_tiles(table.planner, table.plans != nullptr))
            return fill_tiles(on, tile_level<Planner>{table.planner, table.costs, table.rows});
    }
    if (table.planner.is_left_deep) return solve_subsets(on, size, table);
    solve_subsets_in_teams(on, size, table);
}

}  // namespace cuseek::detail::joins
