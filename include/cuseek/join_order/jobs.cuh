// The pieces of work that a team does, and how each executor finds the teams for them.
#pragma once

#include <cuseek/components/teams.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/grid_team.cuh>
#include <cuseek/join_order/dense.cuh>
#include <cuseek/join_order/frontier.cuh>
#include <cuseek/join_order/greedy.cuh>
#include <cuseek/join_order/tuning.cuh>

#include <cstddef>

namespace cuseek::detail::joins {

class whole_grid {
public:
    __device__ explicit whole_grid(grid_slot* slots) : grid_(slots) {}

    __device__ static cuseek::share share() { return {spread_rank(), grid_size()}; }
    __device__ void sync() const { grid_.sync(); }
    __device__ split argmin(split item) {
        return grid_.reduce(item, [](split a, split b) { return argmin_of(a, b); });
    }

private:
    grid_team<join_tuning::block_threads> grid_;
};

template <class Job>
__global__ void __launch_bounds__(join_tuning::block_threads)
    grid_job_kernel(const __grid_constant__ Job job, grid_slot* slots) {
    whole_grid team(slots);
    job(team);
}

template <class Job>
__global__ void __launch_bounds__(join_tuning::block_threads)
    block_jobs_kernel(const __grid_constant__ Job job, std::size_t count) {
    __shared__ partial_plan trees[max_relations];
    block_team team;
    for (std::size_t number = blockIdx.x; number < count; number += gridDim.x) {
        job(team, number, blockIdx.x, trees);
        team.sync();
    }
}

/// Calls `job(team)` with a team of about `useful_threads`, if the executor has them.
template <class Job>
void run_job(const device& gpu, std::size_t useful_threads, const Job& job) {
    buffer<grid_slot> slots = grid_slots(gpu, join_tuning::block_threads);
    launch(gpu, grid_job_kernel<Job>, {join_tuning::block_threads, useful_threads, true}, job, slots.data());
}

template <class Job>
void run_job(const host& /*cpu*/, std::size_t /*useful_threads*/, const Job& job) {
    solo_team team;
    job(team);
}

/// How many teams `run_jobs` has.
template <class Job>
std::size_t team_count(const device& gpu, std::size_t jobs) {
    return block_count(gpu, block_jobs_kernel<Job>, {join_tuning::block_threads, jobs * join_tuning::block_threads});
}

template <class Job>
std::size_t team_count(const host& /*cpu*/, std::size_t /*jobs*/) {
    return 1;
}

/// Calls `job(team, number, number of the team, trees)` for each number below `count`.
template <class Job>
void run_jobs(const device& gpu, std::size_t count, const Job& job) {
    launch(gpu, block_jobs_kernel<Job>, {join_tuning::block_threads, count * join_tuning::block_threads}, job, count);
}

template <class Job>
void run_jobs(const host& /*cpu*/, std::size_t count, const Job& job) {
    partial_plan trees[max_relations];
    solo_team team;
    for (std::size_t number = 0; number < count; ++number) job(team, number, 0, trees);
}

template <class Planner>
struct greedy_job {
    Planner planner;
    plan_record* plans;

    __host__ __device__ void operator()(team auto& team, std::size_t variant, std::size_t /*team_number*/,
                                        partial_plan* trees) const {
        plan_greedily(planner, team, {static_cast<unsigned>(variant)}, trees, plans[variant]);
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
        if (team.share().first == 0) table.planner.report->end = search_end::proven;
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

    __host__ __device__ void operator()(team auto& team, std::size_t query, std::size_t team_number,
                                        partial_plan* trees) const {
        const Planner planner = planners[query];
        plan_record* const own_plans = plans + team_number * variants;
        for (unsigned variant = 0; variant < variants; ++variant)
            plan_greedily(planner, team, {variant}, trees, own_plans[variant]);
        const std::size_t first = team_number * memory.capacity;
        const std::size_t capacity =
            cuda::minimum<>{}(memory.capacity, std::size_t{1} << cuda::minimum<>{}(planner.graph.size, 32));
        search_frontier(planner, team, {own_plans, variants},
                        {memory.lists + first, capacity, memory.slots + 2 * first, memory.counters + team_number},
                        limits);
    }
};

}  // namespace cuseek::detail::joins
