#include "support/problems.cuh"
#include "support/timing.cuh"

#include <cuseek/astar.cuh>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

using namespace bench;

namespace {

/// The host's search is sequential and in strict order, so it is both the baseline and the check.
template <class Problem>
void beside_host(const cuseek::device& gpu, const std::string& work, const Problem& on_gpu, const Problem& on_host,
                 const typename Problem::state& start) {
    cuseek::result_of_search<Problem> ours;
    cuseek::result_of_search<Problem> plain;
    measure(gpu, work, [&] { ours = cuseek::astar(gpu, on_gpu, start); });
    measure_slow(gpu, work + " | cuseek::host", [&] { plain = cuseek::astar(cuseek::host{}, on_host, start); });
    REQUIRE(ours.status == cuseek::status::ok);
    CHECK(std::abs(static_cast<double>(ours.cost) - plain.cost) <= 1e-9 * plain.cost);
}

}  // namespace

TEST_CASE("A* with wide states and real costs", "[astar]") {
    const cuseek::device gpu = gpu_or_skip();
    constexpr int places = job_tour::jobs + 1;
    const auto coordinate = [](int number) { return static_cast<double>(cuseek::detail::mix(number) % 1000); };
    std::vector<double> between;
    std::vector<double> nearest(places, cuseek::infinite<double>);
    for (int from = 0; from < places; ++from) {
        for (int to = 0; to < places; ++to) {
            between.push_back(std::hypot(coordinate(2 * from) - coordinate(2 * to),
                                         coordinate(2 * from + 1) - coordinate(2 * to + 1)));
            if (from != to) nearest[to] = std::min(nearest[to], between.back());
        }
    }
    const auto between_on_gpu = copy_to(gpu, between);
    const auto nearest_on_gpu = copy_to(gpu, nearest);
    beside_host(gpu, "A*, two arms visit 18 jobs", job_tour{between_on_gpu.data(), nearest_on_gpu.data()},
                job_tour{between.data(), nearest.data()}, {{job_tour::jobs, job_tour::jobs}, {}});
}

TEST_CASE("A* on grids", "[astar]") {
    const cuseek::device gpu = gpu_or_skip();
    for (const int side : {64, 1024, 4096}) {
        const std::vector obstacles = random_obstacles(side);
        const auto on_gpu = copy_to(gpu, obstacles);
        const auto cross = [&]<class Cost>(const std::string& costs, Cost straight, Cost diagonal) {
            beside_host(gpu, "A*, " + std::to_string(side) + "^2 grid, " + costs,
                        random_grid<Cost>{on_gpu.data(), side, straight, diagonal},
                        random_grid<Cost>{obstacles.data(), side, straight, diagonal}, {0, 0});
        };
        cross("real costs", 1.0, std::numbers::sqrt2);
        if (side == 1024) cross("costs 5 and 7", 5, 7);
    }
}
