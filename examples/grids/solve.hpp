// The part of grid_path that nvcc compiles.
#pragma once

#include "common/executor.hpp"
#include "formats/scenario.hpp"
#include "grids/rules.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace grids {

using cell = formats::grid_cell;
using query = formats::grid_query;

struct solution {
    /// One a query: nothing where the goal cannot be reached.
    std::vector<std::optional<double>> costs;
    /// Every cell of every path, each from its start to its goal. An unreachable goal has an empty path.
    std::vector<cell> cells;
    /// Where each query's path begins in `cells`, and then where the last one ends.
    std::vector<std::size_t> offsets;
    double prepare_seconds = 0;
    double search_seconds = 0;

    std::span<const cell> path(std::size_t index) const {
        return std::span{cells}.subspan(offsets[index], offsets[index + 1] - offsets[index]);
    }
};

/// Takes one or more queries, whose starts and goals are all passable. Throws std::runtime_error if memory runs out.
solution solve(app::executor_kind on, const grid& map, moves allowed, std::span<const query> queries);

}  // namespace grids
