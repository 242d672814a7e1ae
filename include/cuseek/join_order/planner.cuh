// One query with its cost model and options: what a join costs, and how a plan is read out of any table of costs.
#pragma once

#include <cuseek/components/teams.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/join_order/graph.cuh>
#include <cuseek/join_order/models.cuh>

#include <cuda/std/cmath>

#include <concepts>
#include <cstdint>

namespace cuseek::detail::joins {

/// A total cost, and the left input that gives it. The argmin's ties go to the lowest left input.
using split = indexed<double, relation_set>;
__host__ __device__ inline split no_split() { return {infinite<double>, 0}; }

/// A plan for a set, with the relations that it might join.
struct alignas(16) partial_plan : join_input {
    relation_set reach;

    [[nodiscard]] __host__ __device__ bool may_meet(relation_set other) const {
        return (set & other) == 0 && (reach & other) != 0;
    }
};

/// Calls `action` for those of `first`, `first + stride` and so on that pass a cheap test. It tests 32 before it acts,
/// so that a warp's lanes do their few actions together.
__host__ __device__ void for_each_passing(unsigned first, unsigned end, unsigned stride, const auto& passes,
                                          const auto& action) {
    for (; first < end; first += 32 * stride) {
        unsigned passed = 0;
        unsigned step = 0;
        // Eight tests with no branch between them, so that their loads overlap.
        for (; step < 32 && first + (step + 7) * stride < end; step += 8) {
            unsigned some = 0;
            for (unsigned bit = 0; bit < 8; ++bit) some |= passes(first + (step + bit) * stride) ? 1U << bit : 0;
            passed |= some << step;
        }
        for (; step < 32 && first + step * stride < end; ++step)
            passed |= passes(first + step * stride) ? 1U << step : 0;
        for (const int chosen : members(passed)) action(first + chosen * stride);
    }
}

/// What the last two words of a report start as.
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
    plan_node nodes[2 * max_relations - 1];
    search_end end;
    /// One less than the lowest set with no valid cardinality, so that even the largest differs from `unset`.
    std::uint64_t before_missing;
    /// Cleared if some rows or cost did not fit a double.
    std::uint64_t nothing_overflowed;

    [[nodiscard]] __host__ __device__ join_outcome outcome(int relations) const {
        if (before_missing != unset) return {status::bad_argument};
        const bool is_proven = end == search_end::proven;
        const double cost = plan.cost < infinite<double> ? nodes[nodes_for(relations) - 1].cost : infinite<double>;
        if (cuda::std::isfinite(cost)) return {status::ok, is_proven, cost};
        if (!is_proven) return {status::budget_spent};
        return {nothing_overflowed == unset ? status::unreachable : status::overflow};
    }
};

struct plan_rules {
    bool is_left_deep;
    bool cross_products;
    bool prunes;
};

template <cost_model Model>
plan_rules rules_for(const join_options& options) {
    return {options.shape == plan_shape::left_deep, options.cross_products, options.pruning && declares_pruning<Model>};
}

template <cost_model Model, cardinalities Source>
struct planner : plan_rules {
    joins::graph graph;
    Model model;
    Source source;
    search_report* report;

    static constexpr bool is_separable = separable<Model>;
    /// The quick way from two halves rounds differently, which a model with a threshold could notice.
    static constexpr bool has_quick_rows = is_separable && std::same_as<Source, independent_predicates>;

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
        if constexpr (has_quick_rows) {
            // It cannot undo an underflow.
            if (a.rows > 1e-300 && b.rows > 1e-300) return noting_overflow(graph.rows_of(a.set, a.rows, b.set, b.rows));
        }
        return rows_of(a.set | b.set);
    }

    [[nodiscard]] __host__ __device__ partial_plan lone(relation_set relation) const {
        return {{relation, rows_of(relation), 0}, cross_products ? graph.all() : graph.reach(relation)};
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
    __host__ __device__ void extract_plan(team auto& team, const auto& best_split) const {
        // The joins that are still to be split. Every thread follows them, so none has to wait for another's writes.
        relation_set sets[max_relations] = {graph.all()};
        if (graph.size == 1 && leads(team)) report->plan.cost = 0;
        for (int next = 0, count = 1; next < graph.size - 1; ++next) {
            const split best = team.argmin(best_split(sets[next]));
            if (best.value == infinite<double>) {
                if (leads(team) && next != 0) report->plan.cost = infinite<double>;  // never leave half a plan
                return;
            }
            const relation_set right = sets[next] ^ best.index;
            if (leads(team)) {
                if (next == 0) report->plan.cost = best.value;
                report->plan.lefts[next] = best.index;
                report->plan.rights[next] = right;
            }
            if (!is_single(best.index)) sets[count++] = best.index;
            if (!is_single(right)) sets[count++] = right;
        }
    }

    /// Makes the nodes of the reported plan, with rows and costs computed in one way whatever search found it.
    __host__ __device__ void finish_report(team auto&& team, search_end end) const {
        team.sync();
        if (leads(team)) report->end = end;
        const plan_record& plan = report->plan;
        if (!(plan.cost < infinite<double>)) return;
        plan_node* const nodes = report->nodes;
        const int root = nodes_for(graph.size) - 1;
        const auto node_of = [&](relation_set set, int after) {
            if (is_single(set)) return cuda::std::countr_zero(set);
            while ((plan.lefts[after] | plan.rights[after]) != set) ++after;
            return root - after;
        };
        for (const int node : indices(0, root + 1, team.share())) {
            plan_node made{only(smaller(node, graph.size - 1)), 0, 0};
            if (const int at = root - node; node >= graph.size)
                made = {plan.lefts[at] | plan.rights[at], 0, 0, node_of(plan.lefts[at], at),
                        node_of(plan.rights[at], at)};
            made.rows = rows_of(made.set);
            nodes[node] = made;
        }
        team.sync();
        const auto input = [&](int node) { return join_input{nodes[node].set, nodes[node].rows, nodes[node].cost}; };
        for (int node = graph.size; node <= root && leads(team); ++node)
            nodes[node].cost = model(input(nodes[node].left), input(nodes[node].right), nodes[node].rows);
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
