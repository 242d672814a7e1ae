// The cities of a problem as a search sees them: a path from stop 0 to a last stop, both of which stay in place.
// A closed tour's last stop is the depot again, and an open path's is reached from anywhere for nothing. Since the
// last stop waits for every leg, a multiple of the length is just more weight on it.
#pragma once

#include <cuseek/routing/problem.cuh>

#include <concepts>
#include <type_traits>

namespace cuseek::detail::routing {

template <routing_problem Problem>
inline constexpr bool is_weighted = Problem::objective_type::is_weighted;

/// Unweighted, this counts cities, and a narrow product is cheaper.
template <routing_problem Problem>
using weight_of = std::conditional_t<is_weighted<Problem>, typename Problem::cost, int>;

template <routing_problem Problem, bool = is_weighted<Problem>>
struct stop {
    /// Lets one instruction load a point.
    alignas(sizeof(typename Problem::distances_type::site) % 16 == 0 ? 16
                                                                     : alignof(typename Problem::distances_type::site))
        typename Problem::distances_type::site site;
};

template <routing_problem Problem>
struct stop<Problem, true> : stop<Problem, false> {
    typename Problem::cost weight;
    typename Problem::cost service;
};

/// All the cities, read from the caller's arrays.
template <routing_problem Problem>
struct all_stops {
    using problem_type = Problem;
    Problem problem;

    [[nodiscard]] __host__ __device__ int last() const { return problem.size(); }
    [[nodiscard]] __host__ __device__ bool ends_free() const { return problem.end == route_end::open; }

    __host__ __device__ stop<Problem> operator[](int id) const {
        using cost = typename Problem::cost;
        const city at = id == last() ? 0 : id;
        if constexpr (is_weighted<Problem>) {
            const auto& [weights, service, factor] = problem.objective;
            return {{problem.distances.site_of(at)},
                    weights.empty() ? 1 : static_cast<cost>(weights[at]),
                    service.empty() ? 0 : static_cast<cost>(service[at])};
        } else {
            return {problem.distances.site_of(at)};
        }
    }

    /// The weight that waits for the last leg.
    [[nodiscard]] __host__ __device__ weight_of<Problem> final_weight() const {
        if constexpr (is_weighted<Problem>) {
            return (ends_free() ? 0 : (*this)[0].weight) +
                   static_cast<typename Problem::cost>(problem.objective.length_factor);
        } else {
            return ends_free() ? 0 : 1;
        }
    }
};

/// Consecutive stops of a tour, copied in that order. Whatever follows them counts as weight on the last.
template <routing_problem Problem>
struct stretch_stops {
    using problem_type = Problem;
    Problem problem;
    const stop<Problem>* stops;
    int last_id;
    bool is_last_free;
    weight_of<Problem> weight_from_last;

    [[nodiscard]] __host__ __device__ int last() const { return last_id; }
    [[nodiscard]] __host__ __device__ bool ends_free() const { return is_last_free; }
    __host__ __device__ stop<Problem> operator[](int id) const { return stops[id]; }
    [[nodiscard]] __host__ __device__ weight_of<Problem> final_weight() const { return weight_from_last; }
};

template <class T>
concept stop_list =
    std::same_as<T, all_stops<typename T::problem_type>> || std::same_as<T, stretch_stops<typename T::problem_type>>;

template <stop_list Stops>
using cost_of = typename Stops::problem_type::cost;

/// A stop, and whether the way to it costs nothing.
template <routing_problem Problem>
struct destination : stop<Problem> {
    bool is_free;
};

template <stop_list Stops>
__host__ __device__ destination<typename Stops::problem_type> destination_of(const Stops& stops, int id) {
    return {stops[id], stops.ends_free() && id == stops.last()};
}

template <routing_problem Problem>
__host__ __device__ auto distance(const Problem& problem, const stop<Problem>& from, const destination<Problem>& to) {
    const auto length = problem.distances.between(from.site, to.site);
    return to.is_free ? 0 : length;
}

template <stop_list Stops>
__host__ __device__ auto distance(const Stops& stops, int from, int to) {
    return distance(stops.problem, stops[from], destination_of(stops, to));
}

/// The same number, in a form that the compiler widens and multiplies without a sign.
template <cost T>
__host__ __device__ auto never_negative(T value) {
    if constexpr (std::same_as<T, int>) {
        return static_cast<unsigned>(value);
    } else {
        return value;
    }
}

/// The time from arriving at one stop to arriving at another.
template <routing_problem Problem>
__host__ __device__ auto leg(const Problem& problem, const stop<Problem>& from, const destination<Problem>& to) {
    auto time = static_cast<typename Problem::cost>(never_negative(distance(problem, from, to)));
    if constexpr (is_weighted<Problem>) time += from.service;
    return time;
}

template <stop_list Stops>
__host__ __device__ cost_of<Stops> leg(const Stops& stops, int from, int to) {
    return leg(stops.problem, stops[from], destination_of(stops, to));
}

/// How much less weight waits once this stop is served.
template <stop_list Stops>
__host__ __device__ auto weight_served(const Stops& stops, int id) {
    if constexpr (is_weighted<typename Stops::problem_type>) {
        return stops[id].weight;
    } else {
        return Stops::problem_type::objective_type::counts_arrivals ? 1 : 0;
    }
}

}  // namespace cuseek::detail::routing
