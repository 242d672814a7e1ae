// Greedy plans, which bound the exact search and stand in for it past its budget.
#pragma once

#include <cuseek/detail/hash.cuh>
#include <cuseek/join_order/planner.cuh>

namespace cuseek::detail::joins {

/// A plan for a set, with the relations that it might join.
struct alignas(16) partial_plan : join_input {
    relation_set reach;
};

/// No one rule suits every query, so each variant has its own: what to minimise, whether to grow one tree from a given
/// relation or to join any two, and how much noise to add.
struct greedy_rule {
    unsigned variant;

    [[nodiscard]] __host__ __device__ bool grows_one_tree() const { return variant / 3 % 2 != 0; }
    [[nodiscard]] __host__ __device__ int root(int size) const { return static_cast<int>(variant / 6 % size); }

    [[nodiscard]] __host__ __device__ double score(const join_input& a, const join_input& b, double rows,
                                                   double total) const {
        const double growth = rows == 0 ? 0 : rows / (a.rows > b.rows ? a.rows : b.rows);
        const double measures[] = {rows, growth, total};
        const bool is_noisy = variant >= 6 && !grows_one_tree();
        const double noise = is_noisy ? static_cast<double>(mix(mix(a.set | b.set) + variant) % 1024) / 512 : 0;
        return cuda::std::fmin(measures[variant % 3] * (1 + noise * noise), highest<double>);
    }
};

/// `trees` has room for each relation. Returns the cost, or `infinite` at a dead end.
template <class Planner, team Team>
__host__ __device__ double plan_greedily(const Planner& planner, Team& team, greedy_rule rule, partial_plan* trees,
                                         plan_record& plan) {
    const share own = team.share();
    const auto size = static_cast<unsigned>(planner.graph.size);
    // The root comes first, and a join takes the place of its earlier input, so the one tree stays in front.
    for (const auto place : indices<std::uint64_t>(0, size, own)) {
        const relation_set set = only(static_cast<int>((place + rule.root(planner.graph.size)) % size));
        trees[place] = {{set, planner.rows_of(set), 0}, planner.reach(set)};
    }
    team.sync();
    double cost = 0;
    for (unsigned count = size; count > 1 && cost != infinite<double>; --count) {
        const unsigned firsts = rule.grows_one_tree() || planner.is_left_deep ? 1 : count;
        indexed best{infinite<double>, 0U};
        for (auto pair = static_cast<unsigned>(own.first); pair < firsts * count;
             pair += static_cast<unsigned>(own.stride)) {
            const partial_plan& a = trees[pair / count];
            const partial_plan& b = trees[pair % count];
            if (&b <= &a || (a.reach & b.set) == 0 || !planner.may_join(a.set, b.set)) continue;
            const double rows = planner.rows_of(a, b);
            const double total = planner.join(a, b, rows).value;
            if (total != infinite<double>) best = argmin_of(best, {rule.score(a, b, rows, total), pair});
        }
        best = team.argmin(best);
        if (best.value != infinite<double> && own.first == 0) {
            const partial_plan a = trees[best.index / count];
            const partial_plan b = trees[best.index % count];
            const double rows = planner.rows_of(a, b);
            const split joined = planner.join(a, b, rows);
            plan.lefts[count - 2] = joined.index;
            plan.rights[count - 2] = (a.set | b.set) ^ joined.index;
            trees[best.index / count] = {{a.set | b.set, rows, joined.value}, a.reach | b.reach};
            trees[best.index % count] = trees[count - 1];
        }
        team.sync();
        cost = best.value == infinite<double> ? best.value : trees[0].cost;
    }
    if (own.first == 0) plan.cost = cost;
    team.sync();
    return cost;
}

/// Makes the cheapest of some plans the reported one, and returns its cost.
template <class Planner, team Team>
__host__ __device__ double adopt_cheapest(const Planner& planner, Team& team, span<const plan_record> plans) {
    const share own = team.share();
    split best = no_split();
    for (const auto number : indices<std::uint64_t>(0, plans.size(), own))
        best = argmin_of(best, {plans[number].cost, number});
    best = team.argmin(best);
    plan_record& reported = planner.report->plan;
    for (auto at = own.first; best.value != infinite<double> && at + 1 < static_cast<unsigned>(planner.graph.size);
         at += own.stride) {
        reported.lefts[at] = plans[best.index].lefts[at];
        reported.rights[at] = plans[best.index].rights[at];
    }
    if (own.first == 0) reported.cost = best.value;
    return best.value;
}

}  // namespace cuseek::detail::joins
