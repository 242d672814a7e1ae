// Plain solvers and a check of plans, which share no code with the library's searches.
#pragma once

#include <cuseek/join_order.cuh>

#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <functional>
#include <vector>

namespace test {

using cuseek::infinite;
using cuseek::relation_set;

inline bool nearly_equal(double a, double b) { return a == b || std::abs(a - b) <= 1e-9 * std::min(a, b); }

inline double independent_rows(const cuseek::join_query& query, relation_set set) {
    long double rows = 1;
    for (std::size_t relation = 0; relation < query.rows.size(); ++relation) {
        if ((set >> relation & 1) != 0) rows *= query.rows[relation];
    }
    for (const auto [relations, selectivity] : query.predicates) {
        if ((relations & ~set) == 0) rows *= selectivity;
    }
    return static_cast<double>(rows);
}

/// The best plan of every set.
using plan_table = std::vector<cuseek::subset_plan>;

template <cuseek::cost_model Model>
struct reference {
    cuseek::join_query query;
    cuseek::join_options options;
    Model model;
    std::function<double(relation_set)> rows_of;

    [[nodiscard]] bool may_join(relation_set left, relation_set right) const {
        if (options.shape == cuseek::plan_shape::left_deep && !std::has_single_bit(right)) return false;
        return options.cross_products || std::ranges::any_of(query.predicates, [&](const auto& predicate) {
                   const relation_set needed = predicate.relations;
                   return (needed & ~(left | right)) == 0 && (needed & left) != 0 && (needed & right) != 0;
               });
    }

    /// Prices every ordered tree, so it does not assume that a best plan is made of best plans. Gives costs only.
    [[nodiscard]] std::vector<double> least_of_all_trees() const {
        const std::vector<double> rows = rows_by_set();
        std::vector<std::vector<double>> trees(rows.size());
        std::vector<double> least(rows.size(), infinite<double>);
        for (relation_set set = 1; set < rows.size(); ++set) {
            if (std::has_single_bit(set)) trees[set] = {0};
            for_each_split(set, [&](relation_set left, relation_set right) {
                if (!may_join(left, right)) return;
                for (const double left_cost : trees[left]) {
                    for (const double right_cost : trees[right]) {
                        trees[set].push_back(
                            model({left, rows[left], left_cost}, {right, rows[right], right_cost}, rows[set]));
                    }
                }
            });
            std::erase(trees[set], infinite<double>);
            if (!trees[set].empty()) least[set] = std::ranges::min(trees[set]);
        }
        return least;
    }

    [[nodiscard]] plan_table subset_dp() const {
        const std::vector<double> rows = rows_by_set();
        plan_table best(rows.size(), {infinite<double>, 0, 0});
        for (relation_set set = 1; set < rows.size(); ++set) {
            if (std::has_single_bit(set)) best[set].cost = 0;
            for_each_split(set, [&](relation_set left, relation_set right) {
                if (best[left].cost == infinite<double> || best[right].cost == infinite<double>) return;
                const double cost =
                    model({left, rows[left], best[left].cost}, {right, rows[right], best[right].cost}, rows[set]);
                if (cost < best[set].cost && may_join(left, right)) best[set] = {cost, left, right};
            });
        }
        return best;
    }

    /// A tree over all relations, of legal joins, whose every node has the rows and the cost that it claims.
    void check_legal(const cuseek::join_plan& plan) const {
        const std::size_t size = query.rows.size();
        REQUIRE(plan.status == cuseek::status::ok);
        REQUIRE(plan.nodes.size() == 2 * size - 1);
        for (std::size_t at = 0; at < plan.nodes.size(); ++at) {
            CAPTURE(at);
            const cuseek::plan_node& node = plan.nodes[at];
            REQUIRE(nearly_equal(node.rows, rows_of(node.set)));
            if (at < size) {
                REQUIRE((node.set == relation_set{1} << at && node.cost == 0 && node.left == -1 && node.right == -1));
                continue;
            }
            REQUIRE((std::min(node.left, node.right) >= 0 && std::max(node.left, node.right) < static_cast<int>(at)));
            const cuseek::plan_node& left = plan.nodes[node.left];
            const cuseek::plan_node& right = plan.nodes[node.right];
            check_join({left.set, left.rows, left.cost}, {right.set, right.rows, right.cost}, node.set, node.cost);
        }
        REQUIRE(static_cast<std::size_t>(std::popcount(plan.nodes.back().set)) == size);
    }

    void check_table(const plan_table& got, const plan_table& best) const {
        const auto input = [&](relation_set set) { return cuseek::join_input{set, rows_of(set), got.at(set).cost}; };
        for (relation_set set = 1; set < best.size(); ++set) {
            CAPTURE(set);
            const auto [cost, left, right] = got[set];
            REQUIRE(nearly_equal(cost, best[set].cost));
            if (std::has_single_bit(set)) {
                REQUIRE((left | right) == 0);
            } else if (cost != infinite<double>) {
                check_join(input(left), input(right), set, cost);
            }
        }
    }

private:
    void check_join(const cuseek::join_input& left, const cuseek::join_input& right, relation_set set,
                    double cost) const {
        REQUIRE(((left.set & right.set) == 0 && (left.set | right.set) == set));
        REQUIRE(may_join(left.set, right.set));
        REQUIRE(cost < infinite<double>);
        REQUIRE(nearly_equal(cost, model(left, right, rows_of(set))));
    }

    [[nodiscard]] std::vector<double> rows_by_set() const {
        std::vector<double> rows(std::size_t{1} << query.rows.size());
        for (relation_set set = 1; set < rows.size(); ++set) rows[set] = rows_of(set);
        return rows;
    }

    /// By rising left input, which is the rule for ties.
    static void for_each_split(relation_set set, std::invocable<relation_set, relation_set> auto visit) {
        for (relation_set left = set & (0 - set); left != set; left = (left - set) & set) visit(left, set ^ left);
    }
};

}  // namespace test
