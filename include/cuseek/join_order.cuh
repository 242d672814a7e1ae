// The cheapest order in which to join the relations of a query. See docs/join_order.md.
#pragma once

#include <cuseek/core/executors.cuh>
#include <cuseek/join_order/driver.cuh>
#include <cuseek/join_order/models.cuh>
#include <cuseek/join_order/query.cuh>

#include <concepts>
#include <cstddef>
#include <vector>

namespace cuseek {

namespace detail::joins {

/// `source_of(query)` gives each query's cardinalities.
template <executor Executor, cost_model Model, class SourceOf>
std::vector<join_plan> plan_all(const Executor& on, span<const join_query> queries, const join_options& options,
                                const Model& model, bool starts_in_batch, SourceOf source_of) {
    using source = decltype(source_of(0));
    std::vector<join_plan> plans(queries.size());
    fits_in_memory([&] {
        const graph_memory graphs(on, queries, options.cross_products);
        std::vector<planner<Model, source>> planners;
        planners.reserve(queries.size());
        for (std::size_t query = 0; query < queries.size(); ++query) {
            planners.push_back({graphs[query], model, source_of(query), options.shape == plan_shape::left_deep,
                                options.cross_products, options.pruning && declares_pruning<Model>, nullptr});
            if constexpr (std::same_as<source, cardinality_table>)
                on.require_accessible(source_of(query).entries.data(), "cardinalities");
        }
        std::vector<search_report> first_tries;
        if (starts_in_batch && options.strategy != join_strategy::dense) {
            fits_in_memory([&] { first_tries = search_batch(on, planners, options); });
        }
        for (std::size_t query = 0; query < queries.size(); ++query) {
            for_item("query", query, queries.size(), [&] {
                if (!first_tries.empty() && first_tries[query].end == search_end::proven) {
                    plans[query] = to_plan(first_tries[query], graphs[query].size);
                } else {
                    fits_in_memory([&] { plans[query] = single_search(on, planners[query], options).run(); });
                }
            });
        }
    });
    return plans;
}

}  // namespace detail::joins

/// The cheapest plan or, past the budget, a good one that is not marked optimal. The query is in host memory; what the
/// model and the cardinalities point to is in the executor's. Blocks.
template <cost_model Model = cout_model, cardinalities Source = independent_predicates>
[[nodiscard]] join_plan order_joins(const executor auto& on, const join_query& query, Model model = {},
                                    Source source = {}, const join_options& options = {}) {
    const detail::trace range("cuseek::order_joins");
    const std::size_t size = query.rows.size();
    const bool wants_table = !options.table.empty();
    detail::require(!wants_table || (size < 48 && options.table.size() == std::size_t{1} << size), "the table has ",
                    options.table.size(), " entries, not 2^", size);
    on.require_accessible(options.table.data(), "table");
    const bool is_small = size <= detail::join_tuning::one_block_relations && !wants_table;
    return detail::joins::plan_all(on, {&query, 1}, options, model, is_small, [&](std::size_t) { return source; })
        .front();
}

/// The same for each of many queries; those that are small share one launch. `sources` has the cardinalities of each.
template <cost_model Model = cout_model, cardinalities Source = independent_predicates>
[[nodiscard]] std::vector<join_plan> order_joins(const executor auto& on, const std::vector<join_query>& queries,
                                                 Model model = {}, const std::vector<Source>& sources = {},
                                                 const join_options& options = {}) {
    const detail::trace range("cuseek::order_joins");
    constexpr bool needs_none = std::same_as<Source, independent_predicates>;
    detail::require(needs_none || sources.size() == queries.size(), "there are cardinalities for ", sources.size(),
                    " of ", queries.size(), " queries");
    detail::require(options.table.empty(), "a batch cannot fill a table");
    return detail::joins::plan_all(on, span_of(queries), options, model, !queries.empty(), [&](std::size_t query) {
        if constexpr (needs_none) {
            return Source{};
        } else {
            return sources[query];
        }
    });
}

/// One query or many, by Cout with independent predicates.
template <class Queries>
    requires std::same_as<Queries, join_query> || std::same_as<Queries, std::vector<join_query>>
[[nodiscard]] auto order_joins(const executor auto& on, const Queries& queries, const join_options& options) {
    return order_joins(on, queries, cout_model{}, {}, options);
}

}  // namespace cuseek
