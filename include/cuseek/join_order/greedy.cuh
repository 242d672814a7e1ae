// Greedy plans, which bound the exact search and stand in for it past its budget.
#pragma once

#include <cuseek/detail/hash.cuh>
#include <cuseek/detail/team_jobs.cuh>
#include <cuseek/join_order/planner.cuh>

namespace cuseek::detail::joins {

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
    for (const int place : indices(0, planner.graph.size, own))
        trees[place] = planner.lone(only((place + rule.root(planner.graph.size)) % planner.graph.size));
    team.sync();
    double cost = 0;
    for (unsigned count = size; count > 1 && cost != infinite<double>; --count) {
        const unsigned firsts = rule.grows_one_tree() || planner.is_left_deep ? 1 : count;
        // A pair is its two places side by side.
        const int bits = cuda::std::bit_width(count - 1);
        const auto second_of = [&](unsigned pair) { return pair & ((1U << bits) - 1); };
        indexed own_best{infinite<double>, ~0U};
        partial_plan made{};
        relation_set left = 0;
        for_each_passing(
            static_cast<unsigned>(own.first), firsts << bits, static_cast<unsigned>(own.stride),
            [&](unsigned pair) {
                return pair >> bits < second_of(pair) && second_of(pair) < count &&
                       trees[pair >> bits].may_meet(trees[second_of(pair)].set);
            },
            [&](unsigned pair) {
                const partial_plan a = trees[pair >> bits];
                const partial_plan b = trees[second_of(pair)];
                if (!planner.may_join(a.set, b.set)) return;
                const double rows = planner.rows_of(a, b);
                const split joined = planner.join(a, b, rows);
                if (joined.value == infinite<double>) return;
                if (const double score = rule.score(a, b, rows, joined.value); score < own_best.value) {
                    own_best = {score, pair};
                    made = {{a.set | b.set, rows, joined.value}, a.reach | b.reach};
                    left = joined.index;
                }
            });
        team.sync();
        const auto best = team.argmin(own_best);
        if (best.value != infinite<double> && best.index == own_best.index) {
            plan.lefts[count - 2] = left;
            plan.rights[count - 2] = made.set ^ left;
            trees[best.index >> bits] = made;
            trees[second_of(best.index)] = trees[count - 1];
        }
        team.sync();
        cost = best.value == infinite<double> ? best.value : trees[0].cost;
    }
    if (leads(team)) plan.cost = cost;
    team.sync();
    return cost;
}

/// Makes the cheapest of some plans the reported one, and returns its cost. Each block finds it for itself.
template <class Planner>
__host__ __device__ double adopt_cheapest(const Planner& planner, team auto& team, span<const plan_record> plans) {
    const auto block = block_of(team);
    split best = no_split();
    for (const std::size_t number : indices(0, plans.size(), block.share()))
        best = argmin_of(best, {plans[number].cost, number});
    best = block.argmin(best);

    plan_record& reported = planner.report->plan;
    for (const int at : indices(0, best.value == infinite<double> ? 0 : planner.graph.size - 1, team.share())) {
        reported.lefts[at] = plans[best.index].lefts[at];
        reported.rights[at] = plans[best.index].rights[at];
    }
    if (leads(team)) reported.cost = best.value;
    return best.value;
}

}  // namespace cuseek::detail::joins
