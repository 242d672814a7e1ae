// NODE_COORD_SECTION and DISPLAY_DATA_SECTION.
#pragma once

#include "formats/line_reader.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace formats {

/// By rising number, whatever their order in the file.
struct numbered_points {
    std::vector<std::uint64_t> numbers;
    std::vector<std::array<double, 3>> points;
};

/// Reads from the section's keyword to the next one: exactly `count` cities of `axes` coordinates each.
numbered_points read_tsplib_points(line_reader& lines, std::size_t count, int axes,
                                   double largest_coordinate = std::numeric_limits<double>::max());

}  // namespace formats
