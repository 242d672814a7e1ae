// Checking a path step by step, with no code in common with the search.
#pragma once

#include "grids/rules.hpp"

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <numbers>
#include <optional>
#include <span>
#include <string>

namespace grids {

inline bool is_passable(const grid& map, int x, int y) {
    return x >= 0 && x < map.width && y >= 0 && y < map.height &&
           map.passable[static_cast<std::size_t>(y) * map.width + x];
}

/// The rule that a step from the passable cell `from` breaks, or null.
template <class Cell>
const char* step_fault(const grid& map, moves allowed, const Cell& from, const Cell& to) {
    if (!is_passable(map, to.x, to.y)) return "enters a cell that is not passable";
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    if (across + down == 1) return nullptr;
    if (across != 1 || down != 1 || allowed.neighbours == 4) return "does not go to a neighbour";
    const bool is_clear = is_passable(map, from.x, to.y) && is_passable(map, to.x, from.y);
    return is_clear || allowed.cut_corners ? nullptr : "cuts a corner";
}

/// What is wrong with `path` as a way from `start` to `goal` that costs `cost`, or nothing if it is one.
/// A cell is anything with an x and a y. With `cell_costs`, which are laid out as the map is, a step costs its length
/// times the cost of the cell that it enters. `tolerance` is relative.
template <class Cell, class Path, class CellCosts = std::span<const double>>
std::optional<std::string> check_path(const grid& map, moves allowed, const Cell& start, const Cell& goal,
                                      const Path& path, double cost, const CellCosts& cell_costs = {},
                                      double tolerance = 1e-6) {
    const auto name = [](const auto& cell) { return std::to_string(cell.x) + ',' + std::to_string(cell.y); };
    const auto same = [](const auto& a, const auto& b) { return a.x == b.x && a.y == b.y; };
    if (std::empty(path)) return "it is empty";
    const auto& last = path[std::size(path) - 1];
    if (!same(path[0], start)) return "it starts at " + name(path[0]);
    if (!same(last, goal)) return "it ends at " + name(last);
    if (!is_passable(map, start.x, start.y)) return "its start is not passable";

    double sum = 0;
    for (std::size_t step = 1; step < std::size(path); ++step) {
        const auto& from = path[step - 1];
        const auto& to = path[step];
        if (const char* fault = step_fault(map, allowed, from, to))
            return "the step from " + name(from) + " to " + name(to) + ' ' + fault;
        const double length = from.x != to.x && from.y != to.y ? std::numbers::sqrt2 : 1;
        sum += std::empty(cell_costs) ? length : length * cell_costs[static_cast<std::size_t>(to.y) * map.width + to.x];
    }
    if (std::abs(cost - sum) <= tolerance * sum) return std::nullopt;
    return "its steps cost " + std::to_string(sum) + ", not " + std::to_string(cost);
}

}  // namespace grids
