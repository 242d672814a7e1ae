// TSPLIB's GEO weights: kilometres on a sphere, between places given as latitude and longitude in DEGREES.MINUTES.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace formats {

inline constexpr double largest_geo_coordinate = 360;

/// 48.30 is 48.5 degrees.
double geo_degrees(double coordinate);

/// The full matrix, with 0 on the diagonal.
std::vector<std::int32_t> geo_matrix(const std::vector<std::array<double, 3>>& places);

}  // namespace formats
