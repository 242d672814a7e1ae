// From a road graph and 200 stops to the route that keeps them waiting least. The distances never leave the GPU.
#include <cuseek/distance_matrix.cuh>
#include <cuseek/routing.cuh>

#include <cstdio>
#include <random>
#include <tuple>
#include <vector>

int main() try {
    if (!cuseek::device::available()) return 77;
    const cuseek::device gpu;

    // A town of 300 by 300 crossings, whose streets take a different time each way.
    constexpr int side = 300;
    std::mt19937 random(1);
    std::vector<int> from;
    std::vector<int> to;
    std::vector<int> seconds;
    for (int here = 0; here < side * side; ++here) {
        for (const int there : {here % side + 1 < side ? here + 1 : -1, here + side < side * side ? here + side : -1}) {
            if (there < 0) continue;
            from.insert(from.end(), {here, there});
            to.insert(to.end(), {there, here});
            seconds.insert(seconds.end(), {10 + static_cast<int>(random() % 50), 10 + static_cast<int>(random() % 50)});
        }
    }
    std::vector<int> addresses(200);
    for (int& address : addresses) address = static_cast<int>(random() % (side * side));

    const auto [tails, heads, times, stops] =
        std::tuple{copy_to(gpu, from), copy_to(gpu, to), copy_to(gpu, seconds), copy_to(gpu, addresses)};
    const cuseek::prepared_graph roads(gpu, cuseek::edge_list_view{side * side, tails, heads, times});
    cuseek::buffer<int> matrix(gpu, stops.size() * stops.size());
    if (distance_matrix(gpu, roads, stops, stops, matrix) != cuseek::status::ok) return 1;

    const cuseek::route best = solve_route(gpu, cuseek::route_problem{cuseek::matrix_of(stops.size(), matrix)});
    std::printf("The mean wait is %.0f minutes\n",
                static_cast<double>(best.cost) / 60 / static_cast<double>(stops.size()));
    return best.status == cuseek::status::ok ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
