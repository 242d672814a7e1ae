// What "smallest" means for the argmin and the segmented min.
#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/core/warp.cuh>

#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/concepts>
#include <cuda/std/cstdint>

namespace cuseek {

/// A strict weak order on `T`.
template <class Compare, class T>
concept ordering_of = cuda::std::predicate<const Compare&, const T&, const T&>;

/// A value, and where it came from. Ties go to the lowest index if that is an integer. Any other index is just a
/// payload, and ties go to the first item in thread order.
template <trivially_copyable T, trivially_copyable Index = int>
struct indexed {
    T value;
    Index index;

    // Not defaulted: NVRTC takes that for a host function, and nvcc warns if it is annotated.
    __host__ __device__ friend constexpr bool operator==(const indexed& a, const indexed& b)
        requires cuda::std::equality_comparable<T> && cuda::std::equality_comparable<Index>
    {
        return a.value == b.value && a.index == b.index;
    }
};

template <class T, class Index>
indexed(T, Index) -> indexed<T, Index>;

namespace detail {

/// Maps a number to an integer that orders as `less` does, and back. All NaNs share the last key.
template <cost T>
struct order_key {
    using signed_bits = cuda::std::conditional_t<sizeof(T) == 4, cuda::std::int32_t, cuda::std::int64_t>;
    using type = cuda::std::conditional_t<cuda::std::integral<T>, T, signed_bits>;

    __host__ __device__ static type encode(T value) {
        if constexpr (cuda::std::integral<T>) {
            return value;
        } else {
            return cuda::std::isnan(value) ? infinite<type> : mirror_negatives(cuda::std::bit_cast<type>(value));
        }
    }

    __host__ __device__ static T decode(type key) {
        if constexpr (cuda::std::integral<T>) {
            return key;
        } else {
            return cuda::std::bit_cast<T>(mirror_negatives(key));
        }
    }

    __host__ __device__ static type mirror_negatives(type bits) { return bits < 0 ? bits ^ infinite<type> : bits; }
};

}  // namespace detail

/// The default order: `<`, made total for float and double, where -0 comes before +0 and NaN after everything.
struct less {
    template <class T>
        requires requires(const T& value) { value < value; }
    __host__ __device__ bool operator()(const T& a, const T& b) const {
        if constexpr (cost<T>) {
            return detail::order_key<T>::encode(a) < detail::order_key<T>::encode(b);
        } else {
            return a < b;
        }
    }
};

/// Orders `indexed` items by value, then by an integer index.
template <class Compare = less>
struct by_value {
    Compare compare;

    template <class T, class Index>
        requires ordering_of<Compare, T>
    __host__ __device__ bool operator()(const indexed<T, Index>& a, const indexed<T, Index>& b) const {
        if constexpr (cuda::std::integral<Index>) {
            return a.index < b.index ? !compare(b.value, a.value) : compare(a.value, b.value);
        } else {
            return compare(a.value, b.value);
        }
    }
};

namespace detail {

/// Whether the hardware's own minimum instructions give this order.
template <class T, class Compare>
concept natively_ordered = cost<T> && cuda::std::same_as<Compare, less>;

/// The smaller of the two, or `first` if they tie.
template <class T, ordering_of<T> Compare>
__host__ __device__ T min_of(const T& first, const T& second, const Compare& compare) {
#ifdef __CUDA_ARCH__
    if constexpr (natively_ordered<T, Compare> && cuda::std::floating_point<T>) {
        return cuda::std::fmin(first, second);  // PTX's min puts -0 first and NaN last; the host's need not
    } else
#endif
    {
        return compare(second, first) ? second : first;
    }
}

/// The minimum of the lanes from the caller's to `last_lane`, which may differ from lane to lane.
template <trivially_copyable T, ordering_of<T> Compare>
__device__ T warp_min_up_to(T value, int last_lane, unsigned members, const Compare& compare) {
#pragma unroll
    for (int distance = 1; distance < warp_size; distance *= 2) {
        // Past the bound a lane meets its own value, which changes nothing, so no step needs a predicate.
        value = min_of(value, shuffle_down(value, distance, last_lane, members), compare);
    }
    return value;
}

}  // namespace detail

/// The better of two candidates, by the rules of the collectives: for a thread's own loop before it calls one.
template <class T, class Index, ordering_of<T> Compare = less>
__host__ __device__ indexed<T, Index> argmin_of(const indexed<T, Index>& first, const indexed<T, Index>& second,
                                                Compare compare = {}) {
    return detail::min_of(first, second, by_value<Compare>{compare});
}

}  // namespace cuseek
