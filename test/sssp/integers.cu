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

TEST_ON_BOTH("large graphs, which fill every block and overflow its queue, match a plain solver") {
    for (const unsigned seed : {1, 7, 8, 12, 20, 21, 23}) {
        check_non_negative<placed_csr<uint32_t>, uint32_t, uint32_t>(executor, seed, 120'000);
    }
}
