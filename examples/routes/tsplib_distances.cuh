// A TSPLIB instance as the library's distances.
#pragma once

#include "formats/tsplib.hpp"

#include <cuseek/core/buffer.cuh>
#include <cuseek/routing/distances.cuh>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace routes {

/// Any of TSPLIB's metrics, chosen at run time so that the rare ones share their kernels.
struct any_metric {
    using cost = std::int64_t;

    formats::tsp_metric kind;
    bool floor;

    __host__ __device__ double operator()(const cuseek::point<3>& a, const cuseek::point<3>& b) const {
        using namespace cuseek;
        switch (kind) {
        case formats::tsp_metric::ceiling: return rounded<euclidean, rounding::up>{}(a, b);
        case formats::tsp_metric::att: return rounded<pseudo_euclidean, rounding::up>{}(a, b);
        case formats::tsp_metric::manhattan: return rounded<manhattan>{}(a, b);
        case formats::tsp_metric::maximum: return rounded<chebyshev>{}(a, b);
        default: return floor ? euclidean{}(a, b) : rounded<euclidean>{}(a, b);
        }
    }
};

template <std::size_t Axes>
cuseek::buffer<cuseek::point<Axes>> points_of(const cuseek::executor auto& on, const formats::tsp_instance& instance) {
    std::vector<cuseek::point<Axes>> points(instance.size());
    for (std::size_t city = 0; city < points.size(); ++city)
        std::copy_n(instance.points[city].begin(), Axes, points[city].begin());
    return copy_to(on, points);
}

/// Returns `use(distances)`, with the distances in the executor's memory.
auto with_distances(const cuseek::executor auto& on, const formats::tsp_instance& instance, bool floor, auto use) {
    if (instance.metric == formats::tsp_metric::matrix) {
        const auto entries = copy_to(on, instance.matrix);
        return instance.is_symmetric ? use(cuseek::matrix_of<cuseek::symmetric>(instance.size(), entries))
                                     : use(cuseek::matrix_of(instance.size(), entries));
    }
    const bool fits_32_bits = std::ranges::all_of(
        instance.points, [](const auto& point) { return std::abs(point[0]) < 3e8 && std::abs(point[1]) < 3e8; });
    if (instance.metric == formats::tsp_metric::euclidean && instance.axes == 2 && !floor && fits_32_bits) {
        const auto points = points_of<2>(on, instance);
        return use(cuseek::coordinates(points, cuseek::rounded<cuseek::euclidean>{}));
    }
    const auto points = points_of<3>(on, instance);
    return use(cuseek::coordinates(points, any_metric{instance.metric, floor}));
}

}  // namespace routes
