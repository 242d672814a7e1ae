#include "support/synthetic.cuh"

#include <cuseek/bulk/argmin.cuh>
#include <cuseek/components/argmin.cuh>

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>

#include <algorithm>
#include <vector>

using namespace bench;

namespace {

struct with_cuseek {
    using storage = cuseek::argmin_storage<unsigned>;
    __device__ static unsigned reduce(storage& shared, unsigned value, int index) {
        const auto best = block_argmin(shared, cuseek::indexed{value, index}, block_threads);
        return best.value + best.index;
    }
};

/// CUB gives its result to thread 0 alone, and needs a barrier before its storage is used again.
struct with_cub_pairs {
    using pair = cub::KeyValuePair<int, unsigned>;
    using reducer = cub::BlockReduce<pair, block_threads>;
    using storage = reducer::TempStorage;
    __device__ static unsigned reduce(storage& shared, unsigned value, int index) {
        const pair best = reducer(shared).Reduce(pair{index, value}, cub::ArgMin{});
        __syncthreads();
        return best.value + best.key;
    }
};

struct with_cub_packed {
    using reducer = cub::BlockReduce<std::uint64_t, block_threads>;
    using storage = reducer::TempStorage;
    __device__ static unsigned reduce(storage& shared, unsigned value, int index) {
        const std::uint64_t best = reducer(shared).Reduce(std::uint64_t{value} << 32 | index, cuda::minimum<>{});
        __syncthreads();
        return static_cast<unsigned>((best >> 32) + best);
    }
};

template <class Method>
__global__ void __launch_bounds__(block_threads) reduce_often(unsigned* sums) {
    __shared__ typename Method::storage shared;
    const unsigned thread = blockIdx.x * block_threads + threadIdx.x;
    draws values(thread);
    unsigned sum = 0;
    for (int item = 0; item < items_per_thread; ++item) {
        sum += Method::reduce(shared, values.next(), static_cast<int>(threadIdx.x));
    }
    sums[thread] = sum;
}

unsigned sum_of_first_block() {
    std::vector<draws> threads;
    threads.reserve(block_threads);
    for (unsigned thread = 0; thread < block_threads; ++thread) threads.emplace_back(thread);
    unsigned sum = 0;
    for (int item = 0; item < items_per_thread; ++item) {
        std::vector<unsigned> values(threads.size());
        std::transform(threads.begin(), threads.end(), values.begin(), [](draws& each) { return each.next(); });
        const auto best = std::min_element(values.begin(), values.end());
        sum += *best + static_cast<unsigned>(best - values.begin());
    }
    return sum;
}

__global__ void scatter_values(float* values, std::size_t count, std::size_t least_at) {
    cuseek::detail::grid_for_each(count, [&](std::size_t at) {
        values[at] = at == least_at ? -1.0F : static_cast<float>(cuseek::detail::mix(at) % 1'000'000);
    });
}

}  // namespace

TEST_CASE("block argmin", "[argmin][components]") {
    const cuseek::device gpu = gpu_or_skip();
    const unsigned expected = sum_of_first_block();
    const std::string work = "block argmin, 256 threads, 2^31 items";
    measure_collective(gpu, work, 1, expected, reduce_often<with_cuseek>);
    measure_collective(gpu, work + " | cub::BlockReduce, ArgMin", 1, expected, reduce_often<with_cub_pairs>);
    measure_collective(gpu, work + " | cub::BlockReduce, packed", 1, expected, reduce_often<with_cub_packed>);
}

TEST_CASE("argmin of an array", "[argmin][components]") {
    const cuseek::device gpu = gpu_or_skip();
    for (const int bits : {10, 20, 28}) {
        cuseek::buffer<float> values(gpu, std::size_t{1} << bits);
        const std::size_t least_at = values.size() / 3;
        scatter_values<<<blocks, block_threads, 0, gpu.stream()>>>(values.data(), values.size(), least_at);
        const std::string work = "argmin of 2^" + std::to_string(bits) + " floats";

        cuseek::buffer<cuseek::positioned<float>> best(gpu, 1);
        measure(gpu, work, [&] { argmin_async(gpu, values, best.data()); });
        CHECK(read(gpu, best.data()).index == least_at);

        gpu.fill_bytes(best.data(), 0, sizeof(*best.data()));
        measure(gpu, work + " | cub::DeviceReduce::ArgMin", [&] {
            cuseek::detail::with_cub_scratch(gpu, "reduce", [&](void* scratch, std::size_t& bytes) {
                return cub::DeviceReduce::ArgMin(scratch, bytes, values.data(), &best.data()->value,
                                                 &best.data()->index, static_cast<std::int64_t>(values.size()),
                                                 gpu.stream());
            });
        });
        CHECK(read(gpu, best.data()).index == least_at);
    }
}
