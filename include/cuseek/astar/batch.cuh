// Answers a batch of queries: teams take them one by one, and each keeps its storage from one to the next.
#pragma once

#include <cuseek/astar/team_search.cuh>
#include <cuseek/astar/tuning.cuh>
#include <cuseek/core/buffer.cuh>

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace cuseek {

template <search_problem Problem>
struct search_query {
    using problem_type = Problem;

    Problem problem;
    typename Problem::state start;
};

/// `source(number)` gives a `search_query`, on the executor.
template <class Source>
concept query_source =
    trivially_copyable<Source> && search_problem<typename Source::problem_type> && requires(const Source& source) {
        { source.size() } -> std::same_as<std::size_t>;
        { source(std::size_t{}) } -> std::convertible_to<search_query<typename Source::problem_type>>;
    };

namespace detail::astar {

/// How many teams a batch has, how large each is, and what it may hold.
struct crew {
    std::size_t teams;
    int threads;
    search_room room;
    unsigned stage_capacity;
};

/// The open list that suits most searches of this many nodes: their fronts are about as long as the root.
inline std::uint32_t usual_open(std::size_t nodes, std::size_t threads) {
    const auto front = static_cast<std::size_t>(astar_tuning::open_per_root * std::sqrt(static_cast<double>(nodes)));
    return static_cast<std::uint32_t>(
        std::min<std::size_t>(front + threads * astar_tuning::open_per_thread, infinite<int>));
}

/// Small teams do the most work, but a few queries want large ones. `room.open` is a least size.
template <class Job, search_problem Problem, executor Executor>
crew crew_for(const Executor& on, std::size_t queries, search_room room) {
    crew chosen{1, 1, room, 0};
    std::size_t most_bytes = on.bytes_left() / 2;
    if constexpr (std::same_as<Executor, device>) most_bytes = std::min(most_bytes, astar_tuning::batch_bytes);
    for (int threads = std::same_as<Executor, host> ? 1 : astar_tuning::largest_team;; threads /= 2) {
        chosen.threads = threads;
        // Threads that meet a new state together each take a node for it.
        if (!indexed_problem<Problem>) chosen.room.nodes = std::min(room.nodes + threads - 1, max_search_nodes);
        chosen.room.open = std::max(room.open, usual_open(room.nodes, threads));
        if (threads == 1) return chosen;
        chosen.stage_capacity = std::min(threads * astar_tuning::staged_per_thread,
                                         astar_tuning::stage_bytes * threads / sizeof(successor<Problem>));
        const std::size_t wanted =
            std::clamp<std::size_t>(most_bytes / search_storage<Problem>::bytes_for(chosen.room), 1, queries);
        chosen.teams = team_count<Job>(on, {wanted, stage_view<Problem>::bytes_for(chosen.stage_capacity), threads});
        if (threads == warp_size || chosen.teams * astar_tuning::queries_per_team >= wanted) return chosen;
    }
}

/// The storage of all teams, and the counter by which they share a list.
template <search_problem Problem>
struct crew_view {
    crew plan;
    std::byte* memory;
    unsigned long long* taken;

    /// Calls `work(number, storage, stage)` for the team's share of the numbers below `count`.
    __host__ __device__ void share_out(team auto& team, job_place place, std::size_t count, const auto& work) const {
        search_storage<Problem> storage(team, memory + place.number * search_storage<Problem>::bytes_for(plan.room),
                                        plan.room);
        for (std::size_t number = place.number; number < count; number = plan.teams + draw(team, taken, 1))
            work(number, storage, stage_view<Problem>(place.storage, plan.stage_capacity));
    }

    [[nodiscard]] job_list jobs() const {
        return {plan.teams, stage_view<Problem>::bytes_for(plan.stage_capacity), plan.threads};
    }
};

template <search_problem Problem>
class crew_memory {
public:
    crew_memory(const executor auto& on, const crew& plan)
        : memory_(on, plan.teams * search_storage<Problem>::bytes_for(plan.room)), taken_(on, 1),
          view{plan, memory_.data(), taken_.data()} {
        on.fill_bytes(taken_.data(), 0, sizeof(unsigned long long));
    }

private:
    buffer<std::byte> memory_;
    buffer<unsigned long long> taken_;

public:
    crew_view<Problem> view;
};

/// The queries of one pass, and where their results go.
template <query_source Source, class Problem = typename Source::problem_type>
struct batch_pass {
    Source source;
    /// The numbers of the queries, or null for all.
    const std::size_t* chosen;
    std::size_t count;
    std::uint32_t max_expansions;
    query_outcome<typename Problem::cost>* outcomes;
    bool wants_paths;
    span<path_step<Problem>> paths;
    unsigned long long* steps_used;

    /// A path that does not fit leaves its cost and length, with `out_of_memory`.
    __host__ __device__ void answer(team auto& team, std::size_t place, search_storage<Problem>& storage,
                                    stage_view<Problem> stage, open_way<Problem>* mail = nullptr) const {
        const std::size_t number = chosen == nullptr ? place : chosen[place];
        const search_query<Problem> query = source(number);
        auto found = search_in_team(team, query.problem, query.start, storage, stage, max_expansions, mail);
        if (wants_paths && found.status == status::ok) {
            // A path that cannot fit must not take the room of shorter ones.
            const bool may_fit =
                holds_for_all(team, !leads(team) || load_fresh(steps_used) + found.path_length <= paths.size());
            if (may_fit) found.path_offset = draw(team, steps_used, found.path_length);
            if (!may_fit || found.path_offset + found.path_length > paths.size()) {
                found.status = status::out_of_memory;
            } else if (share_of_warp(team).first == 0) {
                copy_path(query.problem, storage, found, paths.data() + found.path_offset, warp_of(team).share());
            }
        }
        if (leads(team)) outcomes[number] = found;
    }
};

template <query_source Source, class Problem = typename Source::problem_type>
struct batch_job {
    static constexpr int least_blocks = astar_tuning::batch_blocks;

    batch_pass<Source> pass;
    crew_view<Problem> crew;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        crew.share_out(team, place, pass.count, [&](std::size_t number, auto& storage, auto stage) {
            pass.answer(team, number, storage, stage);
        });
    }
};

template <query_source Source, class Problem = typename Source::problem_type>
struct huge_queries_job {
    batch_pass<Source> pass;
    crew_view<Problem> crew;
    open_way<Problem>* mail;

    __device__ void operator()(whole_grid& team) const {
        crew.share_out(
            team, {0, 0, dynamic_shared_memory()}, pass.count,
            [&](std::size_t number, auto& storage, auto stage) { pass.answer(team, number, storage, stage, mail); });
    }
};

/// Does not block.
template <executor Executor, query_source Source, class Problem = typename Source::problem_type>
void run_pass(const Executor& on, const batch_pass<Source>& pass, search_room room) {
    if (pass.count == 0) return;
    crew plan = crew_for<batch_job<Source>, Problem>(on, pass.count, room);
    // The table of a hashed search is only safe within a block, and only a block counts its expansions.
    if constexpr (std::same_as<Executor, device> && indexed_problem<Problem>) {
        if (pass.count * astar_tuning::huge_nodes <= room.nodes && pass.max_expansions == infinite<std::uint32_t>) {
            const auto threads =
                cuda::round_up(static_cast<std::size_t>(astar_tuning::threads_per_root * std::sqrt(room.nodes)),
                               std::size_t{job_threads});
            plan.teams = 1;
            plan.room.open = std::max(room.open, usual_open(room.nodes, threads));
            const crew_memory<Problem> memory(on, plan);
            buffer<open_way<Problem>> mail(on, 2 * threads);
            return run_job(on, threads, huge_queries_job<Source>{pass, memory.view, mail.data()},
                           memory.view.jobs().storage_bytes);
        }
    }
    const crew_memory<Problem> memory(on, plan);
    run_jobs(on, memory.view.jobs(), batch_job<Source>{pass, memory.view});
}

}  // namespace detail::astar
}  // namespace cuseek
