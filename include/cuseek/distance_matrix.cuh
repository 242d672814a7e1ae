// The distances from each of many sources to each of many targets. See docs/shortest_paths.md.
#pragma once

#include <cuseek/astar_batch.cuh>
#include <cuseek/sssp.cuh>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <vector>

namespace cuseek {

template <cost Distance>
struct matrix_options {
    /// Targets further than this from a source get `infinite`.
    setting<Distance> cutoff = {};
};

namespace detail::matrix {

template <cost Distance>
struct request {
    span<const vertex> sources;
    span<const vertex> targets;
    Distance* entries;
    Distance cutoff;
};

/// With no goal, a search reaches all that it can.
template <csr_graph Graph, cost Distance>
struct everywhere : graph_problem<Graph, no_heuristic, Distance> {
    __host__ __device__ static status check(vertex /*start*/) { return status::ok; }
};

/// A team searches from one source after another, each until its furthest target is settled.
template <search_problem Problem, class Distance = typename Problem::cost>
struct rows_job {
    static constexpr int least_blocks = astar_tuning::batch_blocks;

    Problem problem;
    request<Distance> asked;
    astar::crew_view<Problem> crew;
    /// For each row, 1 once it is written.
    unsigned char* is_done;

    template <team Team>
    __host__ __device__ void operator()(Team& team, job_place place) const {
        crew.share_out(team, place, asked.sources.size(), [&](std::size_t row, auto& storage, auto stage) {
            astar::team_search<Problem, Team> search(team, problem, storage, stage);
            search.forget_parents();
            search.limit_to(asked.cutoff);
            static_cast<void>(search.start(asked.sources[row]));
            // A look at all the targets should cost little beside the rounds between two.
            const std::size_t period = 8 + 2 * asked.targets.size() / team.share().stride;
            for (std::size_t rounds = 1; search.round(); ++rounds) {
                if (rounds % period == 0) search.limit_to(furthest_target(team, storage));
            }
            // With no goal, a search that finishes finds it unreachable.
            const status ended = search.outcome(true).status;
            if (leads(team)) is_done[row] = ended == status::unreachable ? 1 : 0;
            for (const std::size_t column : indices(0, asked.targets.size(), team.share())) {
                const Distance found = storage.cost_to(asked.targets[column]);
                asked.entries[row * asked.targets.size() + column] = found <= asked.cutoff ? found : infinite<Distance>;
            }
        });
    }

private:
    __host__ __device__ Distance furthest_target(team auto& team, const search_storage<Problem>& storage) const {
        Distance own = 0;
        for (const std::size_t column : indices(0, asked.targets.size(), team.share()))
            own = larger(own, storage.cost_to(asked.targets[column]));
        return greatest_in(team, own);
    }
};

template <cost Distance>
struct gather_row {
    const Distance* distances;
    span<const vertex> targets;
    Distance* row;

    __host__ __device__ void operator()(std::size_t column) const { row[column] = distances[targets[column]]; }
};

/// Returns which rows are done. The rest ran out of room or overflowed.
template <csr_graph Graph, cost Distance>
std::vector<unsigned char> search_side_by_side(const executor auto& on, const Graph& graph,
                                               const request<Distance>& asked) {
    using problem = everywhere<Graph, Distance>;
    const search_room room{static_cast<std::uint32_t>(graph.vertex_count()), 0};
    buffer<unsigned char> is_done(on, asked.sources.size());
    const astar::crew_memory<problem> memory(
        on, astar::crew_for<rows_job<problem>, problem>(on, asked.sources.size(), room));
    run_jobs(on, memory.view.jobs(), rows_job<problem>{{{graph, no_vertex}}, asked, memory.view, is_done.data()});
    return to_host(on, is_done);
}

inline std::vector<vertex> checked_vertices(const executor auto& on, span<const vertex> listed, std::size_t vertices,
                                            const char* what) {
    on.require_accessible(listed.data(), what);
    std::vector<vertex> copy = to_host(on, listed);
    for (const vertex id : copy)
        require(id < vertices, what, " ", static_cast<int>(id), " is out of range for a graph of ", vertices,
                " vertices");
    return copy;
}

}  // namespace detail::matrix

/// Fills `matrix`, row by row, with the distance from each source to each target, or `infinite`. All arrays are in the
/// executor's memory. They are valid for `ok`, and not for `negative_cycle` or `out_of_memory`. Blocks.
template <executor Executor, graph_view Graph, distances_for<Graph> Matrix, class Distance = element_of<Matrix>>
[[nodiscard]] status distance_matrix(const Executor& on, const prepared_graph<Executor, Graph>& graph,
                                     id_span<const vertex> sources, id_span<const vertex> targets, Matrix&& matrix,
                                     const matrix_options<element_of<Matrix>>& options = {}) {
    const detail::trace range("cuseek::distance_matrix");
    namespace impl = detail::matrix;
    const std::vector<vertex> listed = impl::checked_vertices(on, sources, graph.vertex_count(), "source");
    impl::checked_vertices(on, targets, graph.vertex_count(), "target");
    detail::require(matrix.size() == sources.size() * targets.size(), "the matrix has ", matrix.size(),
                    " entries, not ", sources.size(), " x ", targets.size());
    on.require_accessible(span_of(matrix).data(), "matrix");
    if (matrix.size() == 0) return status::ok;
    const impl::request<Distance> asked{sources, targets, span_of(matrix).data(),
                                        options.cutoff.value_or(infinite<Distance>)};

    // A team expands a row of arcs in one thread, and takes a hundred times as long over a graph as the whole GPU does.
    const auto& tables = graph.tables();
    const bool suits_teams =
        !tables.facts.has_negative() &&
        (std::same_as<Executor, host> || (tables.facts.longest_row <= detail::astar_tuning::longest_team_row &&
                                          sources.size() * detail::astar_tuning::arcs_per_source >=
                                              std::min(tables.graph.arc_count(), detail::astar_tuning::many_arcs)));
    std::vector<unsigned char> is_done(sources.size());
    if (suits_teams) detail::fits_in_memory([&] { is_done = impl::search_side_by_side(on, tables.graph, asked); });

    status ended = status::ok;
    const bool fits = detail::fits_in_memory([&] {
        buffer<Distance> distances(on, std::ranges::count(is_done, 0) == 0 ? 0 : graph.vertex_count());
        for (std::size_t row = 0; row < listed.size(); ++row) {
            if (is_done[row] != 0) continue;
            ended = shortest_paths(on, graph, listed[row], distances, {.cutoff = options.cutoff}).status;
            if (ended != status::ok) break;
            detail::for_each(
                on, targets.size(),
                impl::gather_row<Distance>{distances.data(), targets, asked.entries + row * targets.size()});
        }
        on.synchronize();
    });
    return fits ? ended : status::out_of_memory;
}

}  // namespace cuseek
