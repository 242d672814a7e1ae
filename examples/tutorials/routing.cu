// A courier delivers 300 parcels, and the urgent ones count five times.
#include <cuseek/routing.cuh>

#include <cstdio>
#include <random>
#include <vector>

int main() try {
    if (!cuseek::device::available()) return 77;
    const cuseek::device gpu;

    std::mt19937 random(1);
    std::uniform_real_distribution<double> metres(0, 5000);
    std::vector<cuseek::point<2>> doors(300);
    std::vector<int> urgency(doors.size(), 1);
    for (auto& door : doors) door = {metres(random), metres(random)};
    for (std::size_t parcel = 10; parcel < urgency.size(); parcel += 10) urgency[parcel] = 5;

    const auto points = copy_to(gpu, doors);
    const auto weights = copy_to(gpu, urgency);
    const cuseek::route_problem problem{cuseek::coordinates(points, cuseek::rounded<cuseek::manhattan>{}),
                                        cuseek::weighted_latency<int>{.weights = weights}, cuseek::route_end::open};

    const cuseek::route best = solve_route(gpu, problem, {.max_seconds = 0.2});
    std::printf("The weighted wait is %ld m, and the first parcel is number %u\n", best.cost, best.tour[1]);

    // The moves are public too. None of them should gain much on this tour.
    const auto tour = copy_to(gpu, best.tour);
    const cuseek::route_move move = best_move(gpu, cuseek::prepared_routing(gpu, problem), tour);
    std::printf("The best move, at positions %d and %d, adds %ld m\n", move.i, move.j, move.delta);
    return best.status == cuseek::status::ok && move.delta > -best.cost / 1000 ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
