#include "properties.cuh"
#include "support/reliability.cuh"

#include <cuseek/distance_matrix.cuh>

using namespace test;

namespace {

template <class Distance>
std::vector<Distance> matrix_of(const auto& on, const auto& prepared, const std::vector<vertex>& sources,
                                const std::vector<vertex>& targets, std::optional<Distance> cutoff = {},
                                status expected = status::ok) {
    auto matrix = copy_to(on, std::vector<Distance>(sources.size() * targets.size(), 77));
    const auto from = copy_to(on, sources);
    const auto to = copy_to(on, targets);
    const status ended = distance_matrix(on, prepared, from, to, matrix, {cutoff});
    CHECK(ended == expected);
    return to_host(on, matrix);
}

template <class Weight>
void check_random_matrix(const auto& on, unsigned seed) {
    test::random draw(seed);
    const auto kind = static_cast<shape>(seed % static_cast<unsigned>(shape::count));
    const unsigned style = draw.below(5);
    const auto made = random_graph<Weight>(draw, kind, 1 + draw.below(1500),
                                           [&](vertex, vertex) { return random_weight<Weight>(draw, style); });
    std::vector<vertex> sources(draw.below(12));
    std::vector<vertex> targets(draw.one_in(2) ? draw.below(4) : draw.below(300));
    for (vertex& source : sources) source = draw.below(made.vertices);
    for (vertex& target : targets) target = draw.below(made.vertices);
    std::vector<Weight> expected;
    for (const vertex source : sources) {
        const std::vector best = plain_queue<Weight>(made, {source});
        for (const vertex target : targets) expected.push_back(best[target]);
    }
    std::optional<Weight> cutoff;
    if (!expected.empty() && draw.one_in(3)) cutoff = expected[draw.below(expected.size())];
    for (Weight& distance : expected) distance = cutoff && distance > *cutoff ? infinite<Weight> : distance;
    const placed_csr<Weight> placed(on, made);
    CHECK(matrix_of<Weight>(on, cuseek::prepared_graph(on, placed.view()), sources, targets, cutoff) == expected);
}

}  // namespace

TEST_ON_BOTH("a distance matrix equals a plain solver's rows") {
    for (unsigned seed = 0; seed < seeds(40); ++seed) {
        CAPTURE(seed);
        check_random_matrix<int>(executor, seed);
        check_random_matrix<float>(executor, seed);
    }
}

TEST_ON_BOTH("a distance matrix takes negative weights, and refuses what it cannot hold") {
    const auto for_graph = [&](const graph<int>& made, const std::vector<vertex>& stops, status expected = status::ok) {
        const placed_csr<int> placed(executor, made);
        return matrix_of<int>(executor, cuseek::prepared_graph(executor, placed.view()), stops, stops, {}, expected);
    };
    CHECK(for_graph(chain_of(3, -2), {0, 2}) == std::vector{0, -4, infinite<int>, 0});
    for_graph({2, {{0, 1, 1}, {1, 0, -2}}}, {0, 1}, status::negative_cycle);
    CHECK_THROWS_WITH(for_graph(chain_of(4, 1 << 30), {0, 3}), doctest::Contains("overflow"));
    CHECK_THROWS_WITH(for_graph(chain_of(4, 1), {0, 4}), doctest::Contains("source 4 is out of range"));
}

TEST_ON_DEVICE("shortest paths and distance matrices are reliable") {
    test::random draw(1);
    const auto made = random_graph<int>(draw, shape::grid, 900, [&](vertex, vertex) { return 1 + draw.below(50); });
    for (const sssp_strategy strategy : {sssp_strategy::chase, sssp_strategy::frontier}) {
        check_reliability([&](const cuseek::device& gpu) -> run_cost {
            const placed_csr<int> placed(gpu, made);
            const cuseek::prepared_graph prepared(gpu, placed.view(), {strategy});
            const auto stops = copy_to(gpu, std::vector{0, 899});
            cuseek::buffer<int> matrix(gpu, 4);
            if (distance_matrix(gpu, prepared, stops, stops, matrix) != status::ok) return {};
            const answer<int> single = solve<int>(gpu, prepared, {0});
            return cost_if(single.outcome.status,
                           static_cast<double>(single.distances.back()) + to_host(gpu, matrix)[1]);
        });
    }
}
