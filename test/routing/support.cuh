// Random problems, each beside a plain model of it that shares no code with the library.
#pragma once

#include "support/random.hpp"

#include <cuseek/routing.cuh>

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <numeric>
#include <vector>

namespace test {

using tour = std::vector<cuseek::city>;

template <class Cost>
struct plain_problem {
    std::vector<std::vector<Cost>> distance;
    std::vector<Cost> weight;
    std::vector<Cost> service;
    Cost length_factor = 0;
    bool is_open;

    plain_problem(std::size_t cities, bool is_open)
        : distance(cities, std::vector<Cost>(cities)), weight(cities, 1), service(cities), is_open(is_open) {}

    cuseek::route_end end() const { return is_open ? cuseek::route_end::open : cuseek::route_end::closed; }

    Cost cost(tour visits) const {
        if (!is_open) visits.push_back(0);
        Cost clock = 0;
        Cost total = 0;
        for (std::size_t at = 1; at < visits.size(); ++at) {
            const Cost length = distance[visits[at - 1]][visits[at]];
            clock += service[visits[at - 1]] + length;
            total += weight[visits[at]] * clock + length_factor * length;
        }
        return total;
    }
};

template <class Cost>
bool is_close(Cost a, Cost b, Cost scale) {
    return std::integral<Cost> ? a == b : std::abs(a - b) <= 1e-10 * (scale + 1);
}

inline tour identity_tour(std::size_t cities) {
    tour visits(cities);
    std::iota(visits.begin(), visits.end(), 0);
    return visits;
}

inline tour random_tour(random& draw, std::size_t cities) {
    tour visits = identity_tour(cities);
    for (std::size_t at = 2; at < cities; ++at) std::swap(visits[at], visits[1 + draw.below(at)]);
    return visits;
}

inline bool is_tour(tour visits, std::size_t cities) {
    if (visits.empty() || visits[0] != 0) return false;
    std::ranges::sort(visits);
    return visits == identity_tour(cities);
}

/// In steps of `unit`, so that a small side gives many duplicates.
template <std::size_t Axes>
std::vector<cuseek::point<Axes>> random_points(random& draw, std::size_t cities, std::size_t side, double unit) {
    std::vector<cuseek::point<Axes>> points(cities);
    for (auto& point : points) {
        for (double& coordinate : point) coordinate = draw.below(side) * unit;
    }
    return points;
}

inline std::int64_t tsplib_distance(const cuseek::point<2>& a, const cuseek::point<2>& b) {
    const volatile double across = (a[0] - b[0]) * (a[0] - b[0]);
    const volatile double along = (a[1] - b[1]) * (a[1] - b[1]);
    return static_cast<std::int64_t>(std::floor(std::sqrt(across + along) + 0.5));
}

// Each of these calls `use(problem, plain)`.

template <class Length = std::int32_t>
void with_plane_latency(const auto& on, random& draw, std::size_t cities, auto use) {
    const double unit = sizeof(Length) == 8 ? 1e8 + 0.1 : 0.1 + draw.below(20) * 0.1;
    const auto points = random_points<2>(draw, cities, draw.one_in(3) ? 4 : 1000, unit);
    plain_problem<std::int64_t> plain(cities, draw.one_in(2));
    for (std::size_t pair = 0; pair < cities * cities; ++pair)
        plain.distance[pair / cities][pair % cities] = tsplib_distance(points[pair / cities], points[pair % cities]);
    const auto held = copy_to(on, points);
    const cuseek::coordinates distances(held, cuseek::rounded<cuseek::euclidean, cuseek::rounding::nearest, Length>{});
    use(cuseek::route_problem{distances, cuseek::least_latency{}, plain.end()}, plain);
}

template <bool Symmetric, bool Weighted>
void with_matrix(const auto& on, random& draw, std::size_t cities, auto use) {
    plain_problem<std::int64_t> plain(cities, draw.one_in(2));
    const std::size_t longest = draw.one_in(3) ? 3 : 2'000'000'000;
    std::vector<int> entries(cities * cities, -1);
    for (std::size_t from = 0; from < cities; ++from) {
        for (std::size_t to = 0; to < cities; ++to) {
            if (from == to) continue;
            const int length =
                Symmetric && to < from ? entries[to * cities + from] : static_cast<int>(draw.below(longest));
            plain.distance[from][to] = entries[from * cities + to] = length;
        }
    }
    const auto held = copy_to(on, entries);
    const auto distances = cuseek::matrix_of<Symmetric>(cities, held);
    if constexpr (Weighted) {
        for (auto& weight : plain.weight) weight = draw.below(9);
        for (auto& time : plain.service) time = draw.below(longest);
        plain.length_factor = draw.below(4);
        const auto weights = copy_to(on, plain.weight);
        const auto service = copy_to(on, plain.service);
        const cuseek::weighted_latency<std::int64_t> objective{weights, service, plain.length_factor};
        use(cuseek::route_problem{distances, objective, plain.end()}, plain);
    } else {
        std::ranges::fill(plain.weight, 0);
        plain.length_factor = 1;
        use(cuseek::route_problem{distances, cuseek::least_length{}, plain.end()}, plain);
    }
}

void with_real_space(const auto& on, random& draw, std::size_t cities, auto use) {
    const auto points = random_points<3>(draw, cities, draw.one_in(3) ? 3 : 1000, 0.37);
    plain_problem<double> plain(cities, draw.one_in(2));
    for (std::size_t pair = 0; pair < cities * cities; ++pair) {
        const auto& a = points[pair / cities];
        const auto& b = points[pair % cities];
        plain.distance[pair / cities][pair % cities] = std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    }
    for (double& weight : plain.weight) weight = draw.below(100) / 7.0;
    plain.length_factor = draw.below(3) / 3.0;
    const auto held = copy_to(on, points);
    const auto weights = copy_to(on, plain.weight);
    const cuseek::weighted_latency<double> objective{.weights = weights, .length_factor = plain.length_factor};
    use(cuseek::route_problem{cuseek::coordinates(held), objective, plain.end()}, plain);
}

void with_each_kind_of_problem(const auto& on, random& draw, std::size_t cities, auto use) {
    with_plane_latency(on, draw, cities, use);
    with_matrix<true, false>(on, draw, cities, use);
    with_matrix<false, true>(on, draw, cities, use);
    with_real_space(on, draw, cities, use);
}

}  // namespace test
