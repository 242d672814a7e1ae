// Bad input, overflow, negative cycles and spent memory.
#include "support.cuh"

#include <limits>

using doctest::Contains;
using namespace test;

namespace {

constexpr int most = std::numeric_limits<int>::max();

void check_refused(const cuseek::executor auto& on, const std::vector<int>& offsets, const std::vector<int>& targets,
                   std::size_t weight_count, const char* message) {
    const auto placed_offsets = copy_to(on, offsets);
    const auto placed_targets = copy_to(on, targets);
    const auto weights = copy_to(on, std::vector<int>(weight_count, 1));
    CHECK_THROWS_WITH_AS(cuseek::prepared_graph(on, cuseek::csr_view{placed_offsets, placed_targets, weights}),
                         Contains(message), cuseek::error);
}

}  // namespace

TEST_ON_BOTH("a malformed graph is refused, with the first place at fault") {
    check_refused(executor, {}, {}, 0, "one more offset");
    check_refused(executor, {1, 1}, {0}, 1, "offset 0 is 1");
    check_refused(executor, {0, 2, 1, 2}, {0, 0}, 2, "offset 2 is 1");
    check_refused(executor, {0, 9, 2}, {0, 0}, 2, "offset 1 is 9");
    check_refused(executor, {0, 1, 1}, {0, 0}, 2, "offset 2 is 1");
    check_refused(executor, {0, 1, 3}, {1, 2, 5}, 3, "arc 1 ends at vertex 2, out of range");
    check_refused(executor, {0, 1, 2}, {1, -1}, 2, "arc 1 ends at vertex -1");
    check_refused(executor, {0, 1, 2}, {1, 0}, 3, "3 weights for 2 arcs");
}

TEST_ON_BOTH("a malformed query is refused") {
    const placed_csr placed(executor, chain_of(3, 1));
    const cuseek::prepared_graph prepared(executor, placed.view());
    cuseek::buffer<int> distances(executor, 3);
    cuseek::buffer<int> too_few(executor, 2);
    const auto ask = [&](auto source, auto& into, const cuseek::sssp_options<int>& options) {
        return shortest_paths(executor, prepared, source, into, options).status;
    };
    CHECK_THROWS_WITH(ask(3, distances, {}), Contains("source 3 is out of range"));
    CHECK_THROWS_WITH(ask(-1, distances, {}), Contains("source -1 is out of range"));
    CHECK_THROWS_WITH(ask(1LL << 32, distances, {}), Contains("out of range"));
    CHECK_THROWS_WITH(solve<int>(executor, prepared, {0, 8}), Contains("source 8 is out of range"));
    CHECK_THROWS_WITH(ask(0, too_few, {}), Contains("2 distances for 3 vertices"));
    CHECK_THROWS_WITH(ask(0, distances, {.predecessors = too_few}), Contains("2 predecessors"));
    CHECK_THROWS_WITH(ask(0, distances, {.target = 3}), Contains("target 3"));
    CHECK_THROWS_WITH(ask(0, distances, {.cutoff = -1}), Contains("option of -1 is out of range"));
    CHECK_THROWS_WITH(ask(0, distances, {.target = (1LL << 32) + 1}), Contains("option of 4294967297"));
    CHECK_THROWS_WITH(ask(0, distances, {.predecessors = distances, .max_hops = 1}), Contains("hop limit"));
    CHECK(ask(0, distances, {}) == status::ok);

    const placed_csr negative(executor, chain_of(3, -1));
    CHECK_THROWS_WITH(solve<int>(executor, negative.view(), {0}, {.cutoff = 1}), Contains("negative weights"));
}

TEST_ON_BOTH("with no sources nothing is reached") {
    const placed_csr placed(executor, chain_of(2, 1));
    check_answer(chain_of(2, 1), {}, solve<int>(executor, placed.view(), {}), {infinite<int>, infinite<int>});
}

TEST_ON_BOTH("a distance that does not fit is an error only where it is asked for") {
    const graph<int> made = chain_of(4, most / 2);
    const placed_csr placed(executor, made);
    const std::vector<int> fitting{0, most / 2, most - 1, infinite<int>};
    for_each_strategy(executor, placed.view(), [&](const auto& prepared) {
        CHECK_THROWS_WITH(solve<int>(executor, prepared, {0}), Contains("overflow its 32-bit type, at vertex index 3"));
        CHECK_THROWS_WITH(solve<int>(executor, prepared, {0}, {.target = 3}), Contains("overflow"));
        CHECK_THROWS_WITH(solve<int>(executor, prepared, {0}, {.max_hops = 3}), Contains("overflow"));
        check_answer(made, {0}, solve<int>(executor, prepared, {0}, {.cutoff = most - 1}), fitting);
        check_answer(made, {0}, solve<int>(executor, prepared, {0}, {.target = 2}), fitting);
        check_answer(made, {0}, solve<int>(executor, prepared, {0}, {.max_hops = 2}), fitting);
    });
}

TEST_ON_BOTH("a detour that overflows does not spoil a distance that fits") {
    const graph<int> made{3, {{0, 1, most - 1}, {1, 2, most}, {0, 2, 5}, {1, 0, most}}};
    const placed_csr placed(executor, made);
    for_each_strategy(executor, placed.view(), [&](const auto& prepared) {
        check_answer(made, {0}, solve<int>(executor, prepared, {0}), {0, most - 1, 5});
    });
}

TEST_ON_BOTH("falling past the type's range is an overflow on a path, and a negative cycle on a cycle") {
    graph<int> made = chain_of(40, -most);
    const placed_csr path(executor, made);
    for_each_strategy(executor, path.view(), [&](const auto& prepared) {
        CHECK_THROWS_WITH(solve<int>(executor, prepared, {0}), Contains("overflow"));
    });
    for (const int outward : {-most, 1}) {
        made.arcs = {{0, 1, outward}, {1, 0, -most}};
        const placed_csr cycle(executor, made);
        for_each_strategy(executor, cycle.view(), [&](const auto& prepared) {
            CHECK(solve<int>(executor, prepared, {0}).outcome.status == status::negative_cycle);
        });
    }
}

TEST_ON_BOTH("a path that overflows and comes back is not lost under a hop limit") {
    const placed_csr placed(
        executor,
        graph<int>{6, {{0, 1, most - 1}, {1, 2, most - 1}, {2, 3, 1 - most}, {0, 4, 0}, {4, 5, 0}, {5, 2, 0}}});
    CHECK_THROWS_WITH(solve<int>(executor, placed.view(), {0}, {.max_hops = 3}), Contains("overflow"));
}

TEST_ON_BOTH("a negative cycle is found long before round n, also among zero cycles") {
    // Waiting for round n would take minutes.
    constexpr vertex vertices = 1'000'000;
    graph<int> made{vertices, {{0, 1, 3}, {1, 2, -2}, {2, 0, -2}}};
    for (vertex leaf = 0; leaf < vertices; ++leaf) made.arcs.insert(made.arcs.end(), {{0, leaf, 5}, {leaf, leaf, 0}});
    const placed_csr placed(executor, made);
    for_each_strategy(executor, placed.view(), [&](const auto& prepared) {
        CHECK(solve<int>(executor, prepared, {0}).outcome.status == status::negative_cycle);
    });
}

TEST_ON_BOTH("a negative self loop is a negative cycle, even at the source") {
    for (const vertex looped : {0, 1}) {
        const placed_csr placed(executor, graph<int>{2, {{0, 1, 1}, {looped, looped, -1}}});
        CHECK(solve<int>(executor, placed.view(), {0}).outcome.status == status::negative_cycle);
    }
}

TEST_ON_BOTH("too little scratch memory is a status, with no leak and no harm to the next call") {
    const graph<int> made = chain_of(50, 1);
    const placed_edge_list placed(executor, made);
    cuseek::buffer<int> distances(executor, 50);
    std::size_t limit = 0;
    for (;; limit = limit * 2 + 1) {
        const auto limited = with_scratch<Executor>({.limit = limit});
        const status result = shortest_paths(limited, placed.view(), 0, distances).status;
        CHECK(limited.bytes_in_use() == 0);
        if (result == status::ok) break;
        REQUIRE(result == status::out_of_memory);
    }
    CHECK(limit > 0);
    CHECK(to_host(executor, distances) == plain_queue<int>(made, {0}));
}

TEST_CASE("the host's queue counts against the limit" * doctest::test_suite("host")) {
    graph<int> star{10'000};
    for (vertex leaf = 1; leaf < star.vertices; ++leaf) star.arcs.push_back({0, leaf, 1});
    const placed_csr placed(cuseek::host{}, star);
    std::vector<int> distances(star.vertices);
    CHECK(shortest_paths(cuseek::host({.limit = 10'000}), placed.view(), 0, distances).status == status::out_of_memory);
    CHECK(distances == std::vector(star.vertices, cuseek::infinite<int>));
}
