#include "properties.cuh"

#include <limits>

using namespace test;

TEST_ON_BOTH("shortest paths match a plain solver bit for bit: CSR, float") {
    check_properties<placed_csr<float>, float, float>(executor);
}

TEST_ON_BOTH("shortest paths match a plain solver bit for bit: edge list, double") {
    check_properties<placed_edge_list<double>, double, double>(executor);
}

TEST_ON_BOTH("a cycle of reals that sums to zero is not negative, however its sums round") {
    // To nearest, (0.1 + 1e17) - 1e17 is 0.
    const placed_csr placed(executor, graph<float>{3, {{0, 1, 0.1F}, {1, 2, 1e17F}, {2, 1, -1e17F}}});
    for_each_strategy(executor, placed.view(), [&](const auto& prepared) {
        const auto got = solve<float>(executor, prepared, {0});
        CHECK(got.outcome.status == status::ok);
        CHECK(got.distances[1] == 0.1F);
        CHECK(got.predecessors == std::vector<vertex>{0, 0, 1});
    });
}

TEST_ON_BOTH("negative weights do not make floats drift, or hide a small negative cycle") {
    graph<float> made{2001, {{2000, 0, -1}}};
    for (vertex from = 0; from + 1 < 2000; ++from) made.arcs.push_back({from, from + 1, 0.1F});
    const placed_csr chain(executor, made);
    CHECK(solve<float>(executor, chain.view(), {0}).distances[1999] == static_cast<float>(1999 * double{0.1F}));
    const placed_csr looped(executor, graph<float>{8, {{0, 1, 2e7F}, {1, 1, -1}}});
    CHECK(solve<float>(executor, looped.view(), {0}).outcome.status == status::negative_cycle);
}

TEST_ON_BOTH("an infinite weight is a missing arc, and -0 is zero") {
    const graph<float> made{4, {{0, 1, infinite<float>}, {0, 2, -0.0F}, {2, 3, 3e38F}, {3, 1, infinite<float>}}};
    const placed_csr placed(executor, made);
    for_each_strategy(executor, placed.view(), [&](const auto& prepared) {
        check_answer(made, {0}, solve<float>(executor, prepared, {0}), {0, infinite<float>, 0, 3e38F});
    });
}

TEST_ON_BOTH("weights that are NaN or minus infinity are refused by arc") {
    const placed_csr with_nan(executor, graph<float>{3, {{0, 1, 1}, {2, 1, std::numeric_limits<float>::quiet_NaN()}}});
    CHECK_THROWS_WITH_AS(solve<float>(executor, with_nan.view(), {0}), "the weight of the arc from 2 to 1 is NaN",
                         cuseek::error);
    const placed_csr bottomless(executor, graph<float>{2, {{0, 1, -infinite<float>}}});
    CHECK_THROWS_WITH(solve<float>(executor, bottomless.view(), {0}), doctest::Contains("minus infinity"));
}

TEST_ON_BOTH("a sum of reals that leaves the finite range is an overflow") {
    for (const float weight : {3e38F, -3e38F}) {
        const placed_csr placed(executor, graph<float>{3, {{0, 1, weight}, {1, 2, weight}}});
        for_each_strategy(executor, placed.view(), [&](const auto& prepared) {
            CHECK_THROWS_WITH(solve<float>(executor, prepared, {0}), doctest::Contains("overflow"));
        });
    }
}

namespace {

struct gap_plus_arc {
    __host__ __device__ float operator()(vertex from, vertex to, std::size_t arc) const {
        return static_cast<float>(100 * (to - from) + arc);
    }
};

}  // namespace

TEST_ON_BOTH("a functor of the arc gives the weights, by the caller's own arc numbers") {
    const placed_csr rows(executor, graph<float>{4, {{0, 1, 0}, {1, 3, 0}, {0, 2, 0}}});
    const auto weights = cuseek::weights_from<float>(gap_plus_arc{});
    CHECK(solve<float>(executor, cuseek::csr_view{rows.offsets, rows.targets, weights}, {0}).distances ==
          std::vector<float>{0, 100, 201, 302});

    const placed_edge_list list(executor, graph<float>{4, {{1, 3, 0}, {0, 2, 0}, {0, 1, 0}}});
    const cuseek::edge_list_view view{4, list.sources, list.targets, cuseek::weights_from<double>(gap_plus_arc{})};
    CHECK(solve<double>(executor, view, {0}).distances == std::vector<double>{0, 102, 201, 302});
}
