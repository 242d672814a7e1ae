#pragma once

#include "grids/solve.hpp"

#include <span>
#include <string>

namespace grids {

/// Writes a PNG picture of the map, with the paths that `found` holds for `queries`.
void draw_paths(const std::string& file, const formats::grid_map& map, std::span<const query> queries,
                const solution& found);

}  // namespace grids
