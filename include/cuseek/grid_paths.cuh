// Shortest paths across maps of square cells. See docs/grids.md.
#pragma once

#include <cuseek/astar_batch.cuh>
#include <cuseek/grid/prepared_grid.cuh>

#include <cstddef>

namespace cuseek {

using grid_query = path_ends<grid_cell>;
using grid_result = batch_result<double, grid_cell>;

namespace detail::grid {

struct jump_queries {
    using problem_type = jump_problem;

    jump_graph graph;
    span<const grid_query> ends;

    [[nodiscard]] std::size_t size() const { return ends.size(); }
    [[nodiscard]] std::size_t index_count() const { return graph.count + 2; }
    __host__ __device__ search_query<jump_problem> operator()(std::size_t number) const {
        const auto [start, goal] = ends[number];
        const jump_problem problem{graph, to_spot(start.x, start.y), to_spot(goal.x, goal.y),
                                   graph.table.map.check(start, goal)};
        return {problem, problem.state_at(graph.count)};
    }
};

/// Returns `use(source of the queries)`.
auto with_queries(const executor auto& on, const prepared_grid& map, span<const grid_query> ends, auto use) {
    on.require_accessible(ends.data(), "queries");
    on.require_accessible(map.jumps().table.map.flags, "prepared map");
    return map.has_jump_points() ? use(jump_queries{map.jumps(), ends})
                                 : use(astar::same_but_for_goal<grid_problem>{map.problem({}), ends});
}

}  // namespace detail::grid

/// The cheapest path for each query, with every cell of it. The queries are in the executor's memory. Blocks.
[[nodiscard]] grid_result grid_paths(const executor auto& on, const prepared_grid& map,
                                     array_view<const grid_query> queries, const batch_options& options = {}) {
    const detail::trace range("cuseek::grid_paths");
    return detail::grid::with_queries(on, map, queries,
                                      [&](const auto& source) { return astar_batch(on, source, options); });
}

/// As `astar_batch_async`: one pass, in which a query that lacks room gets `out_of_memory`.
void grid_paths_async(const executor auto& on, const prepared_grid& map, array_view<const grid_query> queries,
                      array_view<query_outcome<double>> outcomes, const pass_options<grid_cell>& options = {}) {
    detail::grid::with_queries(on, map, queries, [&](const auto& source) {
        astar_batch_async(on, source, static_cast<std::uint32_t>(source.index_count()), outcomes, options);
    });
}

}  // namespace cuseek
