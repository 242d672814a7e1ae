#include "support/both.cuh"

#include <cuseek/astar_batch.cuh>
#include <cuseek/bulk/csr.cuh>
#include <cuseek/distance_matrix.cuh>
#include <cuseek/grid_paths.cuh>
#include <cuseek/sssp.cuh>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

using namespace bench;
using namespace cuseek;

namespace {

struct edges {
    std::size_t vertices;
    std::vector<vertex> from = {};
    std::vector<vertex> to = {};
    std::vector<std::uint32_t> weights = {};

    void join(vertex a, vertex b, std::uint32_t weight) {
        from.insert(from.end(), {a, b});
        to.insert(to.end(), {b, a});
        weights.insert(weights.end(), 2, weight);
    }
};

/// Random points, in no order, each joined to the eight or so within reach.
edges geometric(int vertices) {
    constexpr int reach = 1000;
    const auto side = static_cast<int>(std::sqrt(vertices / 2.5));
    const int row = side + 2;
    std::mt19937 random;
    std::vector<std::vector<std::array<int, 3>>> cells(row * row);
    edges graph{static_cast<std::size_t>(vertices)};
    for (int at = 0; at < vertices; ++at) {
        const auto x = static_cast<int>(random() % (side * reach));
        const auto y = static_cast<int>(random() % (side * reach));
        const int corner = y / reach * row + x / reach;
        for (int near = 0; near < 9; ++near) {
            for (const auto [other, u, v] : cells[corner + near / 3 * row + near % 3]) {
                const int square = (x - u) * (x - u) + (y - v) * (y - v);
                if (square < reach * reach) graph.join(at, other, static_cast<std::uint32_t>(std::sqrt(square)));
            }
        }
        cells[corner + row + 1].push_back({at, x, y});
    }
    return graph;
}

/// Each vertex joins four earlier ones, drawn in proportion to their degrees.
edges preferential(int vertices) {
    std::mt19937 random;
    edges graph{static_cast<std::size_t>(vertices)};
    graph.join(0, 1, 1);
    for (int edge = 8; edge < 4 * vertices; ++edge) {
        const vertex other = graph.to[random() % graph.to.size()];
        graph.join(edge / 4, other, 1 + random() % 10'000);
    }
    return graph;
}

/// Noise, smoothed by a cellular automaton into ragged caves.
std::vector<std::uint8_t> caves(int side) {
    std::mt19937 random;
    std::vector<std::uint8_t> is_open(side * side);
    std::ranges::generate(is_open, [&] { return random() % 100 < 55; });
    for (int pass = 0; pass < 4; ++pass) {
        const std::vector<std::uint8_t> old = is_open;
        for (int cell = side + 1; cell < side * (side - 1) - 1; ++cell) {
            int open = 0;
            for (const int middle : {cell - side, cell, cell + side})
                open += old[middle - 1] + old[middle] + old[middle + 1];
            is_open[cell] = open >= 5;
        }
    }
    return is_open;
}

void single_source(edges (*generate)(int), const std::string& unit) {
    on_both({1000, 100'000, 1'000'000}, unit, [&](const auto& on, auto& run, int size) {
        const edges input = generate(size);
        const auto from = copy_to(on, input.from);
        const auto to = copy_to(on, input.to);
        const auto weights = copy_to(on, input.weights);
        const auto graph =
            run.time("to_csr", [&] { return to_csr(on, edge_list_view{input.vertices, from, to, weights}); });
        const auto turned = run.time("transpose", [&] { return transpose(on, graph.view()); });
        for (const auto* rows : {&graph, &turned}) run.answer_each(to_host(on, rows->targets));

        const auto prepared = run.time("prepared_graph", [&] { return prepared_graph(on, graph.view()); });
        buffer<std::uint32_t> distances(on, size);
        buffer<vertex> before(on, size);
        const auto query = [&](const std::string& call, auto solve) {
            CHECK(run.time(call, solve).reached > input.vertices / 2);
            run.answer_each(to_host(on, distances));
        };
        query("shortest_paths, one-shot", [&] { return shortest_paths(on, graph.view(), 0, distances); });
        query("shortest_paths, prepared", [&] { return shortest_paths(on, prepared, 1, distances); });
        query("shortest_paths, with predecessors",
              [&] { return shortest_paths(on, prepared, 2, distances, {.predecessors = before}); });
        CHECK(extract_path(on, before, 0).at(0) == 2);
    });
}

}  // namespace

TEST_CASE("calls on a graph", "[calls][path_calls]") {
    single_source(geometric, "geometric vertices");
    single_source(preferential, "preferential vertices");

    on_both({1000, 100'000, 1'000'000}, "vertices long", [](const auto& on, auto& run, int size) {
        std::vector<vertex> path(size);
        std::iota(path.begin(), path.end(), 0);
        std::ranges::shuffle(path, std::mt19937{});
        std::vector<vertex> before(size, path[0]);
        for (int step = 1; step < size; ++step) before[path[step]] = path[step - 1];
        const auto tree = copy_to(on, before);
        CHECK(std::ranges::equal(run.time("extract_path", [&] { return extract_path(on, tree, path.back()); }), path));
    });

    const edges input = geometric(20'000);
    const auto rows = to_csr(host{}, edge_list_view{input.vertices, input.from, input.to, input.weights});
    on_both({2, 30, 300}, "sources among 20000 vertices", [&](const auto& on, auto& run, int size) {
        const decltype(rows) graph{copy_to(on, rows.offsets), copy_to(on, rows.targets), copy_to(on, rows.weights)};
        std::vector<vertex> places(size);
        std::iota(places.begin(), places.end(), 0);
        const auto stops = copy_to(on, places);
        const prepared_graph prepared(on, graph.view());
        buffer<std::uint32_t> matrix(on, size * size);
        run.time("distance_matrix", [&] { return distance_matrix(on, prepared, stops, stops, matrix); });
        const auto distances = to_host(on, matrix);
        run.answer_each(distances);

        std::vector<path_ends<vertex>> pairs(size);
        for (const vertex place : places) pairs[place] = {place, size - 1 - place};
        const auto ends = copy_to(on, pairs);
        const auto found = run.time("graph_paths", [&] { return graph_paths(on, graph.view(), ends); });
        for (const auto [start, goal] : pairs) CHECK(found.outcomes[start].cost == distances[start * size + goal]);
    });
}

TEST_CASE("calls on a grid", "[calls][path_calls]") {
    on_both({64, 512, 1620}, "cells a side", [](const auto& on, auto& run, int side) {
        const std::vector<std::uint8_t> is_open = caves(side);
        std::mt19937 random;
        const auto anywhere = [&] {
            int cell = 0;
            do cell = static_cast<int>(random() % is_open.size());
            while (!is_open[cell]);
            return grid_cell{cell % side, cell / side};
        };
        std::vector<grid_query> trips(64);
        for (grid_query& trip : trips) trip = {anywhere(), anywhere()};
        const auto passable = copy_to(on, is_open);
        const auto queries = copy_to(on, trips);
        const auto map = run.time("prepared_grid", [&] { return prepared_grid(on, {side, side, passable}); });
        const auto found = run.time("grid_paths, 64 queries", [&] { return grid_paths(on, map, queries); });
        CHECK(std::ranges::count(found.outcomes, status::ok, &query_outcome<double>::status) > 32);
        run.answer_each(found.outcomes, &query_outcome<double>::cost);
    });
}
