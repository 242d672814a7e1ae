// Plans many small queries side by side: each gets a team and a little memory.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/detail/grid_rows.cuh>
#include <cuseek/join_order/budget.cuh>
#include <cuseek/join_order/frontier.cuh>
#include <cuseek/join_order/graph_builder.cuh>
#include <cuseek/join_order/greedy.cuh>
#include <cuseek/join_order/tuning.cuh>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

namespace cuseek::detail::joins {

template <cardinalities Source>
__host__ __device__ Source source_of([[maybe_unused]] const Source* sources, [[maybe_unused]] std::size_t query) {
    if constexpr (std::same_as<Source, independent_predicates>) {
        return {};
    } else {
        return sources[query];
    }
}

/// A team's own memory, besides its sets.
struct batch_scratch {
    search_report report;
    plan_record greedy_plans[join_tuning::batch_variants];
};

template <cost_model Model, cardinalities Source>
struct batch_job {
    static constexpr int threads = join_tuning::batch_threads;
    static constexpr int least_blocks = 1;

    /// In the team's storage. The greedy plans are done before the levels start.
    union workspace {
        partial_plan trees[join_tuning::batch_variants][max_relations];
        level_schedule levels;
    };

    const graph* graphs;
    Model model;
    /// Null for independent predicates.
    const Source* sources;
    plan_rules rules;
    /// The numbers of the queries, or null for all.
    const std::size_t* chosen;
    join_outcome* outcomes;
    plan_node* nodes;
    unsigned variants = 0;
    known_sets known = {};
    batch_scratch* scratch = nullptr;
    double work = 0;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const std::size_t number = chosen == nullptr ? place.number : chosen[place.number];
        batch_scratch& own = scratch[place.team_number];
        auto& space = *reinterpret_cast<workspace*>(place.storage);
        const planner<Model, Source> query{rules, graphs[number], model, source_of(sources, number), &own.report};
        const auto block = block_of(team);
        if (is_in_first_block(team)) {
            if (leads(block)) own.report.before_missing = own.report.nothing_overflowed = unset;
            block.sync();
            auto part = block.part();
            for (const unsigned variant : indices(0, variants, block.share_of_part()))
                plan_greedily(query, part, {variant}, space.trees[variant], own.greedy_plans[variant]);
        }
        team.sync();
        search_frontier(query, team, {own.greedy_plans, variants}, known.part(place.team_number, query.graph.size),
                        space.levels, {work});
        if (!is_in_first_block(team)) return;
        block.sync();
        const join_outcome outcome = own.report.outcome(query.graph.size);
        if (leads(block)) outcomes[number] = outcome;
        for (const int node : indices(0, outcome.status == status::ok ? nodes_for(query.graph.size) : 0, block.share()))
            nodes[query.graph.first_node + node] = own.report.nodes[node];
    }
};

/// Some of the queries of a batch, and what each may take.
struct batch_pass {
    /// In the executor's memory, or null for all.
    const std::size_t* chosen;
    std::size_t count;
    std::size_t sets;
    unsigned most_blocks = 1;
};

/// The arrays are in the executor's memory. Does not block.
template <executor Executor, cost_model Model, cardinalities Source>
void search_batch(const Executor& on, const graph_memory& graphs, const Model& model, const Source* sources,
                  const join_options& options, batch_pass pass, join_outcome* outcomes, plan_node* nodes) {
    using namespace join_tuning;
    if (pass.count == 0) return;
    batch_job<Model, Source> job{graphs.on_executor(), model,    sources, rules_for<Model>(options),
                                 pass.chosen,          outcomes, nodes};
    const auto threads = static_cast<int>(
        std::bit_floor(std::clamp<std::size_t>(batch_total_threads / pass.count, warp_size, batch_threads)));
    const job_list jobs{pass.count, sizeof(typename decltype(job)::workspace), threads};
    const std::size_t teams = team_count<decltype(job)>(on, jobs);

    const budget allowed = budget_of<Executor>(options);
    const std::size_t useful = std::size_t{1} << std::min(graphs.most_relations(), 32);
    const std::size_t affordable = std::min(on.bytes_left() / 2, batch_bytes) / teams / set_memory::bytes_per_set;
    set_memory memory(on, std::min({pass.sets, allowed.sets, useful, std::max<std::size_t>(affordable, max_relations)}),
                      teams);
    buffer<batch_scratch> scratch(on, teams);

    const bool has_few_warps = std::same_as<Executor, host> || threads < static_cast<int>(batch_variants) * warp_size;
    job.variants = has_few_warps ? few_greedy_variants : batch_variants;
    job.known = memory.view();
    job.scratch = scratch.data();
    job.work = std::min(batch_work, allowed.work);
    run_jobs_in_rows(on, jobs, pass.most_blocks, job);
}

/// Plans all the queries at once, and keeps the plans that are proven.
template <executor Executor, cost_model Model, cardinalities Source>
void try_side_by_side(const Executor& on, const graph_memory& graphs, const Model& model, span<const Source> sources,
                      const join_options& options, std::vector<join_plan>& plans) {
    const buffer<Source> placed = sources.empty() ? buffer<Source>() : copy_to(on, sources);
    buffer<join_outcome> outcomes(on, graphs.size());
    buffer<plan_node> nodes(on, graphs.node_count());
    const auto run_pass = [&](batch_pass pass) {
        search_batch(on, graphs, model, placed.data(), options, pass, outcomes.data(), nodes.data());
        return to_host(on, outcomes);
    };
    // Only the GPU gains by a second pass, with more blocks for each query that is left.
    constexpr bool on_gpu = std::same_as<Executor, device>;
    std::vector found =
        run_pass({nullptr, graphs.size(), on_gpu ? join_tuning::first_batch_sets : join_tuning::batch_sets});
    std::vector<std::size_t> unproven;
    for (std::size_t query = 0; query < graphs.size(); ++query) {
        if (!found[query].is_optimal) unproven.push_back(query);
    }
    if (on_gpu && unproven.size() > 1)
        found = run_pass(
            {copy_to(on, unproven).data(), unproven.size(), join_tuning::batch_sets, join_tuning::batch_blocks});
    const std::vector found_nodes = to_host(on, nodes);
    for (std::size_t query = 0; query < graphs.size(); ++query) {
        const plan_node* const first = &found_nodes[graphs[query].first_node];
        if (found[query].is_optimal) plans[query] = {found[query], {first, first + nodes_for(graphs[query].size)}};
    }
}

}  // namespace cuseek::detail::joins
