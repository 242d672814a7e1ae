// The pieces of work that a team does.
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

/// Jobs that plan greedily keep their trees in the team's storage.
inline job_list jobs_with_trees(std::size_t count) { return {count, max_relations * sizeof(partial_plan)}; }
__host__ __device__ inline partial_plan* trees_at(job_place place) {
    return reinterpret_cast<partial_plan*>(place.storage);
}

template <class Planner>
struct greedy_job {
    Planner planner;
    plan_record* plans;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        plan_greedily(planner, team, {static_cast<unsigned>(place.number)}, trees_at(place), plans[place.number]);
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
    frontier_memory memory;
    frontier_limits limits;

    void operator()(solo_team& team) const { search_frontier(planner, team, greedy_plans, memory, limits); }
    __device__ void operator()(whole_grid& team) const {
        search_frontier(with_graph_in_shared_memory(planner), team, greedy_plans, memory, limits);
    }
};

template <class Planner>
struct dense_plan_job {
    dense_table<Planner> table;

    __host__ __device__ void operator()(team auto& team) const {
        if (leads(team)) table.planner.report->end = search_end::proven;
        table.planner.extract_plan(team, [&](relation_set set) { return table.best_split(set, team.share()); });
        table.planner.price_plan(team);
    }
};

/// A whole small query, in the team's own part of the memory.
template <class Planner>
struct batch_job {
    static constexpr unsigned variants = join_tuning::few_greedy_variants;

    const Planner* planners;
    plan_record* plans;
    frontier_memory memory;
    frontier_limits limits;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const Planner planner = planners[place.number];
        const std::size_t team_number = place.team_number;
        plan_record* const own_plans = plans + team_number * variants;
        for (unsigned variant = 0; variant < variants; ++variant)
            plan_greedily(planner, team, {variant}, trees_at(place), own_plans[variant]);
        const std::size_t first = team_number * memory.capacity;
        const std::size_t capacity = smaller(memory.capacity, std::size_t{1} << smaller(planner.graph.size, 32));
        search_frontier(planner, team, {own_plans, variants},
                        {memory.lists + first, capacity, memory.slots + 2 * first, memory.counters + team_number},
                        limits);
    }
};

}  // namespace cuseek::detail::joins
