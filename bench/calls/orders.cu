#include "support/both.cuh"

#include <cuseek/join_order.cuh>
#include <cuseek/routing.cuh>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

using namespace bench;
using namespace cuseek;

namespace {

double fraction(std::mt19937& random) { return static_cast<double>(random()) * 0x1p-32; }

/// A ring of relations. With a `width`, chords across that many make it a grid wound into a tube.
join_query ring(int size, int width, std::uint32_t seed = 1) {
    std::mt19937 random(seed);
    join_query query{std::vector<double>(size), {}};
    for (double& rows : query.rows) rows = std::exp2(4 + 16 * fraction(random));
    const auto join = [&](int a, int b) {
        const double matches = 0.5 + 4 * fraction(random);
        query.predicates.push_back({1ULL << a | 1ULL << b, matches / std::max(query.rows[a], query.rows[b])});
    };
    for (int at = 0; at < size; ++at) {
        join(at, (at + 1) % size);
        if (width > 0 && at + width < size) join(at, at + width);
    }
    return query;
}

/// Clusters of about 100 cities, each densest at its middle.
std::vector<point<2>> clusters(int cities) {
    std::mt19937 random;
    std::vector<point<2>> points(cities);
    for (point<2>& place : points) {
        const std::uint64_t centre = cuseek::detail::mix(1 + random() % (3 + cities / 100));
        const double radius = std::exp2(4 + 10 * fraction(random));
        const double angle = 2 * std::numbers::pi * fraction(random);
        place = {static_cast<double>(centre % 1'000'000) + radius * std::cos(angle),
                 static_cast<double>((centre >> 32) % 1'000'000) + radius * std::sin(angle)};
    }
    return points;
}

auto problem_of(span<const point<2>> points) { return route_problem{coordinates(points, rounded<euclidean>{})}; }

std::vector<city> in_order(std::size_t cities) {
    std::vector<city> tour(cities);
    std::iota(tour.begin(), tour.end(), 0);
    return tour;
}

void check_tour(span<const point<2>> points, std::vector<city> tour, std::int64_t cost) {
    std::int64_t clock = 0;
    std::int64_t latency = 0;
    for (std::size_t at = 0; at < tour.size(); ++at)
        latency += clock += std::llround(euclidean{}(points[tour[at]], points[tour[(at + 1) % tour.size()]]));
    CHECK(latency == cost);
    std::sort(tour.begin() + 1, tour.end());
    CHECK(std::ranges::equal(tour, in_order(points.size())));
}

}  // namespace

TEST_CASE("calls that order joins", "[calls][order_calls]") {
    const auto single = [](const std::string& call, std::array<int, 3> sizes, int width, bool pruning) {
        on_both(sizes, "relations", [&](const auto& on, auto& run, int size) {
            const join_query query = ring(size, width);
            const join_plan plan = run.time(call, [&] { return order_joins(on, query, {.pruning = pruning}); });
            CHECK(plan.is_optimal);
            run.answer(plan.cost);
        });
    };
    single("order_joins, a grid", {8, 20, 24}, 4, true);
    single("order_joins, a grid without pruning", {8, 16, 19}, 4, false);
    single("order_joins, a cycle without pruning", {8, 32, 64}, 0, false);

    on_both({4, 1000, 10'000}, "cycles of 10", [](const auto& on, auto& run, int size) {
        std::vector<join_query> queries(size);
        for (int seed = 0; join_query& query : queries) query = ring(10, 0, ++seed);
        for (const join_plan& plan : run.time("order_joins, a batch", [&] { return order_joins(on, queries); }))
            run.answer(plan.cost);
    });
}

TEST_CASE("calls that route", "[calls][order_calls]") {
    const auto solve = [](std::array<int, 3> sizes, std::size_t iterations) {
        on_both(sizes, "cities", [&](const auto& on, auto& run, int size) {
            const auto cities = clusters(size);
            const auto points = copy_to(on, cities);
            const auto best = run.time("solve_route, " + std::to_string(iterations) + " iterations", [&] {
                return solve_route(on, problem_of(span_of(points)), {.max_iterations = iterations});
            });
            check_tour(cities, best.tour, best.cost);
        });
    };
    solve({50, 10'000, 100'000}, 0);
    solve({50, 500, 5000}, 100);

    on_both({2, 50, 500}, "problems of 50 cities", [](const auto& on, auto& run, int size) {
        const auto cities = clusters(50 * size);
        const auto points = copy_to(on, cities);
        std::vector problems(size, problem_of({}));
        for (int at = 0; at < size; ++at) problems[at] = problem_of(span_of(points).subspan(50 * at, 50));
        const auto best =
            run.time("solve_routes, 20 iterations", [&] { return solve_routes(on, problems, {.max_iterations = 20}); });
        for (int at = 0; at < size; ++at)
            check_tour(span_of(cities).subspan(50 * at, 50), best[at].tour, best[at].cost);
    });

    on_both({50, 10'000, 100'000}, "cities", [](const auto& on, auto& run, int size) {
        const auto cities = clusters(size);
        const auto points = copy_to(on, cities);
        auto tour = copy_to(on, in_order(size));
        const auto prepared =
            run.time("prepared_routing", [&] { return prepared_routing(on, problem_of(span_of(points))); });
        run.time("apply_move",
                 [&] { apply_move(on, tour, route_move<std::int64_t>{move_kind::shift_3, 1, size / 2}); });
        check_tour(cities, to_host(on, tour), run.time("tour_cost", [&] { return tour_cost(on, prepared, tour); }));
    });

    // A neighbourhood grows as the square of the cities.
    on_both({50, 500, 1580}, "cities", [](const auto& on, auto& run, int size) {
        const auto cities = clusters(size);
        const auto points = copy_to(on, cities);
        const auto start = copy_to(on, in_order(size));
        const prepared_routing prepared(on, problem_of(span_of(points)));
        using move = route_move<std::int64_t>;
        const move best = run.time("best_move", [&] { return best_move(on, prepared, start); });
        buffer<move> moves(on, size);
        run.time("best_moves_by_position_async", [&] { best_moves_by_position_async(on, prepared, start, moves); });
        CHECK(std::ranges::min(to_host(on, moves), {}, &move::delta).delta == best.delta);
        run.answer_each(to_host(on, moves), &move::delta);
    });

    on_both({30, 150, 380}, "cities", [](const auto& on, auto& run, int size) {
        const auto cities = clusters(size);
        const auto points = copy_to(on, cities);
        const auto start = copy_to(on, in_order(size));
        const prepared_routing prepared(on, problem_of(span_of(points)));
        buffer<city> tour(on, size);
        const auto costs = run.time("descend, from a random tour", [&] {
            on.copy_bytes(tour.data(), start.data(), span_of(start).size_bytes());
            return descend(on, prepared, tour);
        });
        check_tour(cities, to_host(on, tour), costs.at(0));
    });
}
