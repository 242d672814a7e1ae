#include "support/executors.cuh"
#include "support/random.hpp"

#include <cuseek/components/subsets.cuh>
#include <cuseek/core/buffer.cuh>

#include <bit>
#include <cstdint>
#include <vector>

using cuseek::share;
using std::uint32_t;
using std::uint64_t;

static_assert(cuseek::binomial(64, 32) == 1'832'624'140'942'590'534 && cuseek::binomial(5, 6) == 0);
static_assert(cuseek::k_subset_at<uint32_t>(5, 2, 4) == 0b01010 && *cuseek::subsets(0b1010U, {2, 1}) == 0b1000);

namespace {

/// At most the first 100,000.
template <class Range>
std::vector<uint64_t> listed(Range range) {
    std::vector<uint64_t> items;
    for (const auto item : range) {
        if (items.size() == 100'000) break;
        items.push_back(item);
    }
    return items;
}

std::vector<uint64_t> part_of(const std::vector<uint64_t>& all, share own) {
    std::vector<uint64_t> part;
    for (uint64_t rank = own.first; rank < all.size(); rank += own.stride) part.push_back(all[rank]);
    return part;
}

/// Counts each visit under its rank, for each of the three ways of sharing.
__global__ void visit_shared(uint64_t set, int n, int k, unsigned* subset_visits, unsigned* k_subset_visits) {
    const share shares[] = {cuseek::warp_share(), cuseek::block_share(), cuseek::grid_share()};
    for (const share own : shares) {
        for (const uint64_t each : cuseek::subsets(set, own))
            atomicAdd(&subset_visits[cuseek::subset_rank(set, each)], 1);
        for (const uint64_t each : cuseek::k_subsets<uint64_t>(n, k, own))
            atomicAdd(&k_subset_visits[cuseek::k_subset_rank(each)], 1);
    }
}

}  // namespace

TEST_CASE_TEMPLATE("members and subsets match plain loops, with any share", Mask, uint32_t, uint64_t) {
    constexpr unsigned width = 8 * sizeof(Mask);
    for (unsigned seed = 0; seed < 100; ++seed) {
        test::random draw(seed);
        Mask set = seed % 2 == 0 ? 0 : Mask{1} << (width - 1);
        for (unsigned added = draw.below(9); added > 0; --added) set |= Mask{1} << draw.below(width);
        std::vector<uint64_t> numbers;
        std::vector<uint64_t> all{0};
        for (unsigned bit = 0; bit < width; ++bit) {
            if ((set >> bit & 1) == 0) continue;
            numbers.push_back(bit);
            for (const uint64_t smaller : std::vector(all)) all.push_back(smaller | uint64_t{1} << bit);
        }
        CHECK(listed(cuseek::members(set)) == numbers);
        const share own{draw.below(10), 1 + draw.below(40)};
        CHECK(listed(cuseek::subsets(set)) == all);
        CHECK(listed(cuseek::subsets(set, own)) == part_of(all, own));
        const uint64_t rank = draw.below(all.size());
        CHECK(cuseek::subset_at(set, rank) == all[rank]);
        CHECK(cuseek::subset_rank(set, static_cast<Mask>(all[rank])) == rank);
    }
}

TEST_CASE("k-subsets match a filter of all masks, with any share") {
    for (int n = 0; n <= 10; ++n) {
        for (int k = -1; k <= n + 1; ++k) {
            std::vector<uint64_t> all;
            for (uint32_t set = 0; set < 1U << n; ++set) {
                if (std::popcount(set) == k) all.push_back(set);
            }
            CHECK(listed(cuseek::k_subsets<uint32_t>(n, k)) == all);
            CHECK(listed(cuseek::k_subsets<uint32_t>(n, k, {3, 7})) == part_of(all, {3, 7}));
            for (std::size_t rank = 0; rank < all.size(); ++rank) REQUIRE(cuseek::k_subset_rank(all[rank]) == rank);
        }
    }
}

TEST_CASE_TEMPLATE("full-width sets work", Mask, uint32_t, uint64_t) {
    constexpr int width = 8 * sizeof(Mask);
    constexpr Mask all = ~Mask{0};
    CHECK(listed(cuseek::members(all)).size() == width);
    CHECK(listed(cuseek::subsets(all, {all - 2, 1})) == std::vector<uint64_t>{all - 2, all - 1, all});
    CHECK(listed(cuseek::subsets(all, {0, all})) == std::vector<uint64_t>{0, all});
    CHECK(listed(cuseek::k_subsets<Mask>(width, width)) == std::vector<uint64_t>{all});
    CHECK(listed(cuseek::k_subsets<Mask>(width, width - 1)).back() == all - 1);
    const uint64_t last = cuseek::binomial(width, width / 2) - 1;
    const Mask top_half = all << width / 2;
    CHECK(listed(cuseek::k_subsets<Mask>(width, width / 2, {last, ~uint64_t{0}})) == std::vector<uint64_t>{top_half});
    CHECK(cuseek::k_subset_rank(top_half) == last);
}

TEST_ON_DEVICE("a warp, a block and a grid each visit every item once") {
    constexpr uint64_t set = 0x8000'0F00'00F0'1234;
    auto subset_visits = copy_to(executor, std::vector<unsigned>(1 << std::popcount(set)));
    auto k_subset_visits = copy_to(executor, std::vector<unsigned>(cuseek::binomial(40, 3)));
    visit_shared<<<dim3(3, 2), dim3(8, 4, 2), 0, executor.stream()>>>(set, 40, 3, subset_visits.data(),
                                                                      k_subset_visits.data());
    constexpr unsigned warps_blocks_and_grid = 12 + 6 + 1;
    CHECK(to_host(executor, subset_visits) == std::vector(subset_visits.size(), warps_blocks_and_grid));
    CHECK(to_host(executor, k_subset_visits) == std::vector(k_subset_visits.size(), warps_blocks_and_grid));
}
