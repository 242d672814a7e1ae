// Segmented min: the lowest price of each product, with one atomic for each run of its offers instead of each offer.
#include <cuseek/components/segmented_min.cuh>
#include <cuseek/core/buffer.cuh>

#include <iostream>
#include <vector>

__global__ void lowest_prices(const int* products, const int* prices, int offer_count, int* lowest) {
    const int offer = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (offer >= offer_count) return;
    // The last warp may be partly filled.
    const int first_of_warp = offer - offer % cuseek::warp_size;
    const int lanes = min(offer_count - first_of_warp, cuseek::warp_size);

    const bool head = cuseek::warp_segment_head(products[offer], lanes);
    const int price = cuseek::warp_segmented_min(prices[offer], head, lanes);
    // A product's offers may go on in the next warp, so the heads still meet in an atomic.
    if (head) atomicMin(&lowest[products[offer]], price);
}

int main() try {
    if (!cuseek::device::available()) return 77;
    const cuseek::device gpu;
    const auto products = copy_to(gpu, std::vector{0, 0, 0, 1, 2, 2});
    const auto prices = copy_to(gpu, std::vector{7, 3, 5, 9, 4, 2});
    auto lowest = copy_to(gpu, std::vector(3, cuseek::infinite<int>));

    lowest_prices<<<1, 128, 0, gpu.stream()>>>(products.data(), prices.data(), 6, lowest.data());

    const std::vector<int> answer = to_host(gpu, lowest);
    for (const int price : answer) std::cout << "from " << price << '\n';
    return answer == std::vector{3, 9, 2} ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
