// The part of join_order that nvcc compiles.
#pragma once

#include "common/executor.hpp"
#include "formats/query.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace joins {

enum class cost_model : std::uint8_t { cout, cmax };

struct request {
    joins::cost_model cost_model = cost_model::cout;
    bool is_left_deep = false;
    bool cross_products = false;
    bool pruning = true;
    std::optional<double> max_sets;
    std::optional<double> max_work;
};

struct node {
    double rows;
    double cost;
    /// Indices of nodes; -1 for a relation.
    int left;
    int right;
};

struct solution {
    /// The relations in order, then the joins, with the root last. Empty if no plan has the shape asked for.
    std::vector<node> nodes;
    bool is_optimal;
    double seconds;
};

/// Throws for a bad query, or if a limit is spent before any plan is found. The message numbers the relations.
solution solve(app::executor_kind on, const formats::query& query, const request& asked);

}  // namespace joins
