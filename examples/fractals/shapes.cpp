#include "fractals/shapes.hpp"

#include <numbers>

namespace fractals {
namespace {

affine_map shrink(double scale, double x_shift, double y_shift) { return {scale, 0, 0, scale, x_shift, y_shift}; }

shape sierpinski() {
    const std::vector maps{shrink(0.5, 0, 0), shrink(0.5, 0.5, 0), shrink(0.5, 0.25, std::numbers::sqrt3 / 4)};
    return {maps, {-0.03, -0.03, 1.03, 0.9}, 14, {20, 50, 130}};
}

shape carpet() {
    std::vector<affine_map> maps;
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            if (row != 1 || column != 1) maps.push_back(shrink(1.0 / 3, column / 3.0, row / 3.0));
    return {maps, {-0.03, -0.03, 1.03, 1.03}, 8, {120, 25, 40}};
}

affine_map compose(const affine_map& outer, const affine_map& inner) {
    return {outer.xx * inner.xx + outer.xy * inner.yx,
            outer.xx * inner.xy + outer.xy * inner.yy,
            outer.yx * inner.xx + outer.yy * inner.yx,
            outer.yx * inner.xy + outer.yy * inner.yy,
            outer.xx * inner.x_shift + outer.xy * inner.y_shift + outer.x_shift,
            outer.yx * inner.x_shift + outer.yy * inner.y_shift + outer.y_shift};
}

/// Barnsley's four maps climb one leaf a level, too slowly to reach the tip. A leap of three keeps the shape.
shape fern() {
    const affine_map climb{0.85, 0.04, -0.04, 0.85, 0, 1.6};
    const affine_map left_leaf{0.2, -0.26, 0.23, 0.22, 0, 1.6};
    const affine_map right_leaf{-0.15, 0.28, 0.26, 0.24, 0, 0.44};
    const affine_map stem{0, 0, 0, 0.16, 0, 0};
    affine_map leap = climb;
    for (int leaves = 1; leaves < 3; ++leaves) leap = compose(climb, leap);
    return {{climb, leap, left_leaf, right_leaf, stem}, {-2.5, -0.3, 3, 10.3}, 10, {10, 90, 30}};
}

/// Heighway's.
shape dragon() {
    const std::vector<affine_map> maps{{0.5, -0.5, 0.5, 0.5, 0, 0}, {-0.5, -0.5, 0.5, -0.5, 1, 0}};
    return {maps, {-0.38, -0.38, 1.21, 0.71}, 23, {150, 55, 10}};
}

}  // namespace

std::map<std::string, shape> shapes_by_name() {
    return {{"sierpinski", sierpinski()}, {"carpet", carpet()}, {"fern", fern()}, {"dragon", dragon()}};
}

}  // namespace fractals
