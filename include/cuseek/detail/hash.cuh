#pragma once

#include <cuda/std/cstdint>

namespace cuseek::detail {

/// One step of SplitMix64: a bijection in which each input bit flips about half of the output.
__host__ __device__ constexpr cuda::std::uint64_t mix(cuda::std::uint64_t bits) {
    bits += 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL;
    return bits ^ bits >> 31;
}

}  // namespace cuseek::detail
