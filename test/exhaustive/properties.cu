#include "support/executors.cuh"
#include "support/random.hpp"
#include "support/reliability.cuh"

#include <cuseek/detail/hash.cuh>
#include <cuseek/exhaustive.cuh>

#include <cstdint>
#include <numeric>
#include <vector>

using namespace cuseek;

namespace {

/// A random tree. Each step adds a little to the value, and some steps are refused.
template <class Value>
struct plain_tree {
    struct state {
        std::uint64_t hash;
        Value sum;
    };

    int depth;
    unsigned radices[12];
    std::uint64_t seed;
    unsigned spread;
    unsigned refusals;

    __host__ __device__ int levels() const { return depth; }
    __host__ __device__ unsigned radix(int level) const { return radices[level]; }
    __host__ __device__ state root() const { return {seed, -5}; }
    __host__ __device__ static Value value(const state& leaf) { return leaf.sum; }
    __host__ __device__ cuda::std::optional<state> extend(const state& from, int /*level*/, unsigned choice) const {
        const std::uint64_t hash = detail::mix(from.hash + choice);
        if (hash % 8 < refusals) return {};
        return state{hash, from.sum + static_cast<Value>((hash >> 8) % spread)};
    }
};

/// The same tree, with every optional member.
struct helpful_tree : plain_tree<int> {
    static constexpr int last_levels = 4;

    __host__ __device__ static int lower_bound(const state& node, int /*level*/) { return node.sum; }
    __host__ __device__ std::uint64_t choices(const state& node, int level) const {
        std::uint64_t allowed = 0;
        for (unsigned choice = 0; choice < radices[level]; ++choice)
            allowed |= extend(node, level, choice) ? 1ULL << choice : 0;
        return allowed | ~full_set<std::uint64_t>(static_cast<int>(radices[level]));
    }
    __host__ __device__ int best_of_last(const state& node) const { return below<last_levels>(node).value; }
    __host__ __device__ std::uint64_t count_of_last(const state& node) const { return below<last_levels>(node).index; }

    template <int Left>
    __host__ __device__ indexed<int> below(const state& node) const {
        if constexpr (Left == 0) {
            return {node.sum, 1};
        } else {
            indexed<int> all{infinite<int>, 0};
            for (unsigned choice = 0; choice < radices[depth - Left]; ++choice) {
                if (const auto child = extend(node, 0, choice)) {
                    const indexed<int> part = below<Left - 1>(*child);
                    all = {detail::smaller(all.value, part.value), all.index + part.index};
                }
            }
            return all;
        }
    }
};

template <class Value>
plain_tree<Value> random_tree(test::random& draw, std::size_t most_leaves) {
    plain_tree<Value> tree{0, {}, draw.bits(), draw.one_in(3) ? 1 + draw.below(2) : 1000, draw.below(3)};
    for (std::size_t leaves = 1, count = draw.one_in(4) ? draw.below(3) : 12; tree.depth < static_cast<int>(count);
         ++tree.depth) {
        tree.radices[tree.depth] = draw.one_in(200) ? 0 : 1 + draw.below(draw.one_in(5) ? 64 : 4);
        leaves *= tree.radices[tree.depth];
        if (leaves > most_leaves) break;
    }
    return tree;
}

/// The nested loops.
template <class Value>
void list_leaves(const plain_tree<Value>& tree, const typename plain_tree<Value>::state& node, int level,
                 wide_rank rank, std::vector<ranked<Value>>& leaves) {
    if (level == tree.depth) return leaves.push_back({node.sum, rank});
    for (unsigned choice = 0; choice < tree.radices[level]; ++choice) {
        if (const auto child = tree.extend(node, level, choice))
            list_leaves(tree, *child, level + 1, rank * tree.radices[level] + choice, leaves);
    }
}

struct mark_leaf {
    unsigned long long* marks;

    __host__ __device__ void operator()(const auto& leaf, wide_rank rank) const {
        detail::fetch_add(marks + static_cast<std::size_t>(rank), static_cast<unsigned>(leaf.sum + 6));
    }
};

template <class Problem, class Value = leaf_value<Problem>>
void check_searches(const auto& on, test::random& draw, const Problem& tree) {
    const auto size = static_cast<std::size_t>(shard_of(tree, 0, 1).end);
    rank_range ranks;
    if (draw.one_in(2)) ranks.first = draw.below(size + 1);
    if (draw.one_in(2)) ranks.end = ranks.first + draw.below(draw.one_in(3) ? 20 : size + 2);
    std::vector<ranked<Value>> leaves;
    list_leaves<Value>(tree, tree.root(), 0, 0, leaves);
    std::erase_if(leaves, [&](const auto& leaf) { return leaf.index < ranks.first || leaf.index >= ranks.end; });
    CHECK(exhaustive_count(on, tree, {.ranks = ranks}).count == leaves.size());

    std::vector<unsigned long long> expected(size);
    auto marks = copy_to(on, expected);
    for (const auto& leaf : leaves) expected[static_cast<std::size_t>(leaf.index)] = leaf.value + 6;
    CHECK(exhaustive_for_each(on, tree, mark_leaf{marks.data()}, {.ranks = ranks}) == status::ok);
    CHECK(to_host(on, marks) == expected);

    std::ranges::stable_sort(leaves, {}, &ranked<Value>::value);
    const std::optional<Value> cutoff = draw.one_in(3) ? std::optional<Value>(draw.below(3000)) : std::nullopt;
    std::erase_if(leaves, [&](const auto& leaf) { return cutoff && leaf.value > *cutoff; });
    for (const std::size_t k : {std::size_t{2} + draw.below(1500), std::size_t{1}}) {
        leaves.resize(std::min(leaves.size(), k));
        const best_leaves found = exhaustive_best(on, tree, k, {ranks, cutoff});
        CHECK(found.status == (leaves.empty() ? status::unreachable : status::ok));
        CHECK((found.leaves == leaves));
    }
}

/// 100 levels, of which almost all the leaves' worth is below one deep node: a 1 must be followed by zeros until
/// level 80.
struct lopsided {
    struct state {
        int ones = 0;
        /// Makes the stacks too large for shared memory.
        char ballast[40] = {};
    };

    __host__ __device__ static int levels() { return 100; }
    __host__ __device__ static int radix(int /*level*/) { return 2; }
    __host__ __device__ static state root() { return {}; }
    __host__ __device__ static int value(const state& leaf) { return -leaf.ones; }
    __host__ __device__ static cuda::std::optional<state> extend(state from, int level, unsigned bit) {
        if (bit == 1 && from.ones != 0 && (level < 80 || from.ballast[0] != 0)) return {};
        from.ones += static_cast<int>(bit);
        if (bit == 1 && level < 80) from.ballast[0] = 1;
        return from;
    }
};

struct wide_level {
    using state = unsigned;
    unsigned choices;
    std::uint64_t each;

    __host__ __device__ static int levels() { return 1; }
    __host__ __device__ unsigned radix(int /*level*/) const { return choices; }
    __host__ __device__ static state root() { return 0; }
    __host__ __device__ static state extend(state /*from*/, int /*level*/, unsigned choice) { return choice; }
    __host__ __device__ std::uint64_t multiplicity(state /*leaf*/) const { return each; }
};

struct wide_and_deep {
    using state = int;

    __host__ __device__ static int levels() { return 24; }
    __host__ __device__ static int radix(int level) {
        if (level == 22) return 1'000'000;
        return level < 22 ? 2 : 16;
    }
    __host__ __device__ static state root() { return 0; }
    __host__ __device__ static cuda::std::optional<state> extend(state from, int level, unsigned choice) {
        return level < 22 && choice != 0 ? cuda::std::optional<state>{} : from;
    }
};

}  // namespace

TEST_ON_BOTH("every search of a random tree equals the nested loops") {
    for (unsigned seed = 0; seed < test::seeds(80); ++seed) {
        CAPTURE(seed);
        test::random draw(seed);
        const std::size_t most_leaves = seed % 20 == 19 ? 2'000'000 : 20'000;
        check_searches(executor, draw, random_tree<double>(draw, most_leaves));
        check_searches(executor, draw, helpful_tree{random_tree<int>(draw, most_leaves)});
    }
}

TEST_ON_BOTH("shards merge into the whole result") {
    test::random draw(3);
    const helpful_tree tree{{8, {3, 4, 5, 2, 3, 3, 2, 4}, 1, 20, 1}};
    best_leaves<int> best;
    leaf_count total;
    for (const int shard : {4, 0, 2, 6, 1, 5, 3}) {
        best = merge(best, exhaustive_best(executor, tree, 9, {shard_of(tree, shard, 7)}), 9);
        total = merge(total, exhaustive_count(executor, tree, {.ranks = shard_of(tree, shard, 7)}));
    }
    CHECK(total.count == exhaustive_count(executor, tree).count);
    REQUIRE(best.leaves.size() == 9);
    CHECK((best.leaves == exhaustive_best(executor, tree, 9).leaves));

    auto node = tree.root();
    for (const unsigned choice : choices_of(tree, best.leaves[0].index))
        node = tree.extend(node, 0, choice).value_or(tree.root());
    CHECK(node.sum == best.leaves[0].value);
}

TEST_ON_BOTH("a deep and lopsided tree has ranks past 64 bits") {
    CHECK(exhaustive_count(executor, lopsided{}).count == (1 << 20) + 80);
    CHECK((exhaustive_argmin(executor, lopsided{}).leaves.at(0) == ranked<int>{-20, (1 << 20) - 1}));
    CHECK((exhaustive_argmin(executor, lopsided{}, {{wide_rank{1} << 90 | 1}}).leaves.at(0) ==
           ranked<int>{-1, wide_rank{1} << 91}));
}

TEST_ON_BOTH("a wide level deep in a bare tree is shared out") {
    CHECK(exhaustive_count(executor, wide_and_deep{}).count == 16'000'000);
}

TEST_ON_BOTH("a search has limits") {
    const auto modest = test::with_scratch<Executor>({.limit = 64 << 20});
    CHECK(exhaustive_best(modest, lopsided{}, max_best_leaves, {{0, 10}}).leaves.size() == 10);
    CHECK(exhaustive_count(executor, wide_level{3'000'001, 2}).count == 6'000'002);
    CHECK_THROWS_WITH(static_cast<void>(exhaustive_count(executor, wide_level{1000, 1ULL << 60})),
                      doctest::Contains("overflow"));
    CHECK_THROWS_WITH(static_cast<void>(exhaustive_count(executor, helpful_tree{{1, {65}, 1, 1, 0}})),
                      doctest::Contains("mask of 64"));
    const plain_tree<double> huge{5, {~0U, ~0U, ~0U, ~0U, 2}, 1, 1, 0};
    CHECK_THROWS_WITH(static_cast<void>(exhaustive_count(executor, huge)), doctest::Contains("overflow 128 bits"));

    const auto tiny = test::with_scratch<Executor>({.limit = 1000});
    CHECK(exhaustive_count(tiny, lopsided{}).status == status::out_of_memory);
    CHECK(exhaustive_argmin(tiny, lopsided{}).status == status::out_of_memory);
    CHECK(tiny.bytes_in_use() == 0);
    CHECK(exhaustive_count(test::with_scratch<Executor>({.limit = 4 << 20}), lopsided{}).count == (1 << 20) + 80);
}

TEST_ON_DEVICE("exhaustive search is reliable") {
    const helpful_tree tree{{8, {3, 4, 5, 2, 3, 3, 2, 4}, 1, 20, 1}};
    test::check_reliability([&](const device& gpu) {
        const best_leaves best = exhaustive_best(gpu, tree, 3);
        const leaf_count total = exhaustive_count(gpu, tree);
        return best.status == status::ok
                   ? test::cost_if(total.status, best.leaves.back().index + 1'000'000 * total.count)
                   : test::cost_if(best.status, 0);
    });
}
