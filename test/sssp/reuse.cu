// Prepared graphs, paths, streams and CUDA graphs.
#include "properties.cuh"
#include "support/streams.cuh"

#include <cstdint>
#include <numeric>
#include <thread>

using doctest::Contains;
using namespace test;

namespace {

graph<float> example(unsigned seed, shape kind, vertex vertices) {
    test::random draw(seed);
    return random_graph<float>(draw, kind, vertices, [&](vertex, vertex) { return 1 + draw.below(100); }, false);
}

}  // namespace

TEST_ON_BOTH("a prepared graph follows its weights, and survives a bad set of them") {
    graph<float> made = example(1, shape::dense, 400);
    std::stable_sort(made.arcs.begin(), made.arcs.end(), [](const auto& a, const auto& b) { return a.from < b.from; });
    for (const sssp_strategy strategy : strategies_of(executor)) {
        placed_csr placed(executor, made);
        cuseek::prepared_graph prepared(executor, placed.view(), {.strategy = strategy});
        const auto reweigh = [&](const graph<float>& changed) {
            const std::vector weights = column(changed.arcs, &arc<float>::weight);
            executor.copy_bytes(placed.weights.data(), weights.data(), weights.size() * sizeof(float));
            prepared.update_weights(executor);
        };
        graph<float> changed = made;
        changed.arcs[7].weight = std::nanf("");
        CHECK_THROWS_WITH(reweigh(changed), Contains("NaN"));
        CHECK_THROWS_WITH(solve<float>(executor, prepared, {0}), Contains("update_weights"));
        for (const float tilt : {0.0F, 3.0F}) {
            changed = made;
            for (auto& [from, to, weight] : changed.arcs) {
                weight = 101 - weight + tilt * (static_cast<float>(from) - static_cast<float>(to));
            }
            reweigh(changed);
            check_answer(changed, {0}, solve<float>(executor, prepared, {0}), plain_queue<float>(changed, {0}));
        }
    }
}

TEST_ON_BOTH("arrays need no more than their own alignment") {
    const graph<float> made = example(2, shape::dense, 300);
    const placed_csr placed(executor, made);
    const auto shifted = [&](const auto& range) {
        auto values = to_host(executor, range);
        values.emplace(values.begin());
        return copy_to(executor, values);
    };
    const auto targets = shifted(placed.targets);
    const auto weights = shifted(placed.weights);
    const cuseek::csr_view view{placed.offsets, span_of(targets).subspan(1), span_of(weights).subspan(1)};
    for_each_strategy(executor, view, [&](const auto& prepared) {
        check_answer(made, {0}, solve<float>(executor, prepared, {0}), plain_queue<float>(made, {0}));
    });
}

TEST_ON_BOTH("a path runs from its source, and is empty where there is none") {
    const auto predecessors = copy_to(executor, std::vector<vertex>{0, 2, 0, 1, no_vertex, 6, 5, 4});
    CHECK(extract_path(executor, predecessors, 3) == std::vector<vertex>{0, 2, 1, 3});
    CHECK(extract_path(executor, predecessors, 0) == std::vector<vertex>{0});
    CHECK(extract_path(executor, predecessors, 4).empty());
    CHECK_THROWS_WITH(static_cast<void>(extract_path(executor, predecessors, 5)), Contains("do not lead to a source"));
    CHECK_THROWS_WITH(static_cast<void>(extract_path(executor, predecessors, 7)), Contains("do not lead to a source"));
    CHECK_THROWS_WITH(static_cast<void>(extract_path(executor, predecessors, 8)), Contains("out of range"));
}

TEST_ON_DEVICE("the strategy follows the graph's diameter") {
    const placed_csr wide(executor, example(3, shape::scattered, 100'000));
    CHECK(cuseek::prepared_graph(executor, wide.view()).strategy() == sssp_strategy::frontier);
    const placed_csr narrow(executor, example(3, shape::grid, 100'000));
    CHECK(cuseek::prepared_graph(executor, narrow.view()).strategy() == sssp_strategy::chase);
}

TEST_ON_DEVICE("among tied predecessors the lowest is taken") {
    const placed_csr placed(executor,
                            graph<float>{5, {{0, 3, 1}, {0, 2, 2}, {0, 1, 3}, {3, 4, 3}, {2, 4, 2}, {1, 4, 1}}});
    for_each_strategy(executor, placed.view(),
                      [&](const auto& prepared) { CHECK(solve<float>(executor, prepared, {0}).predecessors[4] == 1); });
}

TEST_ON_DEVICE("a query can be captured in a CUDA graph and replayed from other sources") {
    const graph<float> made = example(4, shape::grid, 3000);
    const own_stream stream;
    const cuseek::device gpu(stream.get());
    const placed_csr placed(gpu, made);
    cuseek::buffer<vertex> source(gpu, 1);
    cuseek::buffer<float> distances(gpu, made.vertices);
    cuseek::buffer<cuseek::sssp_outcome> outcome(gpu, 1);
    for_each_strategy(gpu, placed.view(), [&](const auto& prepared) {
        const test::captured query(gpu,
                                   [&] { shortest_paths_async(gpu, prepared, source, distances, outcome.data()); });
        for (const vertex from : {0, 1234, 3000}) {
            gpu.copy_bytes(source.data(), &from, sizeof(from));
            query.replay();
            CHECK(read(gpu, outcome.data()).status == (from < made.vertices ? status::ok : status::bad_argument));
            if (from < made.vertices) CHECK(to_host(gpu, distances) == plain_queue<float>(made, {from}));
        }
    });
}

TEST_ON_DEVICE("threads with streams of their own share a prepared graph") {
    const graph<float> made = example(5, shape::hubs, 20'000);
    const placed_csr placed(executor, made);
    for_each_strategy(executor, placed.view(), [&](const auto& prepared) {
        const auto query_often = [&](vertex source) {
            const own_stream stream;
            const cuseek::device gpu(stream.get());
            const std::vector expected = plain_queue<float>(made, {source});
            for (int repeat = 0; repeat < 5; ++repeat)
                CHECK(solve<float>(gpu, prepared, {source}).distances == expected);
        };
        const std::jthread other(query_often, 10);
        query_often(20);
    });
}

TEST_ON_DEVICE("host memory that the GPU cannot reach is refused") {
    const placed_csr placed(executor, example(6, shape::chain, 10));
    std::vector<float> on_host(10);
    if (executor.attribute(cudaDevAttrPageableMemoryAccess) != 0) {
        CHECK(shortest_paths(executor, placed.view(), 0, on_host).reached == 10);
    } else {
        CHECK_THROWS_WITH(static_cast<void>(shortest_paths(executor, placed.view(), 0, on_host)),
                          Contains("cannot reach the memory that holds the distances"));
    }
}

TEST_ON_BOTH("short and long paths come out of a large tree") {
    std::vector<vertex> chain(200'000);
    std::iota(chain.begin() + 1, chain.end(), 0);
    const auto predecessors = copy_to(executor, chain);
    for (const vertex target : {3, 499, 500, 199'999}) {
        std::vector<vertex> expected(target + 1);
        std::iota(expected.begin(), expected.end(), 0);
        CHECK(extract_path(executor, predecessors, target) == expected);
    }
}
