#include "formats/tsplib_geo.hpp"

#include <algorithm>
#include <cmath>

// The published tour lengths depend on these constants and on the order of the operations.
namespace formats {
namespace {

constexpr double tsplib_pi = 3.141592;  // NOLINT(modernize-use-std-numbers)
constexpr double earth_radius = 6378.388;

struct radians {
    double latitude;
    double longitude;
};

double to_radians(double coordinate) { return tsplib_pi * geo_degrees(coordinate) / 180.0; }

std::int32_t kilometres(radians from, radians to) {
    const double across = std::cos(from.longitude - to.longitude);
    const double cosine = 0.5 * ((1.0 + across) * std::cos(from.latitude - to.latitude) -
                                 (1.0 - across) * std::cos(from.latitude + to.latitude));
    return static_cast<std::int32_t>(earth_radius * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1.0);
}

}  // namespace

double geo_degrees(double coordinate) {
    const double degrees = std::trunc(coordinate);
    return degrees + 5.0 * (coordinate - degrees) / 3.0;
}

std::vector<std::int32_t> geo_matrix(const std::vector<std::array<double, 3>>& places) {
    const std::size_t cities = places.size();
    std::vector<radians> angles;
    angles.reserve(cities);
    for (const auto& place : places) angles.push_back({to_radians(place[0]), to_radians(place[1])});

    std::vector<std::int32_t> matrix(cities * cities);
    for (std::size_t from = 0; from < cities; ++from)
        for (std::size_t to = 0; to < from; ++to)
            matrix[from * cities + to] = matrix[to * cities + from] = kilometres(angles[from], angles[to]);
    return matrix;
}

}  // namespace formats
