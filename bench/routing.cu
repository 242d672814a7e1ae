#include "formats/tsplib.hpp"
#include "routes/tsplib_distances.cuh"
#include "support/table.hpp"
#include "support/timing.cuh"

#include <cuseek/bulk/argmin.cuh>
#include <cuseek/routing.cuh>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <random>
#include <string>
#include <vector>

using namespace bench;
using namespace cuseek;

namespace {

using plane = coordinates<2, rounded<euclidean>>;
using move = route_move<std::int64_t>;

formats::tsp_instance instance_named(const std::string& name) {
    return formats::read_tsplib(data_file("tsplib/" + name + ".tsp"));
}

std::vector<point<2>> uniform_points(std::size_t cities, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    std::vector<point<2>> points(cities);
    for (auto& [x, y] : points) {
        x = static_cast<double>(random() % 100'000);
        y = static_cast<double>(random() % 100'000);
    }
    return points;
}

std::vector<city> identity_tours(std::size_t cities, std::size_t count = 1) {
    std::vector<city> tours(cities * count);
    for (std::size_t at = 0; at < tours.size(); ++at) tours[at] = at % cities;
    return tours;
}

/// The baseline: a thread prices one 2-opt move of the tour 0, 1, 2 ... by walking the legs that change.
struct walk_the_move {
    plane distances;
    std::int64_t* deltas;

    __device__ void operator()(std::size_t pair) const {
        const auto cities = static_cast<int>(distances.size());
        const auto i = static_cast<int>(pair / cities);
        const auto j = static_cast<int>(pair % cities);
        const auto leg = [&](int from, int to) {
            return distances.between(distances.site_of(from), distances.site_of(to == cities ? 0 : to));
        };
        const auto moved = [&](int at) { return at < i || at > j ? at : i + j - at; };
        std::int64_t delta = 0;
        for (int at = i; i >= 1 && i < j && at <= j + 1; ++at)
            delta += std::int64_t{cities + 1 - at} * (leg(moved(at - 1), moved(at)) - leg(at - 1, at));
        deltas[pair] = delta;
    }
};

struct attempt {
    std::int64_t cost;
    double seconds;
};

/// Searches until the cost is reached or the time is up. The time is the whole call's.
attempt reach(const device& gpu, const routing_problem auto& problem, std::int64_t wanted, double seconds,
              std::uint64_t seed) {
    const auto start = std::chrono::steady_clock::now();
    const route found = solve_route(
        gpu, problem,
        {.max_seconds = seconds, .seed = seed, .progress = [&](const auto& now) { return now.cost > wanted; }});
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    CHECK(tour_cost(gpu, prepared_routing(gpu, problem), span_of(copy_to(gpu, found.tour))) == found.cost);
    return {found.cost, taken.count()};
}

/// Open paths are published with floored distances.
attempt reach_latency(const device& gpu, const formats::tsp_instance& instance, route_end end, std::int64_t wanted,
                      double seconds, std::uint64_t seed) {
    const bool floors = end == route_end::open && instance.metric == formats::tsp_metric::euclidean;
    return routes::with_distances(gpu, instance, floors, [&](const auto& distances) {
        return reach(gpu, route_problem{distances, least_latency{}, end}, wanted, seconds, seed);
    });
}

double percent_above(std::int64_t cost, std::int64_t reference) {
    return 100 * (static_cast<double>(cost) / static_cast<double>(reference) - 1);
}

}  // namespace

TEST_CASE("the best move", "[routing][moves]") {
    const device gpu = gpu_or_skip();
    for (const std::string name : {"kroA100", "pr1002", "fnl4461", "d15112"}) {
        const auto points = routes::points_of<2>(gpu, instance_named(name));
        const std::size_t cities = points.size();
        const prepared_routing problem(gpu, route_problem{plane(points)});
        const auto tour = copy_to(gpu, identity_tours(cities));
        buffer<move> on_gpu(gpu, 1);
        move best;
        const std::string work = "Best 2-opt move, " + name;
        measure(gpu, work, [&] { best_moves_async(gpu, problem, tour, on_gpu, neighbourhood::two_opt); });
        measure(gpu, work + ", read back", [&] { best = best_move(gpu, problem, tour, neighbourhood::two_opt); });
        CHECK(read(gpu, on_gpu.data()) == best);

        buffer<std::int64_t> deltas(gpu, cities * cities);
        positioned<std::int64_t> plain{};
        measure_slow(gpu, work + " | walking each move", [&] {
            detail::for_each(gpu, deltas.size(), walk_the_move{plane(points), deltas.data()});
            plain = argmin(gpu, deltas);
        });
        CHECK(plain == positioned<std::int64_t>{best.delta, best.i * cities + best.j});

        move of_any_kind;
        measure(gpu, "Best move of any kind, " + name, [&] { of_any_kind = best_move(gpu, problem, tour); });
        CHECK(of_any_kind.delta <= best.delta);
    }
}

TEST_CASE("descents", "[routing][moves]") {
    const device gpu = gpu_or_skip();
    for (const auto& [cities, count] : {std::pair{100, 1000}, {1000, 1}, {10'000, 1}}) {
        const auto points = copy_to(gpu, uniform_points(cities, 1));
        const prepared_routing problem(gpu, route_problem{plane(points)});
        buffer<city> tours;
        measure_slow(gpu,
                     "Descent of " + std::to_string(count) + " x " + std::to_string(cities) + " cities in random order",
                     [&] {
                         tours = copy_to(gpu, identity_tours(cities, count));
                         descend(gpu, problem, tours);
                     });
        CHECK(best_move(gpu, problem, span_of(tours).last(cities)).delta >= 0);
    }
}

TEST_CASE("reaching the published latency", "[routing][reach]") {
    const device gpu = gpu_or_skip();
    for (const auto& row : read_table("tsplib/expected.tsv")) {
        const std::string name = std::filesystem::path(row.at("file")).stem();
        if (name != "lin318" && name != "pr439" && name != "att532" && name != "rat783" && name != "pr1002") continue;
        const formats::tsp_instance instance = instance_named(name);
        std::vector<double> times;
        for (int seed = 1; seed <= 5; ++seed)
            times.push_back(
                reach_latency(gpu, instance, route_end::closed, std::stoll(row.at("mlp_closed_best")), 5, seed)
                    .seconds);
        record("Published latency of " + name + ", five seeds", times);
    }
}

TEST_CASE("every published latency", "[routing][.published]") {
    const device gpu = gpu_or_skip();
    for (const auto& row : read_table("tsplib/expected.tsv")) {
        for (const auto& [column, end] :
             {std::pair{"mlp_closed_best", route_end::closed}, {"mlp_path_best", route_end::open}}) {
            if (row.at(column) == "-") continue;
            const std::int64_t published = std::stoll(row.at(column));
            const auto [cost, seconds] =
                reach_latency(gpu, formats::read_tsplib(data_file("tsplib/" + row.at("file"))), end, published, 10, 0);
            std::printf("| %s | %s | %+.3f%% | %.3f s |\n", row.at("file").c_str(),
                        end == route_end::open ? "open" : "closed", percent_above(cost, published), seconds);
            CHECK(percent_above(cost, published) <= 0.3);
        }
    }
}

TEST_CASE("tour length", "[routing][length]") {
    const device gpu = gpu_or_skip();
    for (const auto& row : read_table("tsplib/expected.tsv")) {
        const std::string name = std::filesystem::path(row.at("file")).stem();
        if (name != "pr1002" && name != "pr2392" && name != "usa13509") continue;
        const auto points = routes::points_of<2>(gpu, instance_named(name));
        const std::int64_t optimum = std::stoll(row.at("tsp_optimum"));
        const auto [cost, seconds] = reach(gpu, route_problem{plane(points), least_length{}}, optimum, 2, 0);
        std::printf("Length of %s: %.3f%% above the optimum in %.2f s\n", name.c_str(), percent_above(cost, optimum),
                    seconds);
    }
}

TEST_CASE("long tours and batches, with the default effort", "[routing][scale]") {
    const device gpu = gpu_or_skip();
    const auto solve = [&](const std::string& name, const buffer<point<2>>& points) {
        const route_problem problem{plane(points)};
        route<std::int64_t> found;
        measure_slow(gpu, "Latency of " + name, [&] { found = solve_route(gpu, problem); });
        CHECK(tour_cost(gpu, prepared_routing(gpu, problem), span_of(copy_to(gpu, found.tour))) == found.cost);
        std::printf("Latency of %s: %ld, %+.1f%% on the nearest-neighbour tour\n", name.c_str(), found.cost,
                    percent_above(found.cost, solve_route(gpu, problem, {.max_iterations = 0}).cost));
    };
    solve("usa13509", routes::points_of<2>(gpu, instance_named("usa13509")));
    for (const int cities : {21, 100, 100'000})
        solve(std::to_string(cities) + " uniform cities", copy_to(gpu, uniform_points(cities, 2)));

    for (const auto& [cities, count] : {std::pair{12, 10'000}, {50, 1000}}) {
        const auto points = copy_to(gpu, uniform_points(cities * count, 3));
        std::vector<route_problem<plane>> problems;
        problems.reserve(count);
        for (int index = 0; index < count; ++index)
            problems.push_back({plane(span_of(points).subspan(index * cities, cities))});
        std::vector<route<std::int64_t>> found;
        measure_slow(gpu, "Batch of " + std::to_string(count) + " x " + std::to_string(cities) + " cities",
                     [&] { found = solve_routes(gpu, problems); });
        CHECK(percent_above(found.back().cost, solve_route(gpu, problems.back()).cost) < 1);
    }
}
