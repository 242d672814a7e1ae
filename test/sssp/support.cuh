// A plain solver that shares no code with the library, and checks of an answer against it.
#pragma once

#include "support/executors.cuh"
#include "support/graphs.cuh"

#include <cuseek/sssp.cuh>

#include <deque>
#include <optional>
#include <vector>

namespace test {

using cuseek::infinite;
using cuseek::no_vertex;
using cuseek::sssp_strategy;
using cuseek::status;

inline std::vector<sssp_strategy> strategies_of(const cuseek::host& /*cpu*/) { return {sssp_strategy::automatic}; }
inline std::vector<sssp_strategy> strategies_of(const cuseek::device& /*gpu*/) {
    return {sssp_strategy::chase, sssp_strategy::frontier, sssp_strategy::bellman_ford_double_buffered,
            sssp_strategy::bellman_ford_in_place, sssp_strategy::bellman_ford_by_destination};
}

/// Rounds over all arcs, each reading the round before. Empty if a negative cycle keeps it from settling.
template <class Distance, class Weight>
std::optional<std::vector<Distance>> plain_rounds(const graph<Weight>& of, const std::vector<vertex>& sources,
                                                  std::optional<std::size_t> max_hops = {}) {
    std::vector<Distance> best(of.vertices, infinite<Distance>);
    for (const vertex source : sources) best[source] = 0;
    for (std::size_t round = 0; round != max_hops; ++round) {
        if (round == of.vertices) return {};
        const std::vector<Distance> before = best;
        for (const auto& [from, to, weight] : of.arcs) {
            if (before[from] != infinite<Distance>) best[to] = std::min<Distance>(best[to], before[from] + weight);
        }
        if (best == before) break;
    }
    return best;
}

/// A queue of improved vertices, for graphs too large for `plain_rounds` that have no negative cycle.
template <class Distance, class Weight>
std::vector<Distance> plain_queue(const graph<Weight>& of, const std::vector<vertex>& sources) {
    std::vector<std::vector<arc<Weight>>> leaving(of.vertices);
    for (const auto& each : of.arcs) leaving[each.from].push_back(each);
    std::vector<Distance> best(of.vertices, infinite<Distance>);
    std::vector<bool> queued(of.vertices);
    for (const vertex source : sources) best[source] = 0;
    for (std::deque queue(sources.begin(), sources.end()); !queue.empty(); queue.pop_front()) {
        queued[queue.front()] = false;
        for (const auto& [from, to, weight] : leaving[queue.front()]) {
            if (best[from] + weight >= best[to]) continue;
            best[to] = best[from] + weight;
            if (!queued[to]) queue.push_back(to);
            queued[to] = true;
        }
    }
    return best;
}

/// Whether each reached vertex leads back to a source along arcs that account for its distance.
template <class Distance, class Weight>
bool is_tree_of_shortest_paths(const graph<Weight>& of, const std::vector<vertex>& sources,
                               const std::vector<Distance>& distances, const std::vector<vertex>& predecessors) {
    std::vector<std::vector<vertex>> children(of.vertices);
    for (const auto& [from, to, weight] : of.arcs) {
        const bool is_tight = distances[from] != infinite<Distance> && distances[from] + weight == distances[to];
        if (predecessors[to] == from && is_tight) children[from].push_back(to);
    }
    std::vector<bool> in_tree(of.vertices);
    std::vector<vertex> open;
    for (const vertex source : sources) {
        if (predecessors[source] == source && distances[source] == 0) open.push_back(source);
    }
    while (!open.empty()) {
        const vertex parent = open.back();
        open.pop_back();
        if (!in_tree[parent]) open.insert(open.end(), children[parent].begin(), children[parent].end());
        in_tree[parent] = true;
    }
    for (vertex each = 0; each < of.vertices; ++each) {
        if (distances[each] == infinite<Distance> ? predecessors[each] != no_vertex : !in_tree[each]) return false;
    }
    return true;
}

template <class Distance>
struct answer {
    cuseek::sssp_outcome outcome;
    std::vector<Distance> distances;
    /// Empty under a hop limit.
    std::vector<vertex> predecessors;
};

/// The outputs start as rubbish, so that anything left unwritten shows.
template <class Distance>
answer<Distance> solve(const cuseek::executor auto& on, const auto& graph_or_prepared,
                       const std::vector<vertex>& sources, cuseek::sssp_options<Distance> options = {}) {
    const std::size_t vertices = graph_or_prepared.vertex_count();
    auto distances = copy_to(on, std::vector<Distance>(vertices, 77));
    auto predecessors = copy_to(on, std::vector<vertex>(options.max_hops ? 0 : vertices, 77));
    options.predecessors = predecessors;
    const auto outcome = shortest_paths(on, graph_or_prepared, copy_to(on, sources), distances, options);
    return {outcome, to_host(on, distances), to_host(on, predecessors)};
}

template <class Distance, class Weight>
void check_answer(const graph<Weight>& of, const std::vector<vertex>& sources, const answer<Distance>& got,
                  const std::vector<Distance>& expected, status expected_status = status::ok) {
    REQUIRE(got.outcome.status == expected_status);
    REQUIRE(got.distances == expected);
    CHECK(got.outcome.reached == expected.size() - std::count(expected.begin(), expected.end(), infinite<Distance>));
    if (!got.predecessors.empty()) CHECK(is_tree_of_shortest_paths(of, sources, got.distances, got.predecessors));
}

/// Calls `check(prepared)` with the graph prepared for each of the executor's strategies.
void for_each_strategy(const cuseek::executor auto& on, const cuseek::graph_view auto& view, auto check) {
    for (const sssp_strategy strategy : strategies_of(on)) {
        CAPTURE(strategy);
        check(cuseek::prepared_graph(on, view, {.strategy = strategy}));
    }
}

}  // namespace test
