#include "support/synthetic.cuh"

#include <cuseek/bulk/heap_array.cuh>

#include <cuda/std/utility>

#include <algorithm>
#include <vector>

using namespace bench;

namespace {

constexpr int heap_count = 67'584;
constexpr int heap_block_threads = 128;

struct alignas(8) entry {
    unsigned key;
    int id;

    __host__ __device__ bool operator<(const entry& other) const { return key < other.key; }
};

/// Depends on the order of the keys.
__host__ __device__ unsigned fold(unsigned sum, unsigned key) { return sum * 31 + key; }

__global__ void fill_and_drain(cuseek::heap_array_view<entry> heaps, unsigned* sums) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    draws keys(thread);
    auto heap = heaps[thread];
    for (int id = 0; heap.push({keys.next(), id});) ++id;
    unsigned sum = 0;
    while (const auto least = heap.pop()) sum = fold(sum, least->key);
    sums[thread] = sum;
}

__global__ void plain_fill_and_drain(entry* arrays, int count, unsigned* sums) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    draws keys(thread);
    entry* const heap = arrays + std::size_t{thread} * count;
    for (int id = 0; id < count; ++id) {
        heap[id] = {keys.next(), id};
        for (int at = id; at > 0 && heap[at] < heap[(at - 1) / 2]; at = (at - 1) / 2) {
            cuda::std::swap(heap[at], heap[(at - 1) / 2]);
        }
    }
    unsigned sum = 0;
    while (count > 0) {
        sum = fold(sum, heap[0].key);
        heap[0] = heap[--count];
        for (int at = 0, child = 1; child < count; at = child, child = 2 * at + 1) {
            if (child + 1 < count && heap[child + 1] < heap[child]) ++child;
            if (!(heap[child] < heap[at])) break;
            cuda::std::swap(heap[at], heap[child]);
        }
    }
    sums[thread] = sum;
}

unsigned sum_of_last_heap(int count) {
    std::vector<unsigned> keys(count);
    std::generate(keys.begin(), keys.end(), [source = draws(heap_count - 1)]() mutable { return source.next(); });
    std::sort(keys.begin(), keys.end());
    return std::accumulate(keys.begin(), keys.end(), 0U, fold);
}

}  // namespace

TEST_CASE("heaps", "[heap][components]") {
    const cuseek::device gpu = gpu_or_skip();
    constexpr int grid = heap_count / heap_block_threads;
    for (const int capacity : {16, 64, 128, 256, 1000}) {
        const std::string work = "fill and drain 67,584 heaps of " + std::to_string(capacity);
        cuseek::buffer<unsigned> sums(gpu, heap_count);
        cuseek::heap_array<entry> heaps(gpu, heap_count, capacity);
        measure(gpu, work,
                [&] { fill_and_drain<<<grid, heap_block_threads, 0, gpu.stream()>>>(heaps.view(), sums.data()); });
        const std::vector ours = to_host(gpu, sums);
        CHECK(ours.back() == sum_of_last_heap(capacity));

        cuseek::buffer<entry> arrays(gpu, std::size_t{heap_count} * capacity);
        measure(gpu, work + " | plain binary heaps", [&] {
            plain_fill_and_drain<<<grid, heap_block_threads, 0, gpu.stream()>>>(arrays.data(), capacity, sums.data());
        });
        CHECK((to_host(gpu, sums) == ours));
    }
}
