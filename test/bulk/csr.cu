#include "support/executors.cuh"
#include "support/graphs.cuh"

#include <cuseek/bulk/csr.cuh>

#include <cstdint>

using namespace test;

namespace {

void check_same(const cuseek::executor auto& on, const auto& got, const auto& expected) {
    CHECK(to_host(on, got.offsets) == to_host(on, expected.offsets));
    CHECK(to_host(on, got.targets) == to_host(on, expected.targets));
    CHECK(to_host(on, got.weights) == to_host(on, expected.weights));
}

}  // namespace

TEST_ON_BOTH("to_csr and transpose are stable sorts of the arcs") {
    for (unsigned seed = 0; seed < 15; ++seed) {
        test::random draw(seed);
        const vertex vertices = 1 + draw.below(seed % 3 == 0 ? 4 : 5000);
        auto made = random_graph<double>(draw, static_cast<shape>(seed % 5), vertices,
                                         [&](vertex, vertex) { return draw.below(1000); });
        const placed_edge_list list(executor, made);
        const placed_csr rows(executor, made);
        check_same(executor, to_csr(executor, list.view()), rows);

        std::stable_sort(made.arcs.begin(), made.arcs.end(), [](auto a, auto b) { return a.from < b.from; });
        for (auto& each : made.arcs) std::swap(each.from, each.to);
        check_same(executor, cuseek::transpose<std::uint64_t>(executor, rows.view()),
                   placed_csr<double, std::uint64_t>(executor, made));
    }
}

TEST_ON_BOTH("a graph without arcs has empty rows") {
    const placed_edge_list list(executor, graph<double>{2});
    CHECK(to_host(executor, to_csr(executor, list.view()).offsets) == std::vector<std::uint32_t>{0, 0, 0});
}

TEST_ON_BOTH("a malformed edge list is refused") {
    const placed_edge_list list(executor, graph<double>{2, {{0, 1, 1}, {2, 1, 1}}});
    CHECK_THROWS_WITH(to_csr(executor, list.view()), doctest::Contains("arc 1 starts at vertex 2"));
    const cuseek::edge_list_view ragged{3, span_of(list.sources).first(1), list.targets, list.weights};
    CHECK_THROWS_WITH(to_csr(executor, ragged), doctest::Contains("1 sources for 2 targets"));
    const cuseek::edge_list_view huge{cuseek::max_vertices + 1, list.sources, list.targets, list.weights};
    CHECK_THROWS_WITH(to_csr(executor, huge), doctest::Contains("the limit is 2147483647"));
}
