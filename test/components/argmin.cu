#include "support/executors.cuh"
#include "support/values.cuh"

#include <cuseek/components/argmin.cuh>
#include <cuseek/core/buffer.cuh>

#include <cstdint>

using cuseek::indexed;
using namespace test;

namespace {

constexpr int repeats = 3;

/// Repeats on the same storage, with no barrier between, to show that it may be reused at once.
template <std::size_t Items, class T, class Index>
__global__ void __launch_bounds__(1024)
    block_kernel(const indexed<T, Index>* items, int count, indexed<T, Index>* results) {
    __shared__ cuseek::argmin_storage<T, Index> storage;
    const int threads = static_cast<int>(blockDim.x * blockDim.y * blockDim.z);
    const int rank = static_cast<int>((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const int place = repeat * threads + rank;
        if constexpr (Items == 1) {
            results[place] = block_argmin(storage, items[place], count, order_for<T>{});
        } else {
            results[place] = block_argmin(storage, items_of<Items>(items, place), count, order_for<T>{});
        }
    }
}

template <std::size_t Items, class T, class Index>
__global__ void warp_kernel(const indexed<T, Index>* items, int count, indexed<T, Index>* results) {
    const int lane = static_cast<int>(threadIdx.x);
    if constexpr (Items == 1) {
        results[lane] = warp_argmin(items[lane], count, order_for<T>{});
    } else {
        results[lane] = warp_argmin(items_of<Items>(items, lane), count, order_for<T>{});
    }
}

template <std::size_t Items, class T, class Index>
void check_collectives(const cuseek::device& gpu) {
    const dim3 shapes[] = {{1}, {7}, {32}, {33}, {5, 3, 3}, {256}, {10, 10, 10}, {32, 32}, {993}};
    for (unsigned seed = 0; seed < 36; ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const dim3 shape = shapes[seed % std::size(shapes)];
        const std::size_t threads = std::size_t{shape.x} * shape.y * shape.z;
        const auto items = awkward_items<T, Index>(draw, repeats * threads * Items);
        const auto input = copy_to(gpu, items);
        auto output = copy_to(gpu, items);
        const auto all_got = [&](std::size_t first_thread, std::size_t getters, std::size_t count) {
            const auto results = fetch(gpu, output.data(), items);
            const auto expected = items[plain_argmin(items, first_thread * Items, first_thread * Items + count)];
            return std::all_of(&results[first_thread], &results[first_thread] + getters,
                               [&](const auto& result) { return is_identical(result, expected); });
        };

        const std::size_t count = draw.one_in(2) ? threads * Items : 1 + draw.below(threads * Items);
        block_kernel<Items><<<1, shape, 0, gpu.stream()>>>(input.data(), static_cast<int>(count), output.data());
        for (int repeat = 0; repeat < repeats; ++repeat) CHECK(all_got(repeat * threads, threads, count));

        const std::size_t lanes = std::min<std::size_t>(threads, 32);
        const std::size_t in_warp = std::min(count, lanes * Items);
        warp_kernel<Items><<<1, lanes, 0, gpu.stream()>>>(input.data(), static_cast<int>(count), output.data());
        CHECK(all_got(0, (in_warp + Items - 1) / Items, in_warp));
    }
}

template <class T, class Index>
void check_collectives(const cuseek::device& gpu) {
    check_collectives<1, T, Index>(gpu);
    check_collectives<3, T, Index>(gpu);
}

}  // namespace

TEST_ON_DEVICE("warp and block argmin match a plain loop: integers") {
    check_collectives<int, int>(executor);
    check_collectives<unsigned, std::uint64_t>(executor);
    check_collectives<std::int64_t, unsigned>(executor);
    check_collectives<std::uint64_t, std::int64_t>(executor);
    check_collectives<short, short>(executor);
}

TEST_ON_DEVICE("warp and block argmin match a plain loop: reals, with NaN and -0") {
    check_collectives<float, int>(executor);
    check_collectives<double, int>(executor);
}

TEST_ON_DEVICE("warp and block argmin match a plain loop: payloads and a comparator") {
    check_collectives<float, payload>(executor);
    check_collectives<tagged, int>(executor);
    check_collectives<tagged, payload>(executor);
}

TEST_CASE("argmin_of follows the same rules on the host") {
    test::random draw(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const auto pair = awkward_items<double, signed char>(draw, 2);
        CHECK(is_identical(argmin_of(pair[0], pair[1]), pair[plain_argmin(pair, 0, 2)]));
    }
}
