// What each kind of consumer builds: one shortest-paths query, with its answer checked.
#include <cuseek/sssp.cuh>

#include <cstdio>
#include <exception>
#include <vector>

bool finds_the_distances(const cuseek::executor auto& on) {
    const auto offsets = copy_to(on, std::vector{0, 2, 3, 4, 4});
    const auto targets = copy_to(on, std::vector{1, 2, 3, 1});
    const auto minutes = copy_to(on, std::vector{9, 2, 1, 3});
    cuseek::buffer<int> distances(on, 4);
    const auto outcome = shortest_paths(on, cuseek::csr_view{offsets, targets, minutes}, 0, distances);
    return outcome.status == cuseek::status::ok && to_host(on, distances) == std::vector{0, 5, 2, 6};
}

int main() try {
    const bool has_gpu = cuseek::device::available();
    const bool is_right = has_gpu ? finds_the_distances(cuseek::device{}) : finds_the_distances(cuseek::host{});
    std::printf("%s distances on the %s\n", is_right ? "right" : "wrong", has_gpu ? "GPU" : "host");
    return is_right ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
