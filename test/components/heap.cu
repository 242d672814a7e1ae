#include "support/executors.cuh"
#include "support/values.cuh"

#include <cuseek/bulk/heap_array.cuh>
#include <cuseek/components/heap.cuh>
#include <cuseek/core/launch.cuh>

#include <functional>
#include <queue>
#include <type_traits>

using cuseek::detail::for_each;
using namespace test;

static_assert(std::is_trivially_copyable_v<cuseek::heap<tagged, 5, higher_rank>>);

namespace {

enum class operation : std::uint8_t { push, pop, top, replace_top };
constexpr int nothing = -1;

struct step {
    operation kind;
    int value;
};

/// Phases that mostly push and mostly pop take a heap to both of its ends.
std::vector<step> random_steps(unsigned seed, int capacity) {
    test::random draw(seed);
    std::vector<step> steps(8 * capacity + 20);
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const operation usual = at * 4 / steps.size() % 2 == 0 ? operation::push : operation::pop;
        steps[at] = {draw.one_in(3) ? static_cast<operation>(draw.below(4)) : usual, static_cast<int>(draw.below(300))};
    }
    return steps;
}

template <class Heap>
__host__ __device__ int apply(Heap& heap, step each) {
    switch (each.kind) {
    case operation::push: return heap.push(each.value) ? heap.size() : nothing;
    case operation::pop: return heap.pop().value_or(int{nothing});
    case operation::top: return heap.top().value_or(int{nothing});
    default: return heap.replace_top(each.value).value_or(int{nothing});
    }
}

std::vector<int> plain_results(const std::vector<step>& steps, std::size_t capacity) {
    std::priority_queue<int, std::vector<int>, std::greater<>> queue;
    std::vector<int> results;
    for (const auto [kind, value] : steps) {
        const bool is_refused = kind == operation::push ? queue.size() == capacity : queue.empty();
        results.push_back(is_refused || kind == operation::push ? nothing : queue.top());
        if (is_refused) continue;
        if (kind == operation::pop || kind == operation::replace_top) queue.pop();
        if (kind == operation::push || kind == operation::replace_top) queue.push(value);
        if (kind == operation::push) results.back() = static_cast<int>(queue.size());
    }
    return results;
}

/// Each heap takes its own steps. `open(k)` gives heap k, which must keep its state from one opening to the next.
template <class Open>
struct run_steps {
    Open open;
    const step* steps;
    int* results;
    std::size_t each;

    __host__ __device__ void operator()(std::size_t heap) const {
        for (std::size_t at = heap * each; at < (heap + 1) * each; ++at) {
            auto&& opened = open(heap);
            results[at] = apply(opened, steps[at]);
        }
    }
};

template <class Open>
void check_steps(const cuseek::executor auto& on, unsigned heaps, int capacity, Open open) {
    CAPTURE(capacity);
    std::vector<step> steps;
    std::vector<int> expected;
    for (unsigned heap = 0; heap < heaps; ++heap) {
        const auto own = random_steps(heap, capacity);
        const auto results = plain_results(own, capacity);
        steps.insert(steps.end(), own.begin(), own.end());
        expected.insert(expected.end(), results.begin(), results.end());
    }
    cuseek::buffer<int> results(on, steps.size());
    for_each(on, heaps, run_steps<Open>{open, copy_to(on, steps).data(), results.data(), steps.size() / heaps});
    CHECK(to_host(on, results) == expected);
}

template <class Heap>
struct open_value {
    Heap* heaps;
    __host__ __device__ Heap& operator()(std::size_t heap) const { return heaps[heap]; }
};

template <int Arity>
struct open_view {
    int* entries;
    int* sizes;
    int capacity;
    int heaps;
    __host__ __device__ auto operator()(std::size_t heap) const {
        return cuseek::heap_view<int, cuseek::less, Arity>({entries + heap, capacity, sizes + heap, heaps});
    }
};

struct open_in_array {
    cuseek::heap_array_view<int> heaps;
    __host__ __device__ auto operator()(std::size_t heap) const { return heaps[heap]; }
};

template <int Arity>
void check_views(const cuseek::executor auto& on) {
    constexpr int heaps = 5;
    for (const int capacity : {0, 1, 2, Arity + 1, 100}) {
        cuseek::buffer<int> entries(on, heaps * capacity);
        auto sizes = copy_to(on, std::vector<int>(heaps));
        check_steps(on, heaps, capacity, open_view<Arity>{entries.data(), sizes.data(), capacity, heaps});
    }
}

using ranked = cuseek::heap<tagged, 40, higher_rank, 3>;

struct drain {
    ranked filled;
    short* ranks;
    __host__ __device__ void operator()(std::size_t /*only*/) const {
        ranked own = filled;
        for (short* next = ranks; const auto entry = own.pop();) *next++ = entry->rank;
    }
};

}  // namespace

TEST_ON_BOTH("a heap value matches std::priority_queue, and reports a full push and an empty pop") {
    using heap = cuseek::heap<int, 50>;
    auto heaps = copy_to(executor, std::vector<heap>(7));
    check_steps(executor, 7, 50, open_value<heap>{heaps.data()});
}

TEST_ON_BOTH("interleaved heap views of any arity match std::priority_queue") {
    check_views<2>(executor);
    check_views<3>(executor);
    check_views<8>(executor);
}

TEST_ON_BOTH("an array of heaps matches std::priority_queue in both of its layouts") {
    for (const int capacity : {0, 1, 9, 10, 256, 257, 700}) {
        cuseek::heap_array<int> heaps(executor, 70, capacity);
        check_steps(executor, 70, capacity, open_in_array{heaps.view()});
    }
    CHECK_THROWS_WITH(cuseek::heap_array<int>(executor, 1, -1), doctest::Contains("capacity"));
}

TEST_ON_BOTH("a heap built from a range on the host is popped on the executor") {
    for (const std::size_t count : {0, 1, 2, 17, 40}) {
        test::random draw(count);
        std::vector<tagged> entries;
        while (entries.size() < count) entries.emplace_back(draw.below(20), 0);
        ranked filled;
        REQUIRE(filled.assign(entries.data(), entries.data() + count));
        const std::vector too_many(41, tagged(0, 0));
        CHECK_FALSE(filled.assign(too_many.data(), too_many.data() + too_many.size()));

        cuseek::buffer<short> ranks(executor, count);
        for_each(executor, 1, drain{filled, ranks.data()});
        std::vector<short> expected(count);
        std::transform(entries.begin(), entries.end(), expected.begin(), [](tagged each) { return each.rank; });
        std::sort(expected.begin(), expected.end(), std::greater<>{});
        CHECK(to_host(executor, ranks) == expected);
    }
}
