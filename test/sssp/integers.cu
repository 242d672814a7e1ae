#include "properties.cuh"

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using namespace test;

TEST_ON_BOTH("shortest paths match a plain solver: CSR, unsigned 32-bit") {
    check_properties<placed_csr<uint32_t>, uint32_t, uint32_t>(executor);
}

TEST_ON_BOTH("shortest paths match a plain solver: 64-bit offsets, 32-bit weights, 64-bit distances") {
    check_properties<placed_csr<int32_t, int64_t>, int32_t, int64_t>(executor);
}

TEST_ON_BOTH("shortest paths match a plain solver: edge list, signed 64-bit") {
    check_properties<placed_edge_list<int64_t>, int64_t, int64_t>(executor);
}

TEST_ON_BOTH("long chains, rings and trees, which get skips, match a plain solver") {
    for (unsigned seed = 0; seed < seeds(8); ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        graph<uint32_t> made{2 + draw.below(30'000)};
        for (vertex to = 0; to < made.vertices; ++to) {
            const vertex from =
                draw.one_in(2000) ? draw.below(made.vertices) : (to + made.vertices - 1) % made.vertices;
            made.arcs.push_back({from, to, draw.below(1000)});
            if (seed % 2 == 0) made.arcs.push_back({to, from, draw.below(1000)});
        }
        const auto sources = random_sources(draw, made.vertices);
        const placed_csr placed(executor, made);
        check_answer(made, sources, solve<uint32_t>(executor, placed.view(), sources),
                     plain_queue<uint32_t>(made, sources));
    }
}

TEST_ON_BOTH("large graphs, which fill every block and overflow its queue, match a plain solver") {
    for (const unsigned seed : {1, 7, 8, 12, 20, 21, 23}) {
        check_non_negative<placed_csr<uint32_t>, uint32_t, uint32_t>(executor, seed, 120'000);
    }
}
