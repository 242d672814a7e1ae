// The best tour of a few cities, by Held and Karp's programme over subsets. The weight that waits for a leg depends
// only on the set already visited, so it serves latency as it does length.
#pragma once

#include <cuseek/components/subsets.cuh>
#include <cuseek/routing/tour_set.cuh>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace cuseek::detail::routing {

inline constexpr unsigned most_exact_cities = 26;

/// Member m of a set is city m + 1.
template <routing_problem Problem>
class held_karp {
public:
    using cost = typename Problem::cost;

    static std::size_t entries_for(std::size_t cities) {
        return (cities + 1) * (cities + 1) + ((cities - 1) << (cities - 1));
    }

    __host__ __device__ held_karp(const whole_timeline<Problem>& line, cost* memory)
        : line_(line), size_(line.last() - 1), side_(line.last() + 1), legs_(memory), table_(memory + side_ * side_) {}

    /// Writes the order.
    __host__ __device__ void solve(team auto& team) const {
        for (const int pair : indices(0, side_ * side_, team.share()))
            legs_[pair] = leg(line_.stops, pair / side_, pair % side_);
        team.sync();
        for (int size = 1; size <= size_; ++size) {
            for (const unsigned set : k_subsets<unsigned>(size_, size, scan_share(team))) fill(set);
            team.sync();
        }
        if (leads(team)) trace_back();
    }

private:
    /// The least cost of visiting a set and ending at one of its members.
    [[nodiscard]] __host__ __device__ cost& best(unsigned set, int member) const {
        return table_[(std::size_t{1} << size_) * member + set];
    }

    [[nodiscard]] __host__ __device__ cost waiting_after(unsigned visited) const {
        if constexpr (!Problem::objective_type::counts_arrivals) return 1;
        cost waiting = line_.stops.final_weight();
        for (const int member : members(full_set<unsigned>(size_) ^ visited))
            waiting += weight_served(line_.stops, member + 1);
        return waiting;
    }

    /// The least cost of visiting a set and going on to a stop, and the stop before that one.
    [[nodiscard]] __host__ __device__ indexed<cost> best_way(unsigned visited, int to, cost waiting) const {
        if (visited == 0) return {waiting * legs_[to], 0};
        indexed<cost> way{infinite<cost>, 0};
        for (const int member : members(visited)) {
            const cost total = best(visited, member) + waiting * legs_[(member + 1) * side_ + to];
            if (total < way.value) way = {total, member + 1};
        }
        return way;
    }

    __host__ __device__ void fill(unsigned set) const {
        const cost waiting = waiting_after(set);
        for (const int member : members(set))
            best(set, member) =
                best_way(set ^ 1U << member, member + 1, waiting + weight_served(line_.stops, member + 1)).value;
    }

    __host__ __device__ void trace_back() const {
        auto visited = full_set<unsigned>(size_);
        int to = line_.last();
        for (int at = line_.last(); at > 0; --at) {
            line_.order[at] = to;
            to = best_way(visited, to, waiting_after(visited)).index;
            if (to != 0) visited ^= 1U << (to - 1);
        }
        line_.order[0] = 0;
    }

    whole_timeline<Problem> line_;
    int size_;
    int side_;
    cost* legs_;
    cost* table_;
};

template <routing_problem Problem>
struct exact_job {
    const tour_record<Problem>* tours;
    const unsigned* chosen;
    typename Problem::cost* tables;
    std::size_t table_entries;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        held_karp<Problem>(tours[chosen[place.number]].line, tables + place.team_number * table_entries).solve(team);
    }
};

/// Solves the chosen tours, which all have this many cities.
template <routing_problem Problem>
void solve_exactly(const executor auto& on, const tour_set<Problem>& tours, const std::vector<unsigned>& chosen,
                   std::size_t cities) {
    using cost = typename Problem::cost;
    const std::size_t entries = held_karp<Problem>::entries_for(cities);
    const std::size_t threads = binomial(static_cast<int>(cities) - 1, static_cast<int>(cities) / 2);
    const auto numbers = copy_to(on, chosen);
    const std::size_t room = std::max<std::size_t>(
        std::min(route_tuning::exact_group_bytes, on.bytes_left() / 2) / (entries * sizeof(cost)), 1);
    const bool fits_at_once = spread_team_count<exact_job<Problem>>(on, {chosen.size()}, threads) <= room;
    const std::size_t group = fits_at_once ? chosen.size() : room;
    for (std::size_t first = 0; first < chosen.size(); first += group) {
        const std::size_t count = std::min(group, chosen.size() - first);
        buffer<cost> tables(on, spread_team_count<exact_job<Problem>>(on, {count}, threads) * entries);
        spread_jobs(on, {count}, threads,
                    exact_job<Problem>{tours.records.data(), numbers.data() + first, tables.data(), entries});
    }
}

}  // namespace cuseek::detail::routing
