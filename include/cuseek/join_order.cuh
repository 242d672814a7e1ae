// The cheapest order in which to join the relations of a query. See docs/join_order.md.
#pragma once

#include <cuseek/core/executors.cuh>
#include <cuseek/join_order/batch.cuh>
#include <cuseek/join_order/driver.cuh>
#include <cuseek/join_order/models.cuh>
#include <cuseek/join_order/query.cuh>

#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

namespace cuseek {

namespace detail::joins {

/// One for each query, unless they are independent predicates.
template <cardinalities Source>
void check_source_count(span<const Source> sources, std::size_t queries) {
    require(std::same_as<Source, independent_predicates> || sources.size() == queries, "there are cardinalities for ",
            sources.size(), " of ", queries, " queries");
}

template <cost_model Model, cardinalities Source>
std::vector<join_plan> plan_all(const executor auto& on, span<const join_query> queries, const Model& model,
                                span<const Source> sources, const join_options& options, bool starts_in_batch) {
    check_source_count(sources, queries.size());
    if constexpr (std::same_as<Source, independent_predicates>) sources = {};
    if constexpr (std::same_as<Source, cardinality_table>) {
        for (const Source& source : sources) on.require_accessible(source.entries.data(), "cardinalities");
    }
    std::vector<join_plan> plans(queries.size());
    fits_in_memory([&] {
        const graph_memory graphs(on, queries, options.cross_products);
        if (starts_in_batch && options.strategy != join_strategy::dense)
            fits_in_memory([&] { try_side_by_side(on, graphs, model, sources, options, plans); });
        for (std::size_t query = 0; query < queries.size(); ++query) {
            if (plans[query].is_optimal) continue;
            const planner<Model, Source> alone{rules_for<Model>(options), graphs[query], model,
                                               source_of(sources.data(), query), nullptr};
            for_item("query", query, queries.size(),
                     [&] { fits_in_memory([&] { plans[query] = single_search(on, alone, options).run(); }); });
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
    return std::move(
        detail::joins::plan_all(on, {&query, 1}, model, span<const Source>(&source, 1), options, is_small).front());
}

/// The same for each of many queries; those that are small share their launches. `sources` has the cardinalities of
/// each.
template <cost_model Model = cout_model, cardinalities Source = independent_predicates>
[[nodiscard]] std::vector<join_plan> order_joins(const executor auto& on, const std::vector<join_query>& queries,
                                                 Model model = {}, const std::vector<Source>& sources = {},
                                                 const join_options& options = {}) {
    const detail::trace range("cuseek::order_joins");
    detail::require(options.table.empty(), "a batch cannot fill a table");
    return detail::joins::plan_all(on, span_of(queries), model, span_of(sources), options, true);
}

/// One query or many, by Cout with independent predicates.
template <class Queries>
    requires std::same_as<Queries, join_query> || std::same_as<Queries, std::vector<join_query>>
[[nodiscard]] auto order_joins(const executor auto& on, const Queries& queries, const join_options& options) {
    return order_joins(on, queries, cout_model{}, {}, options);
}

/// Queries that have been checked and copied to an executor, for batches that do not block.
class prepared_joins {
public:
    /// Blocks.
    prepared_joins(const executor auto& on, const std::vector<join_query>& queries, const join_options& options = {})
        : graphs_(on, span_of(queries), options.cross_products), options_(options) {
        detail::require(options.table.empty() && options.strategy != join_strategy::dense,
                        "a batch that does not block has no dense table");
    }

    [[nodiscard]] std::size_t size() const { return graphs_.size(); }
    /// The nodes of all plans lie end to end, and a query of n relations has 2n - 1.
    [[nodiscard]] std::size_t node_count() const { return graphs_.node_count(); }
    [[nodiscard]] std::size_t first_node(std::size_t query) const { return graphs_[query].first_node; }

    // For the library's own use.
    [[nodiscard]] const detail::joins::graph_memory& graphs() const { return graphs_; }
    [[nodiscard]] const join_options& options() const { return options_; }

private:
    detail::joins::graph_memory graphs_;
    join_options options_;
};

/// Gives each query one block, and an equal share of the memory. One that needs more gets a greedy plan, which is not
/// marked optimal. All arrays are in the executor's memory. Does not block, and can be captured in a CUDA graph.
template <cost_model Model = cout_model, contiguous Sources = span<const independent_predicates>>
    requires cardinalities<element_of<Sources>>
void order_joins_async(const executor auto& on, const prepared_joins& queries, array_view<join_outcome> outcomes,
                       array_view<plan_node> nodes, Model model = {}, const Sources& sources = {}) {
    const detail::trace range("cuseek::order_joins_async");
    const span<const element_of<Sources>> each = span_of(sources);
    detail::joins::check_source_count(each, queries.size());
    on.require_accessible(each.data(), "cardinalities");
    on.require_accessible(queries.graphs().on_executor(), "prepared queries");
    detail::joins::search_batch(on, queries.graphs(), model, each.data(), queries.options(),
                                {nullptr, queries.size(), detail::join_tuning::batch_sets},
                                detail::checked_output(on, outcomes, queries.size(), "outcomes"),
                                detail::checked_output(on, nodes, queries.node_count(), "nodes"));
}

}  // namespace cuseek
