// The part of fractal that nvcc compiles.
#pragma once

#include "common/executor.hpp"

#include <cstdint>
#include <functional>
#include <vector>

namespace fractals {

/// Takes (x, y) to (xx * x + xy * y + x_shift, yx * x + yy * y + y_shift).
struct affine_map {
    double xx;
    double xy;
    double yx;
    double yy;
    double x_shift;
    double y_shift;
};

/// y rises from the bottom to the top.
struct rectangle {
    double left;
    double bottom;
    double right;
    double top;
};

struct solution {
    /// Those out of view too.
    std::uint64_t points;
    /// The points in each pixel, row by row from the top. A count stops at 2^32 - 1.
    std::vector<std::uint32_t> hits;
    double seconds;
};

/// A point is the fixed point of the first map, carried through one map for each of `depth` levels, which may be 0.
/// Its column is floor(width * (x - left) / (right - left)), and its row floor(height * (top - y) / (top - bottom)).
solution solve(app::executor_kind on, const std::vector<affine_map>& maps, int depth, const rectangle& view, int width,
               int height, const std::function<void(double fraction_done)>& on_progress);

}  // namespace fractals
