#include "grids/solve.hpp"

#include "common/executor.cuh"
#include "common/stopwatch.hpp"

#include <cuseek/grid_paths.cuh>

#include <stdexcept>

namespace grids {
namespace {

cuseek::grid_moves to_library(moves allowed) {
    if (allowed.neighbours == 4) return cuseek::grid_moves::four;
    return allowed.cut_corners ? cuseek::grid_moves::eight_cutting_corners : cuseek::grid_moves::eight;
}

solution search(const cuseek::executor auto& on, const grid& map, moves allowed, std::span<const query> queries) {
    std::vector<cuseek::grid_query> ends;
    for (const auto [start, goal] : queries) ends.push_back({{start.x, start.y}, {goal.x, goal.y}});
    const auto own_ends = copy_to(on, ends);
    const auto passable = copy_to(on, map.passable);

    solution found;
    const app::stopwatch watch;
    const cuseek::prepared_grid prepared(
        on, {.width = map.width, .height = map.height, .passable = passable, .moves = to_library(allowed)});
    found.prepare_seconds = watch.seconds();
    const cuseek::grid_result result = grid_paths(on, prepared, own_ends);
    found.search_seconds = watch.seconds() - found.prepare_seconds;

    const std::vector cells = to_host(on, result.steps);
    found.offsets.push_back(0);
    for (const auto& outcome : result.outcomes) {
        const bool is_reached = outcome.status == cuseek::status::ok;
        if (!is_reached && outcome.status != cuseek::status::unreachable)
            throw std::runtime_error(name(outcome.status));
        found.costs.push_back(is_reached ? std::optional(outcome.cost) : std::nullopt);
        for (const auto [x, y] : std::span(cells).subspan(outcome.path_offset, outcome.path_length))
            found.cells.push_back({x, y});
        found.offsets.push_back(found.cells.size());
    }
    return found;
}

}  // namespace

solution solve(app::executor_kind on, const grid& map, moves allowed, std::span<const query> queries) {
    return app::with_executor(on, [&](const auto& executor) { return search(executor, map, allowed, queries); });
}

}  // namespace grids
