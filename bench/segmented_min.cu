#include "support/synthetic.cuh"

#include <cuseek/components/segmented_min.cuh>

#include <cub/warp/warp_reduce.cuh>

#include <algorithm>
#include <vector>

using namespace bench;
using cuseek::warp_size;

namespace {

template <std::size_t Items>
using values_of = cuda::std::array<unsigned, Items>;
template <std::size_t Items>
using heads_of = cuda::std::array<bool, Items>;

struct with_cuseek {
    __device__ static values_of<1> reduce(values_of<1> values, heads_of<1> heads) {
        return {cuseek::warp_segmented_min(values[0], heads[0])};
    }
    template <std::size_t Items>
    __device__ static values_of<Items> reduce(values_of<Items> values, heads_of<Items> heads) {
        return cuseek::warp_segmented_min(values, heads);
    }
};

struct with_cub {
    __device__ static values_of<1> reduce(values_of<1> values, heads_of<1> heads) {
        using reducer = cub::WarpReduce<unsigned>;
        __shared__ reducer::TempStorage storage[block_threads / warp_size];
        return {reducer(storage[threadIdx.x / warp_size]).HeadSegmentedReduce(values[0], heads[0], cuda::minimum<>{})};
    }
};

/// An item is a head if the thread's draw before it was below `head_below`.
template <class Method, std::size_t Items>
__global__ void __launch_bounds__(block_threads) reduce_often(unsigned* sums, unsigned head_below) {
    const unsigned thread = blockIdx.x * block_threads + threadIdx.x;
    draws source(thread);
    unsigned sum = 0;
    for (std::size_t done = 0; done < items_per_thread; done += Items) {
        values_of<Items> values;
        heads_of<Items> heads;
        for (std::size_t item = 0; item < Items; ++item) {
            heads[item] = source.last() < head_below;
            values[item] = source.next();
        }
        values = Method::reduce(values, heads);
        for (std::size_t item = 0; item < Items; ++item) {
            if (heads[item]) sum += values[item];
        }
    }
    sums[thread] = sum;
}

unsigned sum_of_first_warp(int items, unsigned head_below) {
    std::vector<draws> lanes;
    lanes.reserve(warp_size);
    for (unsigned lane = 0; lane < warp_size; ++lane) lanes.emplace_back(lane);
    unsigned sum = 0;
    for (int done = 0; done < items_per_thread; done += items) {
        unsigned least = 0;  // so that items before the first head add nothing
        for (int item = 0; item < items * warp_size; ++item) {
            draws& source = lanes[item / items];
            const bool head = source.last() < head_below;
            if (head) sum += least;
            least = head ? source.next() : std::min(least, source.next());
        }
        sum += least;
    }
    return sum;
}

}  // namespace

TEST_CASE("segmented min", "[segmented_min][components]") {
    const cuseek::device gpu = gpu_or_skip();
    for (const unsigned mean_length : {4, 32, 256}) {
        const unsigned head_below = ~0U / mean_length;
        const auto beside_cub = [&](int items, void (*kernel)(unsigned*, unsigned)) {
            const std::string work = "segmented min, 2^31 items, " + std::to_string(items) + " a lane, mean segment " +
                                     std::to_string(mean_length);
            measure_collective(gpu, work, warp_size, sum_of_first_warp(items, head_below), kernel, head_below);
            measure_collective(gpu, work + " | cub::WarpReduce, 1 a lane", warp_size, sum_of_first_warp(1, head_below),
                               reduce_often<with_cub, 1>, head_below);
        };
        beside_cub(1, reduce_often<with_cuseek, 1>);
        beside_cub(8, reduce_often<with_cuseek, 8>);
    }
}
