#pragma once

#include <cuseek/core/executors.cuh>
#include <cuseek/core/graph.cuh>
#include <cuseek/detail/graph_check.cuh>
#include <cuseek/detail/graph_forms.cuh>
#include <cuseek/sssp/device_plan.cuh>
#include <cuseek/sssp/options.cuh>
#include <cuseek/sssp/statistics.cuh>

#include <concepts>
#include <memory>
#include <optional>
#include <utility>

namespace cuseek {

namespace detail::sssp {

/// All that depends on a graph's weights.
template <arc_offset Offset, cost Weight>
struct tables {
    /// Only the arrays that the caller's view lacks.
    owned_rows<Offset, Weight> own;
    rows<Offset, Weight> graph{};
    statistics<Weight> facts;
    /// Null on the host.
    std::unique_ptr<const device_plan<Offset, Weight>> plan;
};

}  // namespace detail::sssp

/// A graph that has been checked and measured, with the tables that its strategy needs. It keeps the view, so the
/// caller's memory must outlive it. Queries only read it, so any threads and streams may share one; its tables
/// are freed on the stream that prepared it, so the others must have finished by then.
template <executor Executor, graph_view Graph>
class prepared_graph {
public:
    using offset_type = typename Graph::offset_type;
    using weight_type = typename Graph::weight_type;
    using tables_type = detail::sssp::tables<offset_type, weight_type>;

    /// Blocks.
    prepared_graph(const Executor& on, const Graph& graph, prepare_options options = {})
        : graph_(graph), options_(options) {
        detail::check_structure(on, graph);
        update_weights(on);
    }

    /// Call it after the weights have changed, and while no query is running. Blocks.
    /// If it throws, so do queries, until a later call succeeds.
    void update_weights(const Executor& on) {
        const detail::trace range("cuseek::update_weights");
        tables_.reset();
        tables_type fresh;
        if constexpr (csr_graph<Graph>) {
            fresh.graph = {graph_.offsets, graph_.targets, detail::weights_of(on, graph_, fresh.own.weights)};
        } else {
            fresh.own = detail::make_rows<offset_type>(on, detail::list_arcs(on, graph_).view);
            fresh.graph = fresh.own.view();
        }
        fresh.facts = detail::sssp::measure(on, fresh.graph);
        if constexpr (std::same_as<Executor, device>) {
            using plan_type = detail::sssp::device_plan<offset_type, weight_type>;
            fresh.plan = std::make_unique<const plan_type>(on, fresh.graph, fresh.facts, options_);
            // The choice rests on the arcs alone, so it is made once.
            options_.strategy = fresh.plan->strategy();
        }
        on.synchronize();
        tables_ = std::move(fresh);
    }

    [[nodiscard]] std::size_t vertex_count() const { return graph_.vertex_count(); }
    /// What the GPU runs. The host has one way to search, and reports what was asked for.
    [[nodiscard]] sssp_strategy strategy() const { return options_.strategy; }

    /// For the library's own use.
    [[nodiscard]] const tables_type& tables() const {
        if (!tables_) throw error(fault::bad_argument, "the graph cannot be used until update_weights succeeds");
        return *tables_;
    }

private:
    Graph graph_;
    prepare_options options_;
    std::optional<tables_type> tables_;
};

}  // namespace cuseek
