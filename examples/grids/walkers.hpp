// From queries on a map's letters to searches on passable cells.
#pragma once

#include "grids/solve.hpp"

#include <span>

namespace grids {

/// Searches once for each terrain that the queries start on. A goal on another terrain is unreachable.
/// No start may be a wall. Checks every path, and throws std::logic_error if one is wrong.
solution solve_by_terrain(app::executor_kind on, const formats::grid_map& map, moves allowed,
                          std::span<const query> queries);

}  // namespace grids
