#include "support/executors.cuh"
#include "support/streams.cuh"
#include "support/values.cuh"

#include <cuseek/bulk/argmin.cuh>

#include <cstdint>

using namespace test;

namespace {

template <class T>
void check_argmin(const cuseek::executor auto& on) {
    unsigned seed = 0;
    for (const std::size_t count : {1, 2, 31, 512, 4097, 9000, 100'003, 3'000'000}) {
        CAPTURE(count);
        test::random draw(++seed);
        std::vector<T> values = awkward_values<T>(draw, count);
        // Move the least values to the back, or the first few would always hold the answer.
        const T least = values[plain_argmin(values, 0, count)];
        std::stable_partition(values.begin(), values.end() - draw.below(count),
                              [&](const T& value) { return comes_before(least, value); });
        const auto got = argmin(on, copy_to(on, values), order_for<T>{});
        CHECK(got.index == plain_argmin(values, 0, count));
        CHECK(is_identical(got.value, values[got.index]));
    }
}

}  // namespace

TEST_ON_BOTH("the argmin of an array is its first least value") {
    check_argmin<int>(executor);
    check_argmin<std::uint64_t>(executor);
    check_argmin<float>(executor);
    check_argmin<tagged>(executor);
}

TEST_ON_BOTH("an empty array has no argmin") {
    CHECK_THROWS_WITH_AS(static_cast<void>(argmin(executor, cuseek::buffer<int>{})), "an empty range has no argmin",
                         cuseek::error);
}

TEST_ON_DEVICE("positions go past 32 bits") {
    constexpr std::size_t position = (std::size_t{1} << 32) + 5;
    cuseek::buffer<unsigned char> values(executor, position + 100);
    executor.fill_bytes(values.data(), 9, values.size());
    executor.fill_bytes(values.data() + position, 3, 2);
    CHECK(argmin(executor, values) == cuseek::positioned<unsigned char>{3, position});
}

TEST_ON_DEVICE("an argmin replays from a CUDA graph") {
    const own_stream stream;
    const cuseek::device gpu(stream.get());
    cuseek::buffer<int> values(gpu, 100'000);
    cuseek::buffer<cuseek::positioned<int>> least(gpu, 1);
    const captured search(gpu, [&] { argmin_async(gpu, values, least.data()); });
    for (const std::size_t position : {99'999, 7}) {
        gpu.fill_bytes(values.data(), 1, span_of(values).size_bytes());
        gpu.fill_bytes(values.data() + position, 0, sizeof(int));
        search.replay();
        CHECK(read(gpu, least.data()) == cuseek::positioned<int>{0, position});
    }
}
