// What a caller asks of routing, and what comes back. See docs/routing.md.
#pragma once

#include <cuseek/core/setting.cuh>
#include <cuseek/core/status.cuh>
#include <cuseek/routing/distances.cuh>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <vector>

namespace cuseek {

/// A move's positions are packed into 20 bits each.
inline constexpr std::size_t max_cities = (std::size_t{1} << 20) - 1;

/// The sum of the arrival times.
struct least_latency {
    using number = int;
    static constexpr bool counts_arrivals = true;
    static constexpr bool is_weighted = false;
};

struct least_length {
    using number = int;
    static constexpr bool counts_arrivals = false;
    static constexpr bool is_weighted = false;
};

/// The sum of weight times arrival time, plus a multiple of the length. No number may be negative.
template <cost Number>
struct weighted_latency {
    using number = Number;
    static constexpr bool counts_arrivals = true;
    static constexpr bool is_weighted = true;

    /// One for each city, or none if all are 1. The depot's counts for the return of a closed tour.
    array_view<const Number> weights = {};
    /// The time from arriving at each city to leaving it, or none. The depot's delays the start.
    array_view<const Number> service = {};
    Number length_factor = 0;
};

template <class T>
concept route_objective = std::same_as<T, least_latency> || std::same_as<T, least_length> ||
                          std::same_as<T, weighted_latency<typename T::number>>;

enum class route_end : std::uint8_t { closed, open };

/// A view: the arrays stay the caller's, in the executor's memory.
template <route_distances Distances, route_objective Objective = least_latency>
struct route_problem {
    using distances_type = Distances;
    using objective_type = Objective;
    /// Of tours and moves.
    using cost =
        std::conditional_t<std::integral<typename Distances::cost> && std::integral<typename Objective::number>,
                           std::int64_t, double>;

    Distances distances;
    Objective objective = {};
    route_end end = route_end::closed;

    [[nodiscard]] __host__ __device__ int size() const { return static_cast<int>(distances.size()); }
};

template <class Distances, class Objective = least_latency>
route_problem(Distances, Objective = {}, route_end = {}) -> route_problem<Distances, Objective>;

template <class T>
concept routing_problem = std::same_as<T, route_problem<typename T::distances_type, typename T::objective_type>>;

template <cost Cost>
struct route_progress {
    /// Of the best tour so far; for a batch, the sum over its problems.
    Cost cost;
    /// By each search.
    std::size_t iterations;
    double seconds;
};

template <cost Cost>
struct route_options {
    /// The search ends with the first budget to run out. With neither, the iterations follow the size.
    setting<double> max_seconds = {};
    setting<std::size_t> max_iterations = {};
    /// How many searches run side by side. By default, as many as the GPU holds at once, and a few on the host.
    setting<std::uint32_t> population = {};
    std::uint64_t seed = 0;
    /// A tour to improve, in host memory; for a batch, one for each problem, end to end.
    id_span<const city> start = {};
    /// Called after each epoch. Returning false ends the search.
    std::function<bool(const route_progress<Cost>&)> progress = {};
    /// Problems of up to this many cities are solved exactly. From 3 to 26.
    setting<std::uint32_t> exact_cities = {};
};

template <cost Cost>
struct route {
    /// `ok` or `out_of_memory`.
    cuseek::status status = status::out_of_memory;
    /// Each city once, from the depot.
    std::vector<city> tour;
    Cost cost = infinite<Cost>;
    bool is_optimal = false;
    /// With the seed, these two repeat a search that had no time budget.
    std::size_t iterations = 0;
    std::size_t population = 0;
};

}  // namespace cuseek
