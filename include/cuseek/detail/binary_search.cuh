#pragma once

#include <cuda/std/concepts>

namespace cuseek::detail {

/// The first index from `low` up to `high` at which `holds` does, or `high`. Once it holds, it must go on holding.
template <cuda::std::unsigned_integral Index, cuda::std::predicate<Index> Holds>
__host__ __device__ Index first_where(Index low, Index high, Holds holds) {
    while (low < high) {
        const Index middle = low + (high - low) / 2;
        if (holds(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

}  // namespace cuseek::detail
