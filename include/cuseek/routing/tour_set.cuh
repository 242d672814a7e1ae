// The solver's best tour of each problem, with its timeline and neighbours, in the executor's memory.
#pragma once

#include <cuseek/routing/check.cuh>
#include <cuseek/routing/neighbours.cuh>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace cuseek::detail::routing {

template <routing_problem Problem>
struct tour_record {
    whole_timeline<Problem> line;
    std::size_t first_stop;
    near_list<city>* near;
    sorted_axis along;
};

struct list_neighbours {
    template <routing_problem Problem>
    __host__ __device__ void operator()(const tour_record<Problem>& tour, int id) const {
        tour.near[id] = nearest_to<city>(tour.line.stops, tour.along, id);
    }
};

/// The cities sorted along their widest axis, and then the rank of each.
template <std::size_t Axes>
std::vector<city> sort_along_widest(const std::vector<point<Axes>>& points, int& axis) {
    double widest = -1;
    for (std::size_t tried = 0; tried < Axes; ++tried) {
        const auto [low, high] = std::ranges::minmax(points, {}, [&](const point<Axes>& at) { return at[tried]; });
        if (high[tried] - low[tried] <= widest) continue;
        widest = high[tried] - low[tried];
        axis = static_cast<int>(tried);
    }
    std::vector<city> sorted(points.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::stable_sort(sorted, std::less<>{}, [&](city id) {
        // With ties in the order of the other axes, a row of points across the sweep has its nearest side by side.
        return std::pair(points[id][axis], points[id]);
    });
    sorted.resize(2 * points.size());
    for (city rank = 0; rank < points.size(); ++rank) sorted[points.size() + sorted[rank]] = rank;
    return sorted;
}

template <routing_problem Problem>
class tour_set {
public:
    /// The orders are left unwritten. Blocks.
    tour_set(const executor auto& on, span<const Problem> problems) {
        std::size_t stops = 0;
        std::size_t bytes = 0;
        for (const Problem& problem : problems) {
            stops += problem.size() + 1;
            bytes += whole_timeline<Problem>::bytes_for(problem.size());
        }
        orders = {on, stops};
        near_ = {on, stops};
        timelines_ = {on, bytes};
        stops = bytes = 0;
        for (const Problem& problem : problems) {
            const whole_timeline<Problem> line({problem}, orders.data() + stops, timelines_.data() + bytes);
            on_host.push_back({line, stops, near_.data() + stops, sort_if_many(on, problem.distances)});
            stops += problem.size() + 1;
            bytes += whole_timeline<Problem>::bytes_for(problem.size());
        }
        records = copy_to(on, on_host);
        for_each(on, stops, each_stop<tour_record<Problem>, list_neighbours>{span_of(records), {}});
    }

    /// Each tour and its last stop, end to end.
    buffer<city> orders;
    buffer<tour_record<Problem>> records;
    std::vector<tour_record<Problem>> on_host;

private:
    template <route_distances Distances>
    sorted_axis sort_if_many([[maybe_unused]] const executor auto& on, const Distances& distances) {
        sorted_axis along;
        if constexpr (has_points<Distances>) {
            if (distances.size() >= route_tuning::least_sorted_cities) {
                along.sorted =
                    axes_.emplace_back(copy_to(on, sort_along_widest(to_host(on, distances.points), along.axis)))
                        .data();
                along.rank = along.sorted + distances.size();
            }
        }
        return along;
    }

    buffer<near_list<city>> near_;
    buffer<std::byte> timelines_;
    std::vector<buffer<city>> axes_;
};

template <routing_problem Problem>
struct first_tour_job {
    const tour_record<Problem>* tours;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const tour_record<Problem> tour = tours[place.number];
        go_to_nearest(team, tour.line, tour.near, tour.along, 0);
    }
};

/// Brings each timeline up to date with its order, and notes its cost.
template <routing_problem Problem>
struct refresh_job {
    const tour_record<Problem>* tours;
    typename Problem::cost* costs;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const whole_timeline<Problem> line = tours[place.number].line;
        line.build(team);
        const auto total = line.tour_cost(team);
        if (leads(team)) costs[place.number] = total;
    }
};

}  // namespace cuseek::detail::routing
