// What a caller asks of join ordering, and what comes back. See docs/join_order.md.
#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/core/setting.cuh>
#include <cuseek/core/span.cuh>
#include <cuseek/core/status.cuh>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace cuseek {

/// Bit i is relation i.
using relation_set = std::uint64_t;
inline constexpr int max_relations = 64;

struct join_predicate {
    relation_set relations;
    double selectivity = 1;
};

struct join_query {
    /// One for each relation.
    std::vector<double> rows;
    std::vector<join_predicate> predicates;
};

enum class plan_shape : std::uint8_t { bushy, left_deep };

enum class join_strategy : std::uint8_t {
    automatic,
    frontier,  ///< Only the sets that have a plan within the bound: sparse graphs, and whatever prunes well.
    dense,     ///< A table of all subsets.
};

struct subset_plan {
    /// `infinite` where the set has no plan.
    double cost;
    /// Both empty for a single relation.
    relation_set left;
    relation_set right;
};

struct join_options {
    plan_shape shape = plan_shape::bushy;
    bool cross_products = false;
    /// Has effect only if the cost model allows it.
    bool pruning = true;
    join_strategy strategy = join_strategy::automatic;
    /// The budget: sets held, and work in units of one test of a pair of sets. The defaults suit the executor.
    setting<std::size_t> max_sets = {};
    setting<double> max_work = {};
    /// If given, gets the best plan of each of the 2^n sets. In the executor's memory.
    array_view<subset_plan> table = {};
};

struct plan_node {
    relation_set set;
    double rows;
    double cost;
    /// Indices of nodes; -1 for a relation.
    int left = -1;
    int right = -1;
};

struct join_outcome {
    cuseek::status status = status::out_of_memory;
    bool is_optimal = false;
    double cost = infinite<double>;
};

struct join_plan : join_outcome {
    /// The relations in order, then the joins, each after its inputs. Empty unless the status is `ok`.
    std::vector<plan_node> nodes;
};

}  // namespace cuseek
