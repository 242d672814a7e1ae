#include "support/executors.cuh"
#include "support/values.cuh"

#include <cuseek/components/k_best.cuh>
#include <cuseek/core/buffer.cuh>

#include <algorithm>

using namespace test;

namespace {

using item = cuseek::indexed<float, int>;
using order = cuseek::by_value<>;
constexpr int most_threads = 200;
constexpr int k = 12;

std::vector<item> plain_k_best(std::vector<item> items, std::size_t most) {
    std::sort(items.begin(), items.end(), [](const item& a, const item& b) { return comes_before(a, b); });
    items.resize(std::min(items.size(), most));
    return items;
}

bool all_identical(const std::vector<item>& a, const std::vector<item>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](item x, item y) { return is_identical(x, y); });
}

/// Every thread keeps the best of its share in shared memory.
template <bool WholeBlock>
__global__ void select_best(const item* items, int count, int most, item* sorted, int* written) {
    __shared__ item kept[k * most_threads];
    __shared__ item merged[k];
    __shared__ cuseek::merge_storage<item> storage;
    const int threads = static_cast<int>(blockDim.x);
    int size = 0;
    cuseek::k_best_view<item, order> own({kept + threadIdx.x, most, &size, threads});
    for (int at = static_cast<int>(threadIdx.x); at < count; at += threads) own.offer(items[at]);
    auto heap = own.best_first();
    const int found = WholeBlock ? block_merge(storage, heap, most, merged) : warp_merge(heap, most, merged, threads);
    for (int at = static_cast<int>(threadIdx.x); at < found; at += threads) sorted[at] = merged[at];
    if (threadIdx.x + 1 == blockDim.x) *written = found;
}

}  // namespace

TEST_CASE("k_best keeps the first k of a sort") {
    for (unsigned seed = 0; seed < 50; ++seed) {
        test::random draw(seed);
        const auto items = awkward_items<float, int>(draw, draw.below(60));
        cuseek::k_best<item, k, order> kept;
        for (const item& each : items) kept.offer(each);
        std::vector<item> sorted;
        for (auto heap = kept.best_first(); const auto best = heap.pop();) sorted.push_back(*best);
        CHECK(all_identical(sorted, plain_k_best(items, k)));
        CHECK(is_identical(kept.worst().value_or(item{}), sorted.empty() ? item{} : sorted.back()));
    }
}

TEST_ON_DEVICE("the heaps of a warp or a block merge into the sorted k best") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const bool whole_block = seed % 2 == 0;
        const unsigned threads = seed % 3 == 0 ? 32 : 1 + draw.below(whole_block ? most_threads : 32);
        const auto items = awkward_items<float, int>(draw, draw.below(seed % 5 == 0 ? k : 3000));
        const int most = static_cast<int>(draw.below(k + 1));
        cuseek::buffer<item> sorted(executor, k);
        cuseek::buffer<int> written(executor, 1);
        (whole_block ? select_best<true> : select_best<false>)<<<1, threads, 0, executor.stream()>>>(
            copy_to(executor, items).data(), static_cast<int>(items.size()), most, sorted.data(), written.data());
        const auto got = to_host(executor, span_of(sorted).first(read(executor, written.data())));
        CHECK(all_identical(got, plain_k_best(items, most)));
    }
}
