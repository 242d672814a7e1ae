// Collectives outrun memory, so their benchmarks draw values in registers, at one multiply-add each.
#pragma once

#include "support/timing.cuh"

#include <cuseek/core/buffer.cuh>
#include <cuseek/detail/hash.cuh>

#include <cstdint>
#include <numeric>
#include <string>

namespace bench {

inline constexpr int block_threads = 256;
inline constexpr int blocks = 8192;
inline constexpr int items_per_thread = 1024;

class draws {
public:
    __host__ __device__ explicit draws(unsigned thread) : state_(static_cast<unsigned>(cuseek::detail::mix(thread))) {}
    __host__ __device__ unsigned next() { return state_ = state_ * 1664525U + 1013904223U; }
    [[nodiscard]] __host__ __device__ unsigned last() const { return state_; }

private:
    unsigned state_;
};

/// Times a kernel over 2^31 items. Each thread leaves a sum of its results, and those of the first block's `checked`
/// threads must add up to `expected`.
template <class... Arguments>
void measure_collective(const cuseek::device& gpu, const std::string& name, int checked, unsigned expected,
                        void (*kernel)(unsigned*, Arguments...), Arguments... arguments) {
    cuseek::buffer<unsigned> sums(gpu, std::size_t{blocks} * block_threads);
    measure(gpu, name, [&] { kernel<<<blocks, block_threads, 0, gpu.stream()>>>(sums.data(), arguments...); });
    const auto first = to_host(gpu, span_of(sums).first(checked));
    CHECK(std::accumulate(first.begin(), first.end(), 0U) == expected);
}

}  // namespace bench
