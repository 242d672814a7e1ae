// The solver's best tour of each problem, with its timeline and neighbours, in the executor's memory.
#pragma once

#include <cuseek/routing/check.cuh>
#include <cuseek/routing/neighbours.cuh>

#include <cstddef>
#include <utility>
#include <vector>

namespace cuseek::detail::routing {

template <routing_problem Problem>
struct tour_record {
    whole_timeline<Problem> line;
    std::size_t first_stop;
    near_list<city>* near;
    tree_of<Problem> tree;
};

struct list_neighbours {
    template <routing_problem Problem>
    __host__ __device__ void operator()(const tour_record<Problem>& tour, int id) const {
        tour.near[id] = nearest_to<city>(tour.line.stops, tour.tree, id);
    }
};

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
            on_host.push_back({line, stops, near_.data() + stops, tree_if_many(on, problem.distances)});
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
    tree_of<Problem> tree_if_many([[maybe_unused]] const executor auto& on,
                                  [[maybe_unused]] const Distances& distances) {
        if constexpr (has_points<Distances>) {
            if (distances.size() >= route_tuning::least_tree_cities)
                return span_of(trees_.emplace_back(copy_to(on, make_tree(to_host(on, distances.points)))));
        }
        return {};
    }

    buffer<near_list<city>> near_;
    buffer<std::byte> timelines_;
    std::vector<buffer<typename tree_of<Problem>::value_type>> trees_;
};

template <routing_problem Problem>
struct first_tour_job {
    const tour_record<Problem>* tours;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const tour_record<Problem> tour = tours[place.number];
        if (tour.tree.empty()) go_to_nearest(team, tour.line, tour.near, {}, 0);
    }
};

/// Orders points much as any metric does, and unlike the caller's is sure to work on the host.
struct squared_gap {
    using cost = double;

    template <std::size_t Axes>
    __host__ __device__ double operator()(const point<Axes>& a, const point<Axes>& b) const {
        return smaller(squared_distance(a, b), highest<double>);
    }
};

/// Each step of such a tour waits for the last, which the host gets through ten times as fast as a GPU thread.
template <routing_problem Problem>
void write_long_first_tour(const executor auto& on, const tour_record<Problem>& tour) {
    const std::vector points = to_host(on, tour.line.stops.problem.distances.points);
    const std::vector near = to_host(on, span(tour.near, points.size()));
    std::vector tree = to_host(on, tour.tree);
    route_problem stand_in{coordinates(points, squared_gap{})};
    using line_type = whole_timeline<decltype(stand_in)>;
    std::vector<city> order(points.size() + 1);
    buffer<std::byte> memory(host{}, line_type::bytes_for(points.size()));
    solo_team alone;
    go_to_nearest(alone, line_type({stand_in}, order.data(), memory.data()), near.data(), span_of(tree), 0);
    on.copy_bytes(tour.line.order, order.data(), span_of(order).size_bytes());
    on.synchronize();
}

/// Makes each tour go to the nearest city that is left.
template <routing_problem Problem>
void write_first_tours(const executor auto& on, const tour_set<Problem>& tours) {
    run_jobs(on, {tours.on_host.size()}, first_tour_job<Problem>{tours.records.data()});
    if constexpr (has_points<typename Problem::distances_type>) {
        for (const tour_record<Problem>& tour : tours.on_host) {
            if (!tour.tree.empty()) write_long_first_tour(on, tour);
        }
    }
}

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
