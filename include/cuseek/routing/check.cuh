// Makes sure that a problem's numbers are usable, and that no cost or delta can overflow.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/detail/binary_search.cuh>
#include <cuseek/routing/splice.cuh>
#include <cuseek/routing/stops.cuh>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace cuseek::detail::routing {

/// Calls `action(record, id)` for each stop of a list of records, whose `first_stop` counts the stops before them.
template <class Record, class Action>
struct each_stop {
    span<Record> records;
    Action action;

    __host__ __device__ void operator()(std::size_t stop) const {
        const auto starts_later = [&](std::size_t index) { return records[index].first_stop > stop; };
        Record& record = records[first_where(std::size_t{0}, records.size(), starts_later) - 1];
        action(record, static_cast<int>(stop - record.first_stop));
    }
};

template <cost T>
__host__ __device__ bool is_amount(T number) {
    return !is_negative(number) && number < infinite<T>;
}

enum flaw : int { bad_coordinate, bad_distance, no_distance, not_symmetric, bad_weight };

template <routing_problem Problem>
struct survey {
    all_stops<Problem> stops;
    std::size_t first_stop;
    /// Maxima are kept negated, since only the minimum has an atomic.
    double minus_farthest = 0;
    double minus_heaviest = 0;
    double minus_service = 0;
    std::uint64_t first_flaw = infinite<std::uint64_t>;
};

struct survey_city {
    template <routing_problem Problem>
    __host__ __device__ void operator()(survey<Problem>& found, int id) const {
        const double farthest = measure(found, id);
        if (farthest > 0) lower_to(&found.minus_farthest, -farthest);
        if constexpr (is_weighted<Problem>) {
            const stop<Problem> own = found.stops[id];
            if (!is_amount(own.weight) || !is_amount(own.service)) report(found, bad_weight, id, id);
            if (own.weight > 0) lower_to(&found.minus_heaviest, -static_cast<double>(own.weight));
            if (own.service > 0) lower_to(&found.minus_service, -static_cast<double>(own.service));
        }
    }

private:
    __host__ __device__ static void report(auto& found, flaw kind, int from, int to) {
        lower_to(&found.first_flaw, packed_fields{kind, from, to, 0}.pack());
    }

    /// No two cities are further apart than the farthest is from its mirror image in the depot.
    template <routing_problem Problem>
        requires has_points<typename Problem::distances_type>
    __host__ __device__ static double measure(survey<Problem>& found, int id) {
        const auto own = found.stops[id].site;
        auto mirrored = found.stops[0].site;
        for (std::size_t axis = 0; axis < own.size(); ++axis) {
            if (!cuda::std::isfinite(own[axis])) report(found, bad_coordinate, id, id);
            mirrored[axis] += mirrored[axis] - own[axis];
        }
        const double across = found.stops.problem.distances.metric(mirrored, own);
        return is_nan(across) ? infinite<double> : across;  // its square overflowed
    }

    /// The longest way into a city.
    template <routing_problem Problem>
    __host__ __device__ static double measure(survey<Problem>& found, int id) {
        const auto& distances = found.stops.problem.distances;
        const auto own = found.stops[id].site;
        double longest = 0;
        for (int from = 0; from < found.stops.last(); ++from) {
            const auto length = distances.between(found.stops[from].site, own);
            if (!is_amount(length)) report(found, length > 0 ? no_distance : bad_distance, from, id);
            if (distances.symmetric && length != distances.between(own, found.stops[from].site))
                report(found, not_symmetric, from, id);
            longest = cuda::std::fmax(longest, static_cast<double>(length));
        }
        return longest;
    }
};

template <routing_problem Problem>
void check_arguments(const executor auto& on, const Problem& problem) {
    const auto& distances = problem.distances;
    const std::size_t cities = distances.size();
    require(cities >= 1 && cities <= max_cities, "a route has 1 to ", max_cities, " cities, not ", cities);
    if constexpr (has_points<decltype(distances)>) on.require_accessible(distances.points.data(), "points");
    if constexpr (requires { distances.function.side; }) {
        require(distances.function.entries.size() == cities * cities, "the matrix has ",
                distances.function.entries.size(), " entries for ", cities, " cities");
        on.require_accessible(distances.function.entries.data(), "matrix");
    }
    if constexpr (is_weighted<Problem>) {
        const auto& [weights, service, length_factor] = problem.objective;
        for (const auto& [numbers, what] : {std::pair{weights, "weights"}, std::pair{service, "service times"}}) {
            require(numbers.empty() || numbers.size() == cities, "there are ", numbers.size(), " ", what, " for ",
                    cities, " cities");
            on.require_accessible(numbers.data(), what);
        }
        require(is_amount(length_factor), "the length factor is negative or not finite");
    }
}

template <routing_problem Problem>
void judge(const survey<Problem>& found) {
    if (found.first_flaw != infinite<std::uint64_t>) {
        const auto [kind, from, to, unused] = packed_fields::unpack(found.first_flaw);
        require(kind != bad_coordinate, "a coordinate of city index ", to, " is not finite");
        require(kind != bad_weight, "the weight or service time of city index ", to, " is negative or not finite");
        const char* const why[] = {"", "is negative or NaN", "is infinite",
                                   "differs from the way back, in symmetric distances"};
        require(false, "the distance from city index ", from, " to ", to, " ", why[kind]);
    }
    const Problem& problem = found.stops.problem;
    using length = typename Problem::distances_type::cost;
    double longest = -found.minus_farthest;
    if constexpr (has_points<typename Problem::distances_type>) {
        if (std::integral<length>) longest += 2;
        if (!(longest < static_cast<double>(highest<length>))) {
            throw error(fault::overflow, "a city is ", -found.minus_farthest / 2,
                        " from the depot, so distances could overflow their ", 8 * sizeof(length), "-bit type");
        }
    }
    const double legs = problem.size();
    double weight = Problem::objective_type::counts_arrivals ? legs : 1;
    if constexpr (is_weighted<Problem>) {
        weight = legs * -found.minus_heaviest + static_cast<double>(problem.objective.length_factor) + 1;
    }
    // No term or partial sum of a delta is above four times the whole weight waiting for the longest tour.
    const double time = legs * (longest - found.minus_service) + 1;
    if (!(4 * weight * time < static_cast<double>(highest<typename Problem::cost>))) {
        throw error(fault::overflow, "costs could overflow 64 bits, with ", problem.size(),
                    " cities and distances of up to ", longest);
    }
}

/// Blocks.
template <routing_problem Problem>
void check_problems(const executor auto& on, span<const Problem> problems) {
    std::vector<survey<Problem>> surveys;
    std::size_t cities = 0;
    for (const Problem& problem : problems) {
        for_item("problem", surveys.size(), problems.size(), [&] { check_arguments(on, problem); });
        surveys.push_back({{problem}, cities});
        cities += problem.size();
    }
    auto found = copy_to(on, surveys);
    for_each(on, cities, each_stop<survey<Problem>, survey_city>{span_of(found), {}});
    on.copy_bytes(surveys.data(), found.data(), span_of(found).size_bytes());
    on.synchronize();
    for (std::size_t index = 0; index < surveys.size(); ++index)
        for_item("problem", index, surveys.size(), [&] { judge(surveys[index]); });
}

}  // namespace cuseek::detail::routing
