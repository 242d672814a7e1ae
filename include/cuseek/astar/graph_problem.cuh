// A path between two vertices of a graph, as a search problem. See docs/astar_batch.md.
#pragma once

#include <cuseek/astar/batch.cuh>
#include <cuseek/core/graph.cuh>

#include <cstddef>
#include <type_traits>

namespace cuseek {

/// Makes A* Dijkstra's algorithm.
struct no_heuristic {
    __host__ __device__ int operator()(vertex /*from*/, vertex /*goal*/) const { return 0; }
};

/// `estimate(from, goal)` must never be above the distance.
template <csr_graph Graph, trivially_copyable Heuristic = no_heuristic, cost Cost = typename Graph::weight_type>
    requires holds<Cost, typename Graph::weight_type>
struct graph_problem {
    using state = vertex;
    using cost = Cost;

    Graph graph;
    vertex goal;
    Heuristic estimate = {};

    __host__ __device__ void successors(vertex from, auto&& visit) const {
        if (from >= index_count()) return;
        const auto end = graph.offsets[from + 1];
        for (auto arc = graph.offsets[from]; arc < end; ++arc) {
            const vertex to = graph.targets[arc];
            visit(to, graph.weights(from, to, arc));
        }
    }
    [[nodiscard]] __host__ __device__ cost heuristic(vertex from) const {
        const auto guess = estimate(from, goal);
        if constexpr (cuda::std::integral<cost>) {
            // A conversion would wrap.
            if (!(guess > 0)) return 0;
            if (guess == infinite<std::remove_const_t<decltype(guess)>>) return infinite<cost>;
            if (static_cast<double>(guess) >= static_cast<double>(highest<cost>)) return highest<cost>;
        }
        return static_cast<cost>(guess);
    }
    [[nodiscard]] __host__ __device__ bool is_goal(vertex at) const { return at == goal; }

    [[nodiscard]] __host__ __device__ std::size_t index_count() const { return graph.vertex_count(); }
    __host__ __device__ static vertex index_of(vertex at) { return at; }
    __host__ __device__ static vertex state_at(vertex index) { return index; }

    [[nodiscard]] __host__ __device__ status check(vertex start) const {
        return start < index_count() && goal < index_count() ? status::ok : status::off_the_map;
    }
};

template <class Place>
struct path_ends {
    Place start;
    Place goal;
};

namespace detail::astar {

/// One problem with a member `goal`, which each query sets.
template <indexed_problem Problem>
struct same_but_for_goal {
    using problem_type = Problem;

    Problem problem;
    span<const path_ends<typename Problem::state>> ends;

    [[nodiscard]] std::size_t size() const { return ends.size(); }
    [[nodiscard]] std::size_t index_count() const { return problem.index_count(); }
    __host__ __device__ search_query<Problem> operator()(std::size_t number) const {
        search_query<Problem> query{problem, ends[number].start};
        query.problem.goal = ends[number].goal;
        return query;
    }
};

}  // namespace detail::astar
}  // namespace cuseek
