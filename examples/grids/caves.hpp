// The input of grid_path when it is given none. The same arguments always give the same result.
#pragma once

#include "formats/scenario.hpp"

#include <cstddef>
#include <vector>

namespace grids {

inline constexpr int shortest_cave_side = 16;
inline constexpr int longest_cave_side = 8192;

/// A square map of caves with lakes, whose ground is all connected.
formats::grid_map generate_caves(int side);

/// Queries between random cells of the ground.
std::vector<formats::grid_query> generate_queries(const formats::grid_map& caves, std::size_t count);

}  // namespace grids
