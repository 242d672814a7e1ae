// Where a route's distances come from: coordinates, a matrix, or a function. See docs/routing.md.
#pragma once

#include <cuseek/core/cost.cuh>
#include <cuseek/core/span.cuh>
#include <cuseek/core/warp.cuh>

#include <cuda/std/array>
#include <cuda/std/cmath>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace cuseek {

/// City 0 is the depot.
using city = std::uint32_t;

template <std::size_t Axes>
using point = cuda::std::array<double, Axes>;

namespace detail::routing {

/// Rounds each square before adding it, as TSPLIB's definitions do. A fused multiply-add would not.
template <std::size_t Axes>
__host__ __device__ double squared_distance(const point<Axes>& a, const point<Axes>& b) {
    double sum = 0;
    for (std::size_t axis = 0; axis < Axes; ++axis) {
        const double gap = a[axis] - b[axis];
#ifdef __CUDA_ARCH__
        const double square = __dmul_rn(gap, gap);
#else
        const volatile double square = gap * gap;
#endif
        sum = axis == 0 ? square : sum + square;
    }
    return sum;
}

/// The correctly rounded root of 0 or of a finite number above 1e-290. The built-in one has a branch for other
/// numbers, which keeps a thread from overlapping its distances.
__host__ __device__ inline double root(double square) {
#ifdef __CUDA_ARCH__
    constexpr int least_high_word = 0x03C00000;
    double inverse = __hiloint2double(max(__double2hiint(square), least_high_word), 0);
    asm("rsqrt.approx.ftz.f64 %0, %0;" : "+d"(inverse));
    // A step of third order brings the inverse to full precision, and the root's exact residual then rounds it.
    const double error = fma(-square, inverse * inverse, 1.0);
    inverse = fma(fma(error, 0.375, 0.5), error * inverse, inverse);
    const double estimate = square * inverse;
    return fma(fma(-estimate, estimate, square), 0.5 * inverse, estimate);
#else
    return cuda::std::sqrt(square);
#endif
}

}  // namespace detail::routing

/// Maps two points to a double, which is then converted to its `cost`. It must be symmetric, keep the triangle
/// inequality up to rounding, and not fall when the gap along an axis grows.
template <class Metric, std::size_t Axes>
concept metric_of = cost<typename Metric::cost> && requires(const Metric& metric, const point<Axes>& at) {
    { metric(at, at) } -> std::same_as<double>;
};

struct euclidean {
    using cost = double;

    template <std::size_t Axes>
    __host__ __device__ double operator()(const point<Axes>& a, const point<Axes>& b) const {
        return detail::routing::root(detail::routing::squared_distance(a, b));
    }
};

/// TSPLIB's ATT, when rounded up.
struct pseudo_euclidean {
    using cost = double;

    template <std::size_t Axes>
    __host__ __device__ double operator()(const point<Axes>& a, const point<Axes>& b) const {
        return detail::routing::root(detail::routing::squared_distance(a, b) / 10);
    }
};

struct manhattan {
    using cost = double;

    template <std::size_t Axes>
    __host__ __device__ double operator()(const point<Axes>& a, const point<Axes>& b) const {
        double sum = 0;
        for (std::size_t axis = 0; axis < Axes; ++axis) sum += cuda::std::fabs(a[axis] - b[axis]);
        return sum;
    }
};

struct chebyshev {
    using cost = double;

    template <std::size_t Axes>
    __host__ __device__ double operator()(const point<Axes>& a, const point<Axes>& b) const {
        double widest = 0;
        for (std::size_t axis = 0; axis < Axes; ++axis)
            widest = cuda::std::fmax(widest, cuda::std::fabs(a[axis] - b[axis]));
        return widest;
    }
};

enum class rounding : std::uint8_t { nearest, down, up };

/// A metric in whole numbers. A half rounds up.
template <class Metric, rounding Rounding = rounding::nearest, std::integral Cost = std::int32_t>
struct rounded {
    using cost = Cost;
    Metric metric = {};

    /// The conversion to `cost` drops what is left of the fraction.
    template <std::size_t Axes>
    __host__ __device__ double operator()(const point<Axes>& a, const point<Axes>& b) const {
        const double exact = metric(a, b);
        if constexpr (Rounding == rounding::nearest) return exact + 0.5;
        return Rounding == rounding::up ? cuda::std::ceil(exact) : exact;
    }
};

/// Distances computed from points as they are needed.
template <std::size_t Axes, metric_of<Axes> Metric>
struct coordinates {
    using cost = typename Metric::cost;
    using site = point<Axes>;
    static constexpr bool symmetric = true;

    span<const site> points;
    Metric metric;

    template <viewable_as<coordinates> Points>
    explicit coordinates(Points&& points, Metric metric = {}) : points(span_of(points)), metric(metric) {}

    [[nodiscard]] __host__ __device__ std::size_t size() const { return points.size(); }
    [[nodiscard]] __host__ __device__ site site_of(city at) const { return points[at]; }
    [[nodiscard]] __host__ __device__ cost between(const site& from, const site& to) const {
        return static_cast<cost>(metric(from, to));
    }
};

template <contiguous Points, class Metric = euclidean>
coordinates(Points&&, Metric = {}) -> coordinates<cuda::std::tuple_size_v<element_of<Points>>, Metric>;

/// Distances that a function of two cities gives. It is never asked for a city's distance to itself.
template <cost Cost, std::copy_constructible Function, bool Symmetric>
struct computed_distances {
    using cost = Cost;
    using site = city;
    static constexpr bool symmetric = Symmetric;

    std::size_t cities;
    Function function;

    [[nodiscard]] __host__ __device__ std::size_t size() const { return cities; }
    [[nodiscard]] __host__ __device__ site site_of(city at) const { return at; }
    [[nodiscard]] __host__ __device__ cost between(site from, site to) const {
        return from == to ? cost{0} : static_cast<cost>(function(from, to));
    }
};

/// A promise that each distance is the same both ways, which saves a search nearly half of its memory.
inline constexpr bool symmetric = true;

/// `function(from, to)` is the distance. The type is stated, because the host compiler cannot see what a `__device__`
/// lambda returns.
template <cost Cost, bool Symmetric = false, std::copy_constructible Function>
computed_distances<Cost, Function, Symmetric> distances_from(std::size_t cities, Function function) {
    return {cities, function};
}

template <cost Cost>
struct matrix_entries {
    span<const Cost> entries;
    std::size_t side;

    __host__ __device__ Cost operator()(city from, city to) const { return entries[from * side + to]; }
};

/// The distance from i to j is `entries[i * cities + j]`. The diagonal is not read.
template <bool Symmetric = false, viewable_as<void> Entries, cost Cost = element_of<Entries>>
computed_distances<Cost, matrix_entries<Cost>, Symmetric> matrix_of(std::size_t cities, Entries&& entries) {
    return {cities, {span_of(entries), cities}};
}

template <class T>
concept route_distances = trivially_copyable<T> && cost<typename T::cost> && requires(const T& distances, city at) {
    { T::symmetric } -> std::convertible_to<bool>;
    { distances.size() } -> std::same_as<std::size_t>;
    { distances.between(distances.site_of(at), distances.site_of(at)) } -> std::same_as<typename T::cost>;
};

namespace detail::routing {

template <class Distances>
concept has_points =
    requires(const Distances& distances) { distances.metric(distances.points[0], distances.points[0]); };

}  // namespace detail::routing
}  // namespace cuseek
