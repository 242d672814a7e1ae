#include "support/executors.cuh"
#include "support/streams.cuh"

#include <cuseek/bulk/subset_dp.cuh>
#include <cuseek/core/buffer.cuh>

#include <cuda/functional>

#include <bit>
#include <cstdint>
#include <vector>

using std::uint64_t;

namespace {

/// A set of k has k! orders, but only if every smaller set is ready.
struct count_orders {
    uint64_t* orders;

    __host__ __device__ void operator()(uint64_t set) const {
        uint64_t count = set == 0 ? 1 : 0;
        for (const int last : cuseek::members(set)) count += orders[set ^ uint64_t{1} << last];
        orders[set] = count;
    }
};

/// Halving a set of k as evenly as possible takes a tree of depth ceil(log2 k).
struct shallowest_tree {
    int* depths;

    __host__ __device__ void operator()(uint64_t set, cuseek::team auto team) const {
        cuseek::indexed best{cuda::std::popcount(set) <= 1 ? 0 : 99, 0};
        for (const uint64_t part : cuseek::subsets(set, team.share())) {
            if (part != 0 && part != set)
                best = argmin_of(best, {1 + cuda::maximum<>{}(depths[part], depths[set ^ part]), 0});
        }
        best = team.argmin(best);
        if (team.share().first == 0) depths[set] = best.value;
    }
};

}  // namespace

TEST_ON_BOTH("each subset is solved after all smaller ones, by a thread or a team") {
    for (const int n : {0, 1, 5, 14}) {
        auto orders = copy_to(executor, std::vector<uint64_t>(1 << n));
        auto depths = copy_to(executor, std::vector<int>(1 << n, -50));
        solve_subsets(executor, n, count_orders{orders.data()});
        solve_subsets_in_teams(executor, n, shallowest_tree{depths.data()});
        std::vector<uint64_t> factorials(orders.size(), 1);
        std::vector<int> logarithms(orders.size());
        for (unsigned set = 1; set < orders.size(); ++set) {
            factorials[set] = factorials[set & (set - 1)] * std::popcount(set);
            logarithms[set] = static_cast<int>(std::bit_width(std::popcount(set) - 1U));
        }
        CHECK(to_host(executor, orders) == factorials);
        CHECK(to_host(executor, depths) == logarithms);
    }
    CHECK_THROWS_WITH(solve_subsets(executor, 49, count_orders{nullptr}), doctest::Contains("0 to 48"));
}

TEST_ON_DEVICE("programmes over subsets replay from a CUDA graph") {
    const test::own_stream stream;
    const cuseek::device gpu(stream.get());
    auto orders = copy_to(gpu, std::vector<uint64_t>(32));
    auto depths = copy_to(gpu, std::vector<int>(32, -50));
    const test::captured solve(gpu, [&] {
        solve_subsets(gpu, 5, count_orders{orders.data()});
        solve_subsets_in_teams(gpu, 5, shallowest_tree{depths.data()});
    });
    CHECK(to_host(gpu, orders).back() == 0);
    solve.replay();
    CHECK(to_host(gpu, orders).back() == 120);
    CHECK(to_host(gpu, depths).back() == 3);
}
