#include "support.cuh"
#include "support/executors.cuh"
#include "support/reliability.cuh"

using namespace cuseek;
using test::tour;

namespace {

template <class Cost>
Cost brute_force(const test::plain_problem<Cost>& plain) {
    tour visits = test::identity_tour(plain.weight.size());
    Cost best = plain.cost(visits);
    while (std::next_permutation(visits.begin() + 1, visits.end())) best = std::min(best, plain.cost(visits));
    return best;
}

template <class Cost>
bool holds_together(const route<Cost>& found, const test::plain_problem<Cost>& plain) {
    return found.status == status::ok && test::is_tour(found.tour, plain.weight.size()) &&
           test::is_close(found.cost, plain.cost(found.tour), found.cost);
}

std::int64_t closed_latency(const std::vector<point<2>>& points, const tour& visits) {
    std::int64_t clock = 0;
    std::int64_t total = 0;
    for (std::size_t at = 0; at < visits.size(); ++at)
        total += clock += test::tsplib_distance(points[visits[at]], points[visits[(at + 1) % visits.size()]]);
    return total;
}

auto plane_problem(const buffer<point<2>>& points) { return route_problem{coordinates(points, rounded<euclidean>{})}; }

}  // namespace

TEST_ON_BOTH("small routes are exact, and a search finds the same cost") {
    for (unsigned seed = 0; seed < test::seeds(18); ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const std::size_t cities = 9 - seed * 4 % 9;
        test::with_each_kind_of_problem(executor, draw, cities, [&](const auto& problem, const auto& plain) {
            const auto best = brute_force(plain);
            const route exact = solve_route(executor, problem);
            const route searched =
                solve_route(executor, problem, {.max_iterations = 300, .population = 8, .exact_cities = 3});
            CHECK(exact.is_optimal);
            CHECK(searched.is_optimal == (cities <= 3));
            for (const auto& found : {exact, searched}) {
                CHECK(holds_together(found, plain));
                CHECK(test::is_close(found.cost, best, best));
            }
        });
    }
}

TEST_ON_BOTH("a search of 16 cities matches the exact solver") {
    for (unsigned seed = 0; seed < test::seeds(4); ++seed) {
        test::random draw(seed);
        test::with_each_kind_of_problem(executor, draw, 16, [&](const auto& problem, const auto& plain) {
            const route exact = solve_route(executor, problem);
            const route searched =
                solve_route(executor, problem, {.max_iterations = 500, .population = 8, .exact_cities = 3});
            CHECK(exact.is_optimal);
            CHECK(holds_together(exact, plain));
            CHECK(test::is_close(searched.cost, exact.cost, exact.cost));
        });
    }
}

TEST_ON_BOTH("a seed, a population and a count fix the tour, whose progress only improves") {
    test::random draw(5);
    test::with_each_kind_of_problem(
        executor, draw, 150, [&]<class Cost>(const auto& problem, const test::plain_problem<Cost>& plain) {
            std::vector<Cost> reported;
            const auto note = [&](const route_progress<Cost>& now) { return reported.push_back(now.cost), true; };
            const route first =
                solve_route(executor, problem, {.max_iterations = 100, .population = 6, .seed = 7, .progress = note});
            CHECK(holds_together(first, plain));
            CHECK(first.iterations == 100);
            CHECK(first.population == 6);
            CHECK(std::ranges::is_sorted(reported, [](Cost a, Cost b) { return a > b && !test::is_close(a, b, a); }));
            CHECK(test::is_close(reported.back(), first.cost, first.cost));
            CHECK(solve_route(executor, problem, {.max_iterations = 100, .population = 6, .seed = 7}).tour ==
                  first.tour);

            const route further =
                solve_route(executor, problem, {.max_iterations = 20, .population = 2, .start = first.tour});
            CHECK((first.cost > further.cost || test::is_close(further.cost, first.cost, first.cost)));
            CHECK(solve_route(executor, problem, {.max_iterations = 0, .start = first.tour}).tour == first.tour);
        });
}

TEST_ON_DEVICE("with whole numbers, the GPU's search takes the same steps as the host's") {
    test::random draw(6);
    const auto points = test::random_points<2>(draw, 400, 3000, 1.0);
    const route_options<std::int64_t> options{.max_iterations = 300, .population = 9};
    const auto on_gpu = copy_to(executor, points);
    const auto on_host = copy_to(host{}, points);
    CHECK(solve_route(executor, plane_problem(on_gpu), options).tour ==
          solve_route(host{}, plane_problem(on_host), options).tour);
}

TEST_ON_BOTH("a long tour is improved in stretches") {
    test::random draw(7);
    const tour in_order = test::identity_tour(5003);
    for (const std::size_t side : {100'000, 1}) {
        const auto points = test::random_points<2>(draw, 5003, side, 1.0);
        const auto held = copy_to(executor, points);
        const route first = solve_route(executor, plane_problem(held), {.max_iterations = 0});
        const route better = solve_route(executor, plane_problem(held), {.max_iterations = 250, .population = 14});
        for (const auto& found : {first, better}) {
            REQUIRE(test::is_tour(found.tour, points.size()));
            CHECK(found.cost == closed_latency(points, found.tour));
        }
        CHECK(solve_route(executor, plane_problem(held), {.max_iterations = 0, .start = in_order}).cost == first.cost);
        CHECK(better.cost <= first.cost * 0.95);
    }
    test::with_matrix<false, true>(executor, draw, 1300, [&](const auto& problem, const auto& plain) {
        const route found = solve_route(executor, problem, {.max_iterations = 200, .population = 4});
        CHECK(holds_together(found, plain));
        CHECK(solve_route(executor, problem, {.max_iterations = 0}).cost > found.cost);
    });
}

TEST_CASE("a tree finds the nearest cities" * doctest::test_suite("host")) {
    test::random draw(8);
    const auto points = test::random_points<2>(draw, 3000, 500'000, 1.0);
    const auto held = copy_to(host{}, points);
    const auto problem = plane_problem(held);
    const detail::routing::tour_set tours(host{}, span(&problem, 1));
    for (std::size_t from = 0; from < points.size(); from += 37) {
        std::vector<int> gaps{
            detail::routing::coarse(static_cast<double>(test::tsplib_distance(points[from], points[0])))};
        for (const auto& other : points)
            gaps.push_back(detail::routing::coarse(static_cast<double>(test::tsplib_distance(points[from], other))));
        std::ranges::sort(gaps);
        const auto& found = tours.on_host[0].near[from].gaps;
        CHECK(std::equal(std::begin(found), std::end(found), gaps.begin() + 1));
    }
}

TEST_ON_BOTH("a long first tour always goes to a nearest city") {
    test::random draw(9);
    auto points = test::random_points<2>(draw, 3000, 2000, 1.0);
    for (std::size_t city = 0; city < points.size(); ++city)
        points[city][city % 2] += 1e5 * static_cast<double>(city % 7);
    const auto held = copy_to(executor, points);
    const tour visits = solve_route(executor, plane_problem(held), {.max_iterations = 0}).tour;
    REQUIRE(test::is_tour(visits, points.size()));
    std::size_t detours = 0;
    for (auto next = visits.begin() + 1; next != visits.end(); ++next) {
        const auto gap_to = [&](city to) { return test::tsplib_distance(points[next[-1]], points[to]); };
        detours += std::any_of(next, visits.end(), [&](city other) { return gap_to(other) < gap_to(*next); }) ? 1 : 0;
    }
    CHECK(detours == 0);
}

TEST_ON_BOTH("without a budget, a search that has stopped gaining ends, and can be repeated") {
    for (unsigned seed = 0; seed < test::seeds(4); ++seed) {
        test::random draw(seed);
        const auto held = copy_to(executor, test::random_points<2>(draw, 27 + 4 * seed, 1000, 1.0));
        const auto solve = [&](setting<std::size_t> iterations) {
            std::vector<std::size_t> epochs;
            const auto note = [&](const auto& now) { return epochs.push_back(now.iterations), true; };
            const route found = solve_route(executor, plane_problem(held),
                                            {.max_iterations = iterations, .population = 8, .progress = note});
            return std::pair{found.tour, epochs};
        };
        const auto first = solve({});
        CHECK(first.second.back() < 20 * 64);
        CHECK(solve(first.second.back()) == first);
    }
}

TEST_ON_BOTH("many cities in each place are routed as well as the places") {
    test::random draw(11);
    const auto places = test::random_points<2>(draw, 40, 10'000, 1.0);
    std::vector<point<2>> points;
    for (int copy = 0; copy < 12; ++copy) points.insert(points.end(), places.begin(), places.end());
    const auto cost_of = [&](const auto& cities) {
        const auto held = copy_to(executor, cities);
        const route_problem problem{plane_problem(held).distances, least_latency{}, route_end::open};
        return solve_route(executor, problem, {.max_iterations = 1500, .population = 4}).cost;
    };
    CHECK(cost_of(points) <= 12 * cost_of(places) * 1.01);
}

TEST_ON_BOTH("a distance of minus zero is one of zero") {
    test::random draw(13);
    std::vector<double> entries(20 * 20);
    for (double& entry : entries) entry = 1 + draw.below(100);
    const auto solve_with = [&](double zero) {
        for (std::size_t other = 1; other < 20; other += 4) entries[other] = entries[20 * other] = zero;
        const auto held = copy_to(executor, entries);
        return solve_route(executor, route_problem{matrix_of(20, held)},
                           {.max_iterations = 50, .population = 4, .exact_cities = 3})
            .tour;
    };
    CHECK(solve_with(-0.0) == solve_with(0.0));
}

TEST_ON_BOTH("real distances of very different sizes do not mislead the search") {
    for (const double extreme : {0.0, 1e18, 1e30}) {
        test::random draw(12);
        std::vector<double> entries(60 * 60);
        for (double& entry : entries) entry = draw.one_in(3) ? extreme : 0.1 + draw.below(1000) / 7.0;
        const auto held = copy_to(executor, entries);
        const route found =
            solve_route(executor, route_problem{matrix_of(60, held)}, {.max_iterations = 300, .population = 4});
        CHECK(test::is_tour(found.tour, 60));
        CHECK(found.cost >= 0);
        CHECK(found.cost <= 15'000);
    }
    const auto far = copy_to(executor, std::vector<point<3>>{{0, 0, 0}, {1e154, 0, 0}, {-1e154, 0, 0}});
    CHECK_THROWS_AS(
        static_cast<void>(solve_route(executor, route_problem{coordinates(far), weighted_latency<double>{}})), error);
}

TEST_ON_BOTH("one call solves problems of many sizes") {
    test::random draw(9);
    std::vector<std::vector<point<2>>> points;
    std::vector<buffer<point<2>>> held;
    std::vector<decltype(plane_problem(held[0]))> problems;
    for (std::size_t index = 0; index < 90; ++index) {
        points.push_back(test::random_points<2>(draw, index < 70 ? 8 : 1 + draw.below(40), 1000, 1.0));
        problems.push_back(plane_problem(held.emplace_back(copy_to(executor, points.back()))));
    }
    const std::vector found = solve_routes(executor, problems, {.max_iterations = 600, .population = 60});
    REQUIRE(found.size() == problems.size());
    for (std::size_t index = 0; index < found.size(); ++index) {
        REQUIRE(test::is_tour(found[index].tour, points[index].size()));
        CHECK(found[index].cost == closed_latency(points[index], found[index].tour));
        if (points[index].size() <= 11) CHECK(found[index].is_optimal);
        if (points[index].size() <= 15) CHECK(found[index].cost == solve_route(executor, problems[index]).cost);
    }
    CHECK(solve_routes(executor, decltype(problems){}).empty());
}

TEST_ON_BOTH("a search ends with its time, its callback or its memory") {
    test::random draw(10);
    const auto held = copy_to(executor, test::random_points<2>(draw, 200, 1000, 1.0));
    const auto problem = plane_problem(held);
    CHECK(solve_route(executor, problem, {.max_seconds = 0.05, .population = 2}).status == status::ok);
    int calls = 0;
    const route stopped = solve_route(
        executor, problem, {.max_seconds = 100, .population = 2, .progress = [&](auto) { return ++calls < 3; }});
    CHECK(calls == 3);
    CHECK(test::is_tour(stopped.tour, 200));

    const auto small = test::with_scratch<Executor>({.limit = 4096});
    CHECK(solve_route(small, problem).status == status::out_of_memory);
    CHECK(small.bytes_in_use() == 0);

    tour twice = test::identity_tour(200);
    twice[5] = 6;
    CHECK_THROWS_WITH(static_cast<void>(solve_route(executor, problem, {.start = twice})),
                      doctest::Contains("6 twice"));
    CHECK_THROWS_AS(static_cast<void>(solve_route(executor, problem, {.population = 0})), error);
    CHECK_THROWS_AS(static_cast<void>(solve_route(executor, problem, {.exact_cities = 40})), error);
}

TEST_ON_DEVICE("routing is reliable") {
    test::random draw(13);
    const auto points = test::random_points<2>(draw, 9, 1000, 1.0);
    for (const int exact_cities : {3, 9}) {
        test::check_reliability([&](const device& gpu) {
            const route found = solve_route(gpu, plane_problem(copy_to(gpu, points)),
                                            {.max_iterations = 8, .population = 256, .exact_cities = exact_cities});
            return test::cost_if(found.status, found.cost);
        });
    }
}
