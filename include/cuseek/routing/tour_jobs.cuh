// The public calls on a caller's tours, as jobs: a team loads one tour into its own scratch, and works on it.
#pragma once

#include <cuseek/routing/descent.cuh>
#include <cuseek/routing/moves.cuh>

#include <concepts>
#include <cstddef>

namespace cuseek::detail::routing {

/// Builds the timeline of a tour, safely even if it is bad. Unless it holds each city once, from the depot, some member
/// gets false.
template <routing_problem Problem>
__host__ __device__ bool load(team auto& team, const whole_timeline<Problem>& line, const city* tour) {
    const auto last = static_cast<city>(line.last());
    constexpr unsigned in_flight = 4;
    const auto stride = static_cast<city>(team.share().stride);
    for (const city first : indices(0, last + 1, {team.share().first, in_flight * stride})) {
        city ids[in_flight];
        for (unsigned step = 0; step < in_flight; ++step)
            ids[step] = first + step * stride < last ? tour[first + step * stride] : last;
        for (unsigned step = 0, at = first; step < in_flight && at <= last; ++step, at += stride) {
            const city id = line.order[at] = smaller(ids[step], last);
#ifdef __CUDA_ARCH__
            atomicExch(&line.position[id], at);  // a bad tour has a city twice
#else
            line.position[id] = at;
#endif
        }
    }
    team.sync();
    line.template build<false>(team);
    bool is_whole = true;
    // Of two positions with one city, only one can have been noted.
    for (const city at : indices(0, last, team.share())) {
        const city id = line.order[at];
        is_whole = is_whole && id != last && (at == 0) == (id == 0) && line.position[id] == at;
    }
    return is_whole;
}

struct loaded_tour {
    std::size_t number;
    /// What `load` told this member.
    bool seems_whole;
    /// Null if the timeline is in a block's storage. It starts with a cost of `infinite`.
    std::byte* scratch;
};

/// Work that only reads the timeline.
struct only_reading {
    __host__ __device__ static std::size_t bytes_for(std::size_t /*cities*/) { return 16; }
};

/// `Work` gets `bytes_for(cities)` of scratch.
template <routing_problem Problem, class Work>
struct tour_job {
    Problem problem;
    const city* tours;
    Work work;
    /// Null if each block builds a timeline of its own in its storage, which saves the grid three barriers.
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
        const city* const tour = tours + place.number * problem.size();
        std::byte* const own = memory == nullptr ? place.storage : memory + place.team_number * team_bytes();
        const whole_timeline<Problem> line({problem}, reinterpret_cast<city*>(own), own + order_bytes());
        std::byte* const scratch = memory == nullptr ? nullptr : own + line_bytes();
        using cost = typename Problem::cost;
        if (scratch != nullptr && leads(team)) *reinterpret_cast<cost*>(scratch) = infinite<cost>;
        auto block = block_of(team);
        const bool seems_whole = memory == nullptr ? load(block, line, tour) : load(team, line, tour);
        work(team, line, loaded_tour{place.number, seems_whole, scratch});
    }
};

template <routing_problem Problem, class Work>
void work_on_tours(const executor auto& on, const Problem& problem, span<const city> tours, std::size_t useful_threads,
                   const Work& work) {
    const std::size_t count = tours.size() / problem.size();
    tour_job<Problem, Work> job{problem, tours.data(), work};
    const bool stays_in_block = std::derived_from<Work, only_reading> && job.team_bytes() <= route_tuning::search_bytes;
    const job_list jobs{count, stays_in_block ? job.team_bytes() : 0};
    buffer<std::byte> memory(
        on, stays_in_block ? 0 : spread_team_count<decltype(job)>(on, jobs, useful_threads) * job.team_bytes());
    job.memory = memory.data();
    spread_jobs(on, jobs, useful_threads, job);
}

template <cost Cost>
struct pricing : only_reading {
    Cost* costs;

    __host__ __device__ void operator()(team auto& team, const auto& line, loaded_tour tour) const {
        const Cost total = holds_for_all(team, tour.seems_whole) ? line.tour_cost(team) : infinite<Cost>;
        if (leads(team)) costs[tour.number] = total;
    }
};

template <cost Cost>
struct overall_search : only_reading {
    unsigned kinds;
    route_move<Cost>* moves;

    __host__ __device__ void operator()(team auto& team, const auto& line, loaded_tour tour) const {
        // A refusal wins the argmin, which saves a barrier of its own.
        const auto best =
            team.argmin(tour.seems_whole ? best_of_all(team, line, kinds, reinterpret_cast<Cost*>(tour.scratch))
                                         : priced(lowest<Cost>, move_kind::bad_tour, 0, 0));
        if (leads(team)) moves[tour.number] = to_route_move(best);
    }
};

template <cost Cost>
struct search_by_position : only_reading {
    unsigned kinds;
    route_move<Cost>* moves;

    __host__ __device__ void operator()(team auto& team, const auto& line, loaded_tour tour) const {
        route_move<Cost>* const own = moves + tour.number * line.last();
        if (holds_for_all(team, tour.seems_whole)) {
            if (leads(team)) own[0] = {};
            best_of_each(team, line, kinds, [&](int i, const route_move<Cost>& best) { own[i] = best; });
        } else {
            for (const int i : indices(0, line.last(), team.share())) own[i] = {move_kind::bad_tour};
        }
    }
};

template <routing_problem Problem>
struct descending {
    pricing<typename Problem::cost> price;
    unsigned kinds;
    /// Null to do without near moves.
    const near_list<city>* near;
    city* tours;

    __host__ __device__ static std::size_t bytes_for(std::size_t cities) { return descent<Problem>::bytes_for(cities); }

    __host__ __device__ void operator()(team auto& team, const whole_timeline<Problem>& line, loaded_tour tour) const {
        if (holds_for_all(team, tour.seems_whole)) {
            descent<Problem>(line, tour.scratch).to_the_end(team, kinds, near);
            for (const int at : indices(0, line.last(), team.share()))
                tours[tour.number * line.last() + at] = line.order[at];
        }
        price(team, line, tour);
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
