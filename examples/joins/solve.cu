#include "joins/solve.hpp"

#include "common/executor.cuh"
#include "common/stopwatch.hpp"

#include <cuseek/core/buffer.cuh>
#include <cuseek/join_order.cuh>

#include <stdexcept>

namespace joins {
namespace {

solution search(const cuseek::executor auto& on, const formats::query& read, const request& asked,
                cuseek::cardinalities auto source) {
    cuseek::join_query query{read.rows, {}};
    for (const auto [relations, selectivity] : read.predicates) query.predicates.push_back({relations, selectivity});
    const cuseek::join_options options{.shape = asked.is_left_deep ? cuseek::plan_shape::left_deep
                                                                   : cuseek::plan_shape::bushy,
                                       .cross_products = asked.cross_products,
                                       .pruning = asked.pruning,
                                       .max_sets = asked.max_sets,
                                       .max_work = asked.max_work};

    const app::stopwatch watch;
    const cuseek::join_plan plan = asked.cost_model == cost_model::cmax
                                       ? cuseek::order_joins(on, query, cuseek::cmax_model{}, source, options)
                                       : cuseek::order_joins(on, query, cuseek::cout_model{}, source, options);
    solution found{{}, plan.is_optimal, watch.seconds()};

    if (plan.status == cuseek::status::out_of_memory)
        throw std::runtime_error("out of memory before any plan was found");
    if (plan.status == cuseek::status::budget_spent)
        throw std::runtime_error("the budget was spent before any plan was found: raise --max-work or --max-sets");
    for (const cuseek::plan_node& each : plan.nodes)
        found.nodes.push_back({each.rows, each.cost, each.left, each.right});
    return found;
}

}  // namespace

solution solve(app::executor_kind on, const formats::query& query, const request& asked) {
    return app::with_executor(on, [&](const auto& executor) {
        if (query.cardinalities.empty()) return search(executor, query, asked, cuseek::independent_predicates{});
        std::vector<cuseek::set_rows> entries;
        entries.reserve(query.cardinalities.size());
        for (const auto [set, rows] : query.cardinalities) entries.push_back({set, rows});
        const auto placed = cuseek::copy_to(executor, entries);
        return search(executor, query, asked, cuseek::cardinality_table{cuseek::span_of(placed)});
    });
}

}  // namespace joins
