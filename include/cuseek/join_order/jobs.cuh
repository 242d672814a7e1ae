// The pieces of work that plan a single query.
#pragma once

#include <cuseek/components/teams.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/team_jobs.cuh>
#include <cuseek/join_order/dense.cuh>
#include <cuseek/join_order/frontier.cuh>
#include <cuseek/join_order/greedy.cuh>
#include <cuseek/join_order/tuning.cuh>

#include <cstddef>

namespace cuseek::detail::joins {

template <class Planner>
struct greedy_job {
    static constexpr std::size_t storage_bytes = max_relations * sizeof(partial_plan);

    Planner planner;
    plan_record* plans;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        plan_greedily(planner, team, {static_cast<unsigned>(place.number)},
                      reinterpret_cast<partial_plan*>(place.storage), plans[place.number]);
    }
};

/// A grid barrier empties L1, and the rows of a set are a long chain of loads from the graph. The block calls it.
template <class Planner>
__device__ Planner with_graph_in_shared_memory(Planner planner) {
    __shared__ relation_set neighbours[max_relations];
    __shared__ double factors[max_relations * max_relations];
    graph& own = planner.graph;
    const auto size = static_cast<unsigned>(own.size);
    for (unsigned at = threadIdx.x; at < size; at += blockDim.x) neighbours[at] = own.neighbours[at];
    for (unsigned at = threadIdx.x; at < size * size; at += blockDim.x) factors[at] = own.factors[at];
    __syncthreads();
    own.neighbours = neighbours;
    own.factors = factors;
    return planner;
}

template <class Planner>
struct frontier_job {
    Planner planner;
    span<const plan_record> greedy_plans;
    known_sets known;
    frontier_limits limits;

    void operator()(solo_team& team) const {
        level_schedule levels{};
        search_frontier(planner, team, greedy_plans, known, levels, limits);
    }
    __device__ void operator()(whole_grid& team) const {
        __shared__ level_schedule levels;
        search_frontier(with_graph_in_shared_memory(planner), team, greedy_plans, known, levels, limits);
    }
};

template <class Planner>
struct dense_plan_job {
    dense_table<Planner> table;

    __host__ __device__ void operator()(team auto& team) const {
        table.planner.extract_plan(team, [&](relation_set set) { return table.best_split(set, team.share()); });
        if (is_in_first_block(team)) table.planner.finish_report(block_of(team), search_end::proven);
    }
};

}  // namespace cuseek::detail::joins
