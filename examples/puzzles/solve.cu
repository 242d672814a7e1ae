#include "puzzles/solve.hpp"

#include "common/executor.cuh"
#include "common/stopwatch.hpp"
#include "puzzles/board.cuh"
#include "puzzles/pattern_database.cuh"

#include <cuseek/astar.cuh>

#include <algorithm>
#include <stdexcept>
#include <string>

namespace puzzles {
namespace {

template <class Puzzle>
solution search(const cuseek::executor auto& on, const request& asked, const renumbered& pieces, const Puzzle& puzzle,
                double table_seconds) {
    const auto start = Puzzle::state::from(pieces.start_cell_of_piece);
    cuseek::search_options options{.weight = asked.weight, .max_expansions = asked.max_expansions};
    const bool is_large = Puzzle::state::cells > 16 && asked.weight == 1;
    algorithm used = asked.algorithm.value_or(is_large ? algorithm::ida : algorithm::astar);

    const app::stopwatch watch;
    cuseek::result_of_search<Puzzle> result;
    if (used == algorithm::astar) result = cuseek::astar(on, puzzle, start, options);
    if (!asked.algorithm && result.status == cuseek::status::out_of_memory) used = algorithm::ida;
    if (used == algorithm::ida) {
        const std::size_t spent = result.expanded;
        if (asked.max_expansions)
            options.max_expansions = *asked.max_expansions - std::min(spent, *asked.max_expansions);
        result = cuseek::ida_star(on, puzzle, start, options);
        result.expanded += spent;
    }
    const double seconds = watch.seconds();

    if (result.status != cuseek::status::ok) {
        throw std::runtime_error(
            std::string{result.status == cuseek::status::out_of_memory ? "out of memory" : "stopped"} + " after " +
            std::to_string(result.expanded) + " expansions; a solution has at least " +
            std::to_string(result.lower_bound) + " moves");
    }
    return {tiles_moved(result.path, pieces.tile_of_piece),
            result.is_optimal,
            result.lower_bound,
            result.expanded,
            used,
            table_seconds,
            seconds};
}

template <int Side>
solution solve_side(const cuseek::executor auto& on, const request& asked) {
    const renumbered pieces = renumber(asked.start, asked.goal);
    const auto goal = board<Side>::from(pieces.goal_cell_of_piece);
    if (asked.heuristic == heuristic::manhattan) return search(on, asked, pieces, manhattan_puzzle<Side>{{goal}}, 0);
    const app::stopwatch watch;
    const pattern_database<Side> tables(on, goal);
    return search(on, asked, pieces, tables.puzzle(), watch.seconds());
}

}  // namespace

solution solve(app::executor_kind on, const request& asked) {
    const auto by_side = [&](const auto& executor) {
        switch (side_of(asked.start)) {
        case 3: return solve_side<3>(executor, asked);
        case 4: return solve_side<4>(executor, asked);
        default: return solve_side<5>(executor, asked);
        }
    };
    return app::with_executor(on, by_side, {.limit = asked.memory_bytes});
}

}  // namespace puzzles
