// Seeded comparisons with the plain solver, for any types and either kind of view.
#pragma once

#include "support.cuh"

#include <cmath>
#include <type_traits>

namespace test {

inline std::vector<vertex> random_sources(random& draw, vertex vertices) {
    std::vector<vertex> sources(draw.one_in(3) ? 1 + draw.below(5) : 1);
    for (vertex& source : sources) source = draw.below(vertices);
    return sources;
}

/// Ties, zeros, wide ranges and, for reals, sums that round or swallow a small weight whole.
template <class Weight>
Weight random_weight(random& draw, unsigned style) {
    constexpr auto unit = static_cast<Weight>(std::is_floating_point_v<Weight> ? 0.1 : 1);
    switch (style % 5) {
    case 0: return unit;
    case 1: return unit * static_cast<Weight>(draw.below(3));
    case 2: return unit * static_cast<Weight>(1U << draw.below(16));
    case 3:
        if constexpr (std::is_floating_point_v<Weight>) return std::ldexp(unit, static_cast<int>(draw.below(80)) - 40);
        [[fallthrough]];
    default: return unit * static_cast<Weight>(1 + draw.below(1000));
    }
}

template <class Distance>
std::vector<Distance> up_to(std::vector<Distance> distances, Distance limit) {
    std::replace_if(
        distances.begin(), distances.end(), [&](Distance each) { return each > limit; }, infinite<Distance>);
    return distances;
}

template <class Placed, class Weight, class Distance>
void check_non_negative(const cuseek::executor auto& on, unsigned seed, vertex most_vertices) {
    CAPTURE(seed);
    random draw(seed);
    const vertex vertices = 1 + draw.below(most_vertices);
    const auto made =
        random_graph<Weight>(draw, static_cast<shape>(seed % static_cast<unsigned>(shape::count)), vertices,
                             [&](vertex, vertex) { return random_weight<Weight>(draw, seed / 5); });
    const auto sources = random_sources(draw, vertices);
    const auto expected = plain_queue<Distance>(made, sources);
    const vertex target = draw.below(vertices);
    const Distance cutoff = expected[draw.below(vertices)];
    const std::size_t hops = draw.below(6);
    const bool finds_target = expected[target] != infinite<Distance>;
    const auto within_hops =
        up_to(plain_rounds<Distance>(made, sources, hops).value_or(std::vector<Distance>{}), cutoff);

    const Placed placed(on, made);
    check_answer(made, sources, solve<Distance>(on, placed.view(), sources), expected);
    for_each_strategy(on, placed.view(), [&](const auto& prepared) {
        check_answer(made, sources, solve<Distance>(on, prepared, sources), expected);
        check_answer(made, sources, solve<Distance>(on, prepared, sources, {.cutoff = cutoff}),
                     up_to(expected, cutoff));
        check_answer(made, sources, solve<Distance>(on, prepared, sources, {.target = target}),
                     up_to(expected, expected[target]), finds_target ? status::ok : status::unreachable);
        if (hops >= vertices) return;
        check_answer(made, sources, solve<Distance>(on, prepared, sources, {.cutoff = cutoff, .max_hops = hops}),
                     within_hops);
    });
}

/// Differences of potentials make negative arcs and zero cycles; a few arcs lowered further may make negative ones.
template <class Placed, class Weight, class Distance>
void check_negative(const cuseek::executor auto& on, unsigned seed) {
    CAPTURE(seed);
    random draw(seed);
    const vertex vertices = 1 + draw.below(300);
    std::vector<int> potentials(vertices);
    for (int& potential : potentials) potential = static_cast<int>(draw.below(50));
    const auto weigh = [&](vertex from, vertex to) {
        const int slack = static_cast<int>(draw.below(seed % 3 == 0 ? 2 : 30));
        return slack + potentials[from] - potentials[to] - (seed % 2 == 0 && draw.one_in(vertices) ? 20 : 0);
    };
    const auto kind = static_cast<shape>(seed % static_cast<unsigned>(shape::count));
    const auto made = random_graph<Weight>(draw, kind, vertices, weigh, false);
    const auto sources = random_sources(draw, vertices);
    const auto expected = plain_rounds<Distance>(made, sources);
    const std::size_t hops = draw.below(vertices);
    const auto within_hops = plain_rounds<Distance>(made, sources, hops).value_or(std::vector<Distance>{});

    const Placed placed(on, made);
    for_each_strategy(on, placed.view(), [&](const auto& prepared) {
        check_answer(made, sources, solve<Distance>(on, prepared, sources),
                     expected.value_or(std::vector(vertices, infinite<Distance>)),
                     expected ? status::ok : status::negative_cycle);
        check_answer(made, sources, solve<Distance>(on, prepared, sources, {.max_hops = hops}), within_hops);
    });
}

template <class Placed, class Weight, class Distance>
void check_properties(const cuseek::executor auto& on) {
    for (unsigned seed = 0; seed < seeds(25); ++seed) {
        check_non_negative<Placed, Weight, Distance>(on, seed, seed % 4 == 0 ? 6 : 1500);
        if constexpr (std::is_signed_v<Weight>) check_negative<Placed, Weight, Distance>(on, seed);
    }
}

}  // namespace test
