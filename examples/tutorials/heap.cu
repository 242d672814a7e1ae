// Heaps: k nearest neighbours. A block serves each query; its threads keep their own k best, and then merge them.
#include <cuseek/components/k_best.cuh>
#include <cuseek/core/buffer.cuh>

#include <iostream>
#include <vector>

constexpr int k = 3;
using neighbour = cuseek::indexed<float>;  // a distance, and the number of the point

__global__ void nearest_points(const float2* queries, const float2* points, int point_count, neighbour* nearest) {
    __shared__ cuseek::merge_storage<neighbour> storage;
    const float2 query = queries[blockIdx.x];

    cuseek::k_best<neighbour, k, cuseek::by_value<>> own;
    for (int point = static_cast<int>(threadIdx.x); point < point_count; point += static_cast<int>(blockDim.x)) {
        own.offer({hypotf(points[point].x - query.x, points[point].y - query.y), point});
    }

    auto best_first = own.best_first();
    block_merge(storage, best_first, k, nearest + blockIdx.x * k);
}

int main() try {
    if (!cuseek::device::available()) return 77;
    const cuseek::device gpu;
    std::vector<float2> line(1000);
    for (std::size_t point = 0; point < line.size(); ++point) line[point] = {static_cast<float>(point), 0};
    const auto points = copy_to(gpu, line);
    const auto queries = copy_to(gpu, std::vector<float2>{{-5, 1}, {500.2F, 0}});
    cuseek::buffer<neighbour> nearest(gpu, 2 * k);

    nearest_points<<<2, 128, 0, gpu.stream()>>>(queries.data(), points.data(), 1000, nearest.data());

    std::vector<int> found;
    for (const neighbour each : to_host(gpu, nearest)) {
        std::cout << "point " << each.index << " at " << each.value << '\n';
        found.push_back(each.index);
    }
    return found == std::vector{0, 1, 2, 500, 501, 499} ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
