#pragma once

#include <cuda/std/cmath>
#include <cuda/std/concepts>
#include <cuda/std/limits>
#include <cuda/std/type_traits>

namespace cuseek {

/// A 32- or 64-bit integer, float or double.
template <class T>
concept cost = (cuda::std::integral<T> || cuda::std::floating_point<T>) && (sizeof(T) == 4 || sizeof(T) == 8);

/// Both are integers or both are reals, and every value of `Narrow` is one of `Wide`.
template <class Wide, class Narrow>
concept holds = cost<Wide> && cost<Narrow> && cuda::std::integral<Wide> == cuda::std::integral<Narrow> &&
                (cuda::std::is_signed_v<Wide> || cuda::std::is_unsigned_v<Narrow>) &&
                cuda::std::numeric_limits<Wide>::digits >= cuda::std::numeric_limits<Narrow>::digits;

/// The cost of what cannot be reached: infinity, or an integer type's largest value.
template <cost T>
inline constexpr T infinite = cuda::std::numeric_limits<T>::has_infinity ? cuda::std::numeric_limits<T>::infinity()
                                                                         : cuda::std::numeric_limits<T>::max();

/// The largest cost that is not `infinite`.
template <cost T>
inline constexpr T highest = cuda::std::numeric_limits<T>::max() - (cuda::std::integral<T> ? 1 : 0);

/// Where a falling sum stops: the type's lowest finite value.
template <cost T>
inline constexpr T lowest = cuda::std::numeric_limits<T>::lowest();

/// `value < 0`, without the warning that it draws for unsigned types.
template <cost T>
__host__ __device__ constexpr bool is_negative(T value) {
    if constexpr (cuda::std::is_signed_v<T>) {
        return value < 0;
    } else {
        return false;
    }
}

template <cost T>
__host__ __device__ bool is_nan(T value) {
    if constexpr (cuda::std::floating_point<T>) {
        return cuda::std::isnan(value);
    } else {
        return false;
    }
}

/// `a + b`, where integers stop at `infinite` or `lowest` and never wrap.
template <cost T>
__host__ __device__ constexpr T saturating_add(T a, T b) {
    if constexpr (cuda::std::floating_point<T>) {
        return a + b;
    } else if constexpr (cuda::std::is_unsigned_v<T>) {
        return a + b < a ? infinite<T> : a + b;
    } else {
        if (b >= 0) return a > infinite<T> - b ? infinite<T> : a + b;
        return a < lowest<T> - b ? lowest<T> : a + b;
    }
}

namespace detail {

// libcu++ 3.0 has no public `min` and `max`.

template <cost T>
__host__ __device__ constexpr T smaller(T a, T b) {
    return b < a ? b : a;
}

template <cost T>
__host__ __device__ constexpr T larger(T a, T b) {
    return a < b ? b : a;
}

/// The exact `a + b` less the rounded one. With the larger magnitude taken out first, nothing rounds (Dekker).
template <cuda::std::floating_point T>
__host__ __device__ T rounding_loss(T a, T b) {
    const T sum = a + b;
    return cuda::std::fabs(a) >= cuda::std::fabs(b) ? b - (sum - a) : a - (sum - b);
}

/// A saturating sum that is never below the exact one: reals round up. Going round a cycle whose exact cost is
/// zero then cannot lower a cost, as it can when sums round to nearest.
template <cost T>
__host__ __device__ T add_rounding_up(T a, T b) {
    const T sum = saturating_add(a, b);
    if constexpr (cuda::std::floating_point<T>) {
        if (sum < lowest<T>) return lowest<T>;
        if (rounding_loss(a, b) > 0) return cuda::std::nextafter(sum, infinite<T>);
    }
    return sum;
}

/// Whether a finite `add_rounding_up(a, b)` is above the exact sum.
template <cost T>
__host__ __device__ bool is_rounded_up(T a, T b) {
    if constexpr (cuda::std::floating_point<T>) {
        return rounding_loss(a, b) != 0;
    } else {
        return is_negative(b) && a < lowest<T> - b;
    }
}

}  // namespace detail
}  // namespace cuseek
