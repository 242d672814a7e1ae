// The public calls on a caller's tours, as jobs: a team loads one tour into its own scratch, and works on it.
#pragma once

#include <cuseek/routing/descent.cuh>
#include <cuseek/routing/moves.cuh>

#include <cstddef>

namespace cuseek::detail::routing {

/// Copies a tour into `line.order`. Returns false, to all members, unless it holds each city once, from the depot.
template <routing_problem Problem>
__host__ __device__ bool load(team auto& team, const whole_timeline<Problem>& line, const city* tour) {
    const auto last = static_cast<city>(line.last());
    int is_whole = 1;
    for (const city at : indices(0, last + 1, team.share())) {
        const city id = at == last ? last : tour[at];
        if (at < last && (id >= last || (at == 0) != (id == 0))) is_whole = 0;
        line.order[at] = id < last ? id : last;
        store_fresh(&line.position[line.order[at]], at);
    }
    team.sync();
    // Of two positions with one city, only one can have been noted.
    for (const city at : indices(0, last, team.share())) is_whole &= line.position[line.order[at]] == at;
    return team.argmin(indexed{is_whole, 0}).value == 1;
}

/// `Work` has `bytes_for(cities)` of its own scratch, takes each good tour, and `refuse`s the others.
template <routing_problem Problem, class Work>
struct tour_job {
    Problem problem;
    const city* tours;
    Work work;
    std::byte* memory = nullptr;

    [[nodiscard]] __host__ __device__ std::size_t order_bytes() const {
        return cuda::round_up((problem.size() + 1) * sizeof(city), std::size_t{16});
    }
    [[nodiscard]] __host__ __device__ std::size_t line_bytes() const {
        return order_bytes() + whole_timeline<Problem>::bytes_for(problem.size());
    }
    [[nodiscard]] __host__ __device__ std::size_t team_bytes() const {
        return line_bytes() + Work::bytes_for(problem.size());
    }

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        std::byte* const own = memory + place.team_number * team_bytes();
        const whole_timeline<Problem> line({problem}, reinterpret_cast<city*>(own), own + order_bytes());
        if (!load(team, line, tours + place.number * problem.size())) return work.refuse(team, line, place.number);
        line.build(team);
        work(team, line, place.number, own + line_bytes());
    }
};

template <routing_problem Problem, class Work>
void work_on_tours(const executor auto& on, const Problem& problem, span<const city> tours, std::size_t useful_threads,
                   const Work& work) {
    const std::size_t count = tours.size() / problem.size();
    tour_job<Problem, Work> job{problem, tours.data(), work};
    buffer<std::byte> memory(on, spread_team_count<decltype(job)>(on, count, useful_threads) * job.team_bytes());
    job.memory = memory.data();
    spread_jobs(on, count, useful_threads, job);
}

struct without_scratch {
    __host__ __device__ static std::size_t bytes_for(std::size_t /*cities*/) { return 0; }
};

template <cost Cost>
struct pricing : without_scratch {
    Cost* costs;

    __host__ __device__ void operator()(team auto& team, const auto& line, std::size_t tour,
                                        std::byte* /*scratch*/) const {
        const Cost total = line.tour_cost(team);
        if (leads(team)) costs[tour] = total;
    }
    __host__ __device__ void refuse(team auto& team, const auto& /*line*/, std::size_t tour) const {
        if (leads(team)) costs[tour] = infinite<Cost>;
    }
};

template <cost Cost>
struct overall_search : without_scratch {
    unsigned kinds;
    route_move<Cost>* moves;

    __host__ __device__ void operator()(team auto& team, const auto& line, std::size_t tour,
                                        std::byte* /*scratch*/) const {
        const priced_move<Cost> best = best_of_all(team, line, kinds);
        if (leads(team)) moves[tour] = to_route_move(best);
    }
    __host__ __device__ void refuse(team auto& team, const auto& /*line*/, std::size_t tour) const {
        if (leads(team)) moves[tour] = {move_kind::bad_tour};
    }
};

template <cost Cost>
struct search_by_position : without_scratch {
    unsigned kinds;
    route_move<Cost>* moves;

    __host__ __device__ void operator()(team auto& team, const auto& line, std::size_t tour,
                                        std::byte* /*scratch*/) const {
        route_move<Cost>* const own = moves + tour * line.last();
        if (leads(team)) own[0] = {};
        best_of_each(team, line, kinds, [&](int i, const route_move<Cost>& best) { own[i] = best; });
    }
    __host__ __device__ void refuse(team auto& team, const auto& line, std::size_t tour) const {
        for (const int i : indices(0, line.last(), team.share())) moves[tour * line.last() + i] = {move_kind::bad_tour};
    }
};

template <routing_problem Problem>
struct descending : pricing<typename Problem::cost> {
    unsigned kinds;
    /// Null to do without near moves.
    const near_list<city>* near;
    city* tours;

    __host__ __device__ static std::size_t bytes_for(std::size_t cities) { return descent<Problem>::bytes_for(cities); }

    __host__ __device__ void operator()(team auto& team, const whole_timeline<Problem>& line, std::size_t tour,
                                        std::byte* scratch) const {
        const descent<Problem> down(line, scratch);
        if (near != nullptr) down.by_near_moves(team, near, ~std::size_t{0});
        down.by_all_moves(team, kinds);
        for (const int at : indices(0, line.last(), team.share())) tours[tour * line.last() + at] = line.order[at];
        pricing<typename Problem::cost>::operator()(team, line, tour, scratch);
    }
};

template <cost Cost>
struct apply_to_position {
    const city* before;
    city* after;
    const route_move<Cost>* moves;
    int cities;

    __host__ __device__ void operator()(std::size_t index) const {
        const auto [kind, i, j, delta] = moves[index / cities];
        const auto at = static_cast<int>(index % cities);
        if (is_move(kind, i, j, cities)) after[index] = before[index - at + splice_of(kind, i, j).source_of(at)];
    }
};

}  // namespace cuseek::detail::routing
