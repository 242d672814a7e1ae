#include "support/executors.cuh"

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/launch.cuh>

#include <array>
#include <optional>
#include <vector>

using doctest::Contains;
using test::with_scratch;

TEST_ON_BOTH("scratch stays within its limit, and comes back") {
    const auto limited = with_scratch<Executor>({.limit = 1000});
    {
        const cuseek::buffer<int> held(limited, 200);
        CHECK(limited.bytes_in_use() == 800);
        CHECK_THROWS_WITH_AS(cuseek::buffer<int>(limited, 51), Contains("scratch limit of 1000"), cuseek::error);
        CHECK(cuseek::buffer<int>(limited, 50).size() == 50);
    }
    CHECK(limited.bytes_in_use() == 0);
}

TEST_ON_BOTH("a size that would wrap is refused") {
    CHECK_THROWS_WITH(cuseek::buffer<int>(executor, std::size_t{1} << 62), Contains("out of memory"));
}

TEST_ON_BOTH("the caller's allocator is used, and its failure is an error that leaves nothing held") {
    std::array<char, 16> arena{};
    std::size_t outstanding = 0;
    const cuseek::allocator one_at_a_time{[&](std::size_t bytes, cudaStream_t) -> void* {
                                              if (outstanding != 0) return nullptr;
                                              outstanding = bytes;
                                              return arena.data();
                                          },
                                          [&](void*, std::size_t bytes, cudaStream_t) { outstanding -= bytes; }};
    const auto custom = with_scratch<Executor>({.allocator = one_at_a_time});
    {
        const cuseek::buffer<char> held(custom, 10);
        CHECK(held.data() == arena.data());
        CHECK_THROWS_WITH(cuseek::buffer<char>(custom, 1), Contains("out of memory"));
        CHECK(custom.bytes_in_use() == 10);
    }
    CHECK(outstanding == 0);
    CHECK_THROWS_WITH(with_scratch<Executor>({.allocator = {one_at_a_time.allocate, {}}}), Contains("needs both"));
}

TEST_ON_BOTH("a buffer outlives the executor that made it, and moves") {
    cuseek::buffer<int> kept = copy_to(Executor{}, std::vector{1, 2, 3});
    const cuseek::buffer<int> moved = std::move(kept);
    CHECK(to_host(executor, moved) == std::vector{1, 2, 3});
    CHECK(read(executor, moved.data() + 2) == 3);
}

namespace {

__global__ void nothing() {}

}  // namespace

TEST_ON_DEVICE("CUDA's failures are errors that name their cause, and do not linger") {
    CHECK_THROWS_WITH(cuseek::buffer<char>(executor, std::size_t{1} << 45), Contains("out of memory"));
    CHECK_THROWS_WITH(cuseek::detail::launch(executor, nothing, {4096, 1}), Contains("CUDA could not"));
    CHECK(cudaGetLastError() == cudaSuccess);
    CHECK(executor.bytes_in_use() == 0);
}

[[gnu::noinline]] static std::optional<double> fails_if_odd(int number) {
    if (number % 2 != 0) throw std::bad_alloc();
    return number;
}

TEST_CASE("work that runs out of memory leaves its result as it was" * doctest::test_suite("host")) {
    for (int number = 0; number < 4; ++number) {
        std::optional<double> result;
        const bool fits = cuseek::detail::fits_in_memory([&] { result = fails_if_odd(number); });
        const bool has_result = result.has_value();
        CHECK((fits == (number % 2 == 0) && has_result == fits));
    }
}
