// Lists of queries on a grid map, in the format of the Moving AI benchmarks.
#pragma once

#include "formats/grid_map.hpp"

#include <string>
#include <vector>

namespace formats {

struct grid_query {
    grid_cell start;
    grid_cell goal;
};

struct scenario {
    /// Every start and goal is on the map, and none on a wall.
    std::vector<grid_query> queries;
    /// One a query, rounded: the least cost with 8 neighbours and no corner cutting.
    std::vector<double> stated_lengths;
};

/// Throws formats::error.
scenario read_scenario(const std::string& path, const grid_map& map);

}  // namespace formats
