#include "support/executors.cuh"
#include "support/values.cuh"

#include <cuseek/components/segmented_min.cuh>
#include <cuseek/core/buffer.cuh>

#include <cstdint>

using cuseek::indexed;
using namespace test;

namespace {

template <class T>
__device__ auto reduce_as(const T* /*kind*/, const auto& values, const auto& heads, int count) {
    return cuseek::warp_segmented_min(values, heads, count, order_for<T>{});
}

template <class T, class Index>
__device__ auto reduce_as(const indexed<T, Index>* /*kind*/, const auto& items, const auto& heads, int count) {
    return cuseek::warp_segmented_argmin(items, heads, count, order_for<T>{});
}

template <std::size_t Items, class T>
__global__ void kernel(const T* values, const std::int64_t* keys, int count, T* results) {
    const int lane = static_cast<int>(threadIdx.x);
    if constexpr (Items == 1) {
        results[lane] = reduce_as(values, values[lane], cuseek::warp_segment_head(keys[lane], count), count);
    } else {
        const auto heads = cuseek::warp_segment_heads(items_of<Items>(keys, lane), count);
        const auto least = reduce_as(values, items_of<Items>(values, lane), heads, count);
        for (std::size_t item = 0; item < Items; ++item) results[lane * Items + item] = least[item];
    }
}

template <std::size_t Items>
void check_segments(const cuseek::device& gpu, auto draw_values) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const auto values = draw_values(draw, 32 * Items);
        const std::size_t mean_length = std::size_t{1} << seed % 8;
        // Keys come back, and differ only in their high words: just adjacent equal ones make a segment.
        std::vector<std::int64_t> keys{0};
        while (keys.size() < values.size()) keys.push_back(keys.back() ^ (draw.one_in(mean_length) ? 1LL << 40 : 0));
        const std::size_t count = draw.one_in(2) ? values.size() : 1 + draw.below(values.size());
        // The lanes with nothing to do either call too, or do not exist.
        const std::size_t lanes = draw.one_in(2) ? 32 : (count + Items - 1) / Items;

        auto output = copy_to(gpu, values);
        kernel<Items><<<1, lanes, 0, gpu.stream()>>>(copy_to(gpu, values).data(), copy_to(gpu, keys).data(),
                                                     static_cast<int>(count), output.data());
        const auto results = fetch(gpu, output.data(), values);
        bool all_right = true;
        for (std::size_t item = 0; item < values.size(); ++item) {
            std::size_t end = item + 1;
            while (end < count && keys[end] == keys[item]) ++end;
            all_right &= is_identical(results[item], values[plain_argmin(values, item, end)]);
        }
        CHECK(all_right);
    }
}

void check_segments(const cuseek::device& gpu, auto draw_values) {
    check_segments<1>(gpu, draw_values);
    check_segments<2>(gpu, draw_values);
    check_segments<7>(gpu, draw_values);
}

}  // namespace

TEST_ON_DEVICE("the segmented min matches a plain loop: integers") {
    check_segments(executor, awkward_values<int>);
    check_segments(executor, awkward_values<unsigned>);
    check_segments(executor, awkward_values<std::int64_t>);
    check_segments(executor, awkward_values<std::uint64_t>);
}

TEST_ON_DEVICE("the segmented min matches a plain loop: reals, with NaN and -0") {
    check_segments(executor, awkward_values<float>);
    check_segments(executor, awkward_values<double>);
}

TEST_ON_DEVICE("the segmented min matches a plain loop: a comparator, with ties to the first") {
    check_segments(executor, awkward_values<tagged>);
}

TEST_ON_DEVICE("the segmented argmin matches a plain loop") {
    check_segments(executor, awkward_items<int, int>);
    check_segments(executor, awkward_items<double, std::uint64_t>);
    check_segments(executor, awkward_items<float, payload>);
}
