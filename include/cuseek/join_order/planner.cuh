// One query with its cost model and options: what a join costs, and how a plan is read out of any table of costs.
#pragma once

#include <cuseek/components/teams.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/join_order/graph.cuh>
#include <cuseek/join_order/models.cuh>

#include <concepts>
#include <cstdint>

namespace cuseek::detail::joins {

/// A total cost, and the left input that gives it. The argmin's ties go to the lowest left input.
using split = indexed<double, relation_set>;
__host__ __device__ inline split no_split() { return {infinite<double>, 0}; }

/// All of a result's words start with every bit set.
inline constexpr std::uint64_t unset = ~std::uint64_t{0};

struct plan_record {
    /// The root's first, and each before those of its inputs. There is a plan if `cost` is finite.
    relation_set lefts[max_relations - 1];
    relation_set rights[max_relations - 1];
    double cost;
};

enum class search_end : std::uint64_t { proven, narrowed, out_of_sets, out_of_work };

struct search_report {
    plan_record plan;
    /// Of the relations, then of the joins in the plan's order.
    double rows[2 * max_relations - 1];
    double costs[max_relations - 1];
    search_end end;
    /// One less than the lowest set with no valid cardinality, so that even the largest differs from `unset`.
    std::uint64_t before_missing;
    /// Cleared if some rows or cost did not fit a double.
    std::uint64_t nothing_overflowed;
};

template <cost_model Model, cardinalities Source>
struct planner {
    joins::graph graph;
    Model model;
    Source source;
    bool is_left_deep;
    bool cross_products;
    bool prunes;
    search_report* report;

    static constexpr bool is_separable = separable<Model>;

    /// `infinite` if there is no valid number.
    [[nodiscard]] __host__ __device__ double rows_of(relation_set set) const {
        if constexpr (std::same_as<Source, independent_predicates>) {
            return noting_overflow(graph.rows_of(set));
        } else {
            const double rows = source(set);
            if (rows >= 0) return noting_overflow(rows);
            lower_to(&report->before_missing, set - 1);
            return infinite<double>;
        }
    }

    [[nodiscard]] __host__ __device__ double rows_of(const join_input& a, const join_input& b) const {
        // The quick way rounds differently, which a model with a threshold could notice, and cannot undo an underflow.
        if constexpr (std::same_as<Source, independent_predicates> && is_separable) {
            if (a.rows > 1e-300 && b.rows > 1e-300) return noting_overflow(graph.rows_of(a.set, a.rows, b.set, b.rows));
        }
        return rows_of(a.set | b.set);
    }

    [[nodiscard]] __host__ __device__ relation_set reach(relation_set set) const {
        return cross_products ? graph.all() : graph.reach(set);
    }

    /// For disjoint sets, of which one is within the other's reach.
    [[nodiscard]] __host__ __device__ bool may_join(relation_set a, relation_set b) const {
        return cross_products || graph.others.empty() || graph.joins(a, b);
    }

    [[nodiscard]] __host__ __device__ bool may_plan(relation_set set) const {
        return cross_products || graph.is_connected(set);
    }

    /// The better of the two orders in which the inputs can be joined.
    [[nodiscard]] __host__ __device__ split join(const join_input& a, const join_input& b, double rows) const {
        return argmin_of(in_order(a, b, rows), in_order(b, a, rows));
    }

    [[nodiscard]] __host__ __device__ double noting_overflow(double value) const {
        if (value == infinite<double>) store_fresh(&report->nothing_overflowed, 0);
        return value;
    }

    /// Follows the best splits down from the root. `best_split(set)` is a thread's best among its share of them.
    template <team Team, class BestSplit>
    __host__ __device__ void extract_plan(Team& team, BestSplit best_split) const {
        // The joins that are still to be split. Every thread follows them, so none has to wait for another's writes.
        relation_set sets[max_relations] = {graph.all()};
        const bool leads = team.share().first == 0;
        if (graph.size == 1 && leads) report->plan.cost = 0;
        for (int next = 0, count = 1; next < graph.size - 1; ++next) {
            const split best = team.argmin(best_split(sets[next]));
            if (best.value == infinite<double>) {
                if (leads && next != 0) report->plan.cost = infinite<double>;  // never leave half a plan
                return;
            }
            const relation_set right = sets[next] ^ best.index;
            if (leads) {
                if (next == 0) report->plan.cost = best.value;
                report->plan.lefts[next] = best.index;
                report->plan.rights[next] = right;
            }
            if (!is_single(best.index)) sets[count++] = best.index;
            if (!is_single(right)) sets[count++] = right;
        }
    }

    /// Gives each node of the reported plan its rows and cost, computed in one way whatever search found the plan.
    template <team Team>
    __host__ __device__ void price_plan(Team& team) const {
        team.sync();
        const plan_record& plan = report->plan;
        if (!(plan.cost < infinite<double>)) return;
        const auto size = static_cast<unsigned>(graph.size);
        const auto set_of = [&](std::uint64_t node) {
            return node < size ? only(static_cast<int>(node)) : plan.lefts[node - size] | plan.rights[node - size];
        };
        const share own = team.share();
        for (const auto node : indices<std::uint64_t>(0, 2 * size - 1, own)) report->rows[node] = rows_of(set_of(node));
        team.sync();
        if (own.first != 0) return;
        const auto input = [&](relation_set set, unsigned after) {
            if (is_single(set)) return join_input{set, report->rows[cuda::std::countr_zero(set)], 0};
            while (set_of(size + after) != set) ++after;
            return join_input{set, report->rows[size + after], report->costs[after]};
        };
        for (unsigned at = size - 1; at-- > 0;) {
            report->costs[at] = model(input(plan.lefts[at], at), input(plan.rights[at], at), report->rows[size + at]);
        }
    }

private:
    [[nodiscard]] __host__ __device__ split in_order(const join_input& left, const join_input& right,
                                                     double rows) const {
        const bool is_legal = (!is_left_deep || is_single(right.set)) && left.rows < infinite<double> &&
                              right.rows < infinite<double> && rows < infinite<double>;
        if (!is_legal) return no_split();
        // Adding zero turns -0 into +0, which the atomics need.
        const double total = model(left, right, rows) + 0.0;
        if (total >= lowest<double> && total < infinite<double>) return {total, left.set};
        if (is_separable) static_cast<void>(noting_overflow(total));
        return no_split();
    }
};

}  // namespace cuseek::detail::joins
