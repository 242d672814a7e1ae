// Graphs on the host, random ones of many shapes, and their copies on an executor.
#pragma once

#include "support/random.hpp"

#include <cuseek/core/buffer.cuh>
#include <cuseek/core/graph.cuh>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace test {

using cuseek::vertex;

template <class Weight>
struct arc {
    vertex from;
    vertex to;
    Weight weight;
};

template <class Weight>
struct graph {
    vertex vertices;
    std::vector<arc<Weight>> arcs{};
};

template <class Weight>
graph<Weight> chain_of(vertex vertices, Weight weight) {
    graph<Weight> chain{vertices};
    for (vertex from = 0; from + 1 < vertices; ++from) chain.arcs.push_back({from, from + 1, weight});
    return chain;
}

enum class shape : std::uint8_t { scattered, dense, hubs, grid, chain, count };

/// `weigh(from, to)` draws a weight. Half of the graphs are symmetric, if they may be.
template <class Weight>
graph<Weight> random_graph(random& draw, shape kind, vertex vertices, auto weigh, bool may_be_symmetric = true) {
    graph<Weight> made{vertices};
    const bool symmetric = may_be_symmetric && draw.one_in(2);
    const auto join = [&](vertex from, vertex to) {
        if (from >= vertices || to >= vertices) return;
        const auto weight = static_cast<Weight>(weigh(from, to));
        made.arcs.push_back({from, to, weight});
        if (symmetric) made.arcs.push_back({to, from, weight});
    };
    const vertex side = 1 + draw.below(std::min(vertices, 200U));
    for (vertex from = 0; from < vertices; ++from) {
        if (kind == shape::chain || kind == shape::grid) {
            const vertex step = kind == shape::grid ? side : 1;
            for (const vertex to : {from + 1, from + step, from - step}) join(from, to);
        } else if (kind == shape::hubs) {
            join(draw.below(3), from);
            join(from, draw.below(1 + draw.below(vertices)));
            join(from, draw.below(3));
        } else {
            const vertex degree = draw.below(kind == shape::dense ? 40 : 5);
            for (vertex added = 0; added < degree; ++added) join(from, draw.below(vertices));
        }
    }
    for (std::size_t left = made.arcs.size(); left > 1; --left) {
        std::swap(made.arcs[left - 1], made.arcs[draw.below(left)]);
    }
    return made;
}

template <class Item, class Field>
std::vector<Field> column(const std::vector<Item>& items, Field Item::* field) {
    std::vector<Field> values(items.size());
    std::transform(items.begin(), items.end(), values.begin(), [&](const Item& item) { return item.*field; });
    return values;
}

template <class Weight>
struct placed_edge_list {
    placed_edge_list(const cuseek::executor auto& on, const graph<Weight>& of)
        : vertices(of.vertices), sources(copy_to(on, column(of.arcs, &arc<Weight>::from))),
          targets(copy_to(on, column(of.arcs, &arc<Weight>::to))),
          weights(copy_to(on, column(of.arcs, &arc<Weight>::weight))) {}

    [[nodiscard]] auto view() const { return cuseek::edge_list_view{vertices, sources, targets, weights}; }

    std::size_t vertices;
    cuseek::buffer<vertex> sources;
    cuseek::buffer<vertex> targets;
    cuseek::buffer<Weight> weights;
};

template <class Weight, class Offset = std::uint32_t>
struct placed_csr {
    placed_csr(const cuseek::executor auto& on, graph<Weight> of) {
        std::stable_sort(of.arcs.begin(), of.arcs.end(), [](const auto& a, const auto& b) { return a.from < b.from; });
        std::vector<Offset> starts(of.vertices + 1);
        for (const auto& each : of.arcs) ++starts[each.from + 1];
        for (vertex row = 0; row < of.vertices; ++row) starts[row + 1] += starts[row];
        offsets = copy_to(on, starts);
        targets = copy_to(on, column(of.arcs, &arc<Weight>::to));
        weights = copy_to(on, column(of.arcs, &arc<Weight>::weight));
    }

    [[nodiscard]] auto view() const { return cuseek::csr_view{offsets, targets, weights}; }

    cuseek::buffer<Offset> offsets;
    cuseek::buffer<vertex> targets;
    cuseek::buffer<Weight> weights;
};

}  // namespace test
