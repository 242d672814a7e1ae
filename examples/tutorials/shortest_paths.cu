// Shortest paths: from an edge list to a route.
#include <cuseek/sssp.cuh>

#include <iostream>
#include <vector>

int main() try {
    if (!cuseek::device::available()) return 77;

    const cuseek::device gpu;  // or cuseek::host
    const auto from = copy_to(gpu, std::vector{0, 0, 2, 1});
    const auto to = copy_to(gpu, std::vector{1, 2, 1, 3});
    const auto minutes = copy_to(gpu, std::vector{9.0F, 2.0F, 3.0F, 1.5F});
    const cuseek::edge_list_view roads{4, from, to, minutes};

    cuseek::buffer<float> distances(gpu, 4);
    cuseek::buffer<cuseek::vertex> predecessors(gpu, 4);
    const auto outcome = shortest_paths(gpu, roads, 0, distances, {.predecessors = predecessors});
    if (outcome.status != cuseek::status::ok) return 1;
    const std::vector route = extract_path(gpu, predecessors, 3);  // 0 2 1 3

    for (const cuseek::vertex stop : route) std::cout << stop << ' ';
    std::cout << "takes " << read(gpu, distances.data() + 3) << " minutes\n";
    return route == std::vector<cuseek::vertex>{0, 2, 1, 3} ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
