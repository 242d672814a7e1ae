// What every algorithm must withstand on the GPU.
#pragma once

#include "executors.cuh"
#include "random.hpp"
#include "streams.cuh"

#include <cuseek/core/status.cuh>

#include <concepts>
#include <future>
#include <optional>

namespace test {

/// A call's cost, or nothing if it ran out of memory.
using run_cost = std::optional<double>;

inline run_cost cost_if(cuseek::status ended, auto cost) {
    if (ended == cuseek::status::out_of_memory) return {};
    return ended == cuseek::status::ok ? static_cast<double>(cost) : -1.0;
}

/// Fails the allocation of this number, and counts those that are live.
struct failing_allocator {
    int failing;
    int made = 0;
    int live = 0;

    cuseek::allocator view() {
        return {[this](std::size_t bytes, cudaStream_t stream) {
                    void* memory = nullptr;
                    if (made++ == failing) return memory;
                    ++live;
                    cuseek::check(cudaMallocAsync(&memory, bytes, stream), "allocate");
                    // Nothing may count on fresh memory being zero.
                    cuseek::check(cudaMemsetAsync(memory, 0xA5, bytes, stream), "spoil memory");
                    return memory;
                },
                [this](void* memory, std::size_t /*bytes*/, cudaStream_t stream) {
                    --live;
                    cudaFreeAsync(memory, stream);
                }};
    }
};

/// `run(gpu)` makes one small call from scratch. It may get round a failed allocation, but not with another cost.
void check_reliability(const std::invocable<const cuseek::device&> auto& run) {
    const run_cost expected = run(cuseek::device{});
    REQUIRE(expected.value_or(-1) >= 0);

    const auto mismatches = [&] {
        const own_stream stream;
        const cuseek::device gpu(stream.get());
        int count = 0;
        for (unsigned repeat = 0; repeat < seeds(500); ++repeat) count += run(gpu) == expected ? 0 : 1;
        return count;
    };
    std::future<int> other_thread = std::async(std::launch::async, mismatches);
    CHECK(mismatches() + other_thread.get() == 0);

    for (int failing = 0; failing < static_cast<int>(seeds(1000)); ++failing) {
        CAPTURE(failing);
        failing_allocator allocator{failing};
        const own_stream stream;
        const cuseek::device gpu(stream.get(), {.allocator = allocator.view()});
        run_cost got;
        cuseek::detail::fits_in_memory([&] { got = run(gpu); });
        CHECK((!got || got == expected));
        CHECK(allocator.live == 0);
        if (allocator.made <= failing) break;
        CHECK(run(gpu) == expected);
    }
}

}  // namespace test
