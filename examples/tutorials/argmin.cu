// Block argmin: a block for each customer finds the nearest of any number of depots.
#include <cuseek/components/argmin.cuh>
#include <cuseek/core/buffer.cuh>

#include <iostream>
#include <vector>

__global__ void nearest_depot(const float2* customers, const float2* depots, int depot_count, int* nearest) {
    __shared__ cuseek::argmin_storage<float> storage;
    const float2 customer = customers[blockIdx.x];

    // Each thread keeps the best of its share. One that has no depot keeps a value that loses.
    cuseek::indexed best{cuseek::infinite<float>, depot_count};
    for (int depot = static_cast<int>(threadIdx.x); depot < depot_count; depot += static_cast<int>(blockDim.x)) {
        const float distance = hypotf(depots[depot].x - customer.x, depots[depot].y - customer.y);
        best = argmin_of(best, {distance, depot});
    }

    // Every thread gets the winner, and a tie goes to the lowest index.
    best = block_argmin(storage, best);
    if (threadIdx.x == 0) nearest[blockIdx.x] = best.index;
}

int main() try {
    if (!cuseek::device::available()) return 77;
    const cuseek::device gpu;
    const auto customers = copy_to(gpu, std::vector<float2>{{1, 1}, {9, 8}, {5, 0}});
    const auto depots = copy_to(gpu, std::vector<float2>{{10, 0}, {0, 0}, {10, 10}});
    cuseek::buffer<int> nearest(gpu, 3);

    nearest_depot<<<3, 128, 0, gpu.stream()>>>(customers.data(), depots.data(), 3, nearest.data());

    const std::vector<int> answer = to_host(gpu, nearest);
    for (const int depot : answer) std::cout << "depot " << depot << '\n';
    return answer == std::vector{1, 2, 0} ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
