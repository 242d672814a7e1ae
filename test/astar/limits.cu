// Statuses, faults of the problem, and extreme shapes.
#include "support.cuh"

#include <cmath>
#include <limits>

using doctest::Contains;
using namespace test;

namespace test {

/// Calls `check` with a function that runs A*, and with one that runs IDA*, to the last vertex.
template <class Problem>
void for_both_searches(const cuseek::executor auto& on, const graph<typename Problem::cost>& made, auto check,
                       std::vector<typename Problem::cost> estimates = {}) {
    estimates.resize(made.vertices);
    const placed_problem<Problem> placed(on, made, estimates, made.vertices - 1);
    check([&](cuseek::search_options options = {}) { return astar(on, placed.problem, {0}, options); });
    check([&](cuseek::search_options options = {}) { return ida_star(on, placed.problem, {0}, options); });
}

/// A state with padding and a real number, and no end.
struct counting {
    struct state {
        char padded;
        double value;
        bool operator==(const state&) const = default;
    };
    using cost = float;

    __host__ __device__ static void successors(const state& from, auto&& visit) {
        visit(state{0, from.value + 1}, 1.0F);
        visit(state{0, from.value + 2}, 2.5F);
    }
    __host__ __device__ static cost heuristic(const state& /*at*/) { return -3; }
    __host__ __device__ static bool is_goal(const state& at) { return at.value == 12; }
    __host__ __device__ static int hash(const state& at) { return static_cast<int>(at.value); }
};

/// A corridor that opens into a three-way tree, with the goal eight levels down.
struct corridor {
    struct state {
        unsigned depth;
        unsigned turns;
    };
    using cost = int;

    unsigned length;

    __host__ __device__ void successors(const state& from, auto&& visit) const {
        for (unsigned turn = 0; turn < (from.depth < length ? 1 : 3); ++turn)
            visit(state{from.depth + 1, from.turns * 3 + turn}, 1);
    }
    __host__ __device__ static cost heuristic(const state& /*at*/) { return 0; }
    [[nodiscard]] __host__ __device__ bool is_goal(const state& at) const {
        return at.depth == length + 8 && at.turns == 1234;
    }
};

static_assert(cuseek::search_problem<counting> && !cuseek::search_problem<narrow_state>);

}  // namespace test

TEST_ON_BOTH("a start that is a goal is a path of one state") {
    for_both_searches<graph_problem<int>>(executor, graph<int>{1}, [](auto search) {
        const auto got = search({.max_expansions = 0});
        CHECK(got.status == status::ok);
        CHECK(got.path.size() == 1);
        CHECK(got.cost == 0);
        CHECK(got.is_optimal);
    });
}

TEST_ON_BOTH("an unreachable goal and a spent budget have statuses") {
    graph<int> made = chain_of(2000, 2);
    for_both_searches<graph_problem<int>>(executor, made, [](auto search) {
        const auto stopped = search({.max_expansions = 100});
        CHECK(stopped.status == status::budget_spent);
        CHECK(stopped.lower_bound > 20);
        CHECK(stopped.path.empty());
        CHECK_FALSE(stopped.is_optimal);
        const auto whole = search();
        CHECK(whole.path.size() == 2000);
        CHECK(whole.cost == 3998);
    });
    made.arcs.back().weight = infinite<int>;
    for_both_searches<graph_problem<int>>(executor, made,
                                          [](auto search) { CHECK(search().status == status::unreachable); });
}

TEST_ON_BOTH("one state may have more successors than all the memory held so far") {
    graph<int> star{300'002, {{300'000, 300'001, 1}}};
    for (vertex leaf = 1; leaf <= 300'000; ++leaf) star.arcs.push_back({0, leaf, 1});
    const placed_problem<graph_problem<int>> placed(executor, star, std::vector<int>(star.vertices), star.vertices - 1);
    for (const cuseek::open_list kind : open_lists_for<int>(executor)) {
        CHECK(astar(executor, placed.problem, {0}, {.open_list = kind}).cost == 2);
    }
}

TEST_ON_BOTH("states compare by their own operator, and the space need not end") {
    CHECK(astar(executor, counting{}, {}).cost == 12);
    CHECK(ida_star(executor, counting{}, {}).cost == 12);
}

TEST_ON_BOTH("IDA* backs off from a stride that lands deep in a fast-growing space") {
    for (const unsigned length : {30, 40, 70, 100, 200}) {
        CHECK(ida_star(executor, corridor{length}, {0, 0}, {.max_expansions = 2'000'000}).cost ==
              static_cast<int>(length) + 8);
    }
}

TEST_ON_BOTH("a faulty problem is an error that names the fault") {
    const auto throws = [](const char* message) {
        return [=](auto search) { CHECK_THROWS_WITH_AS(search(), Contains(message), cuseek::error); };
    };
    for_both_searches<graph_problem<int>>(executor, chain_of(3, -1), throws("negative or NaN"));
    for_both_searches<graph_problem<float>>(executor, chain_of(3, std::nanf("")), throws("negative or NaN"));
    for_both_searches<graph_problem<float>>(executor, chain_of(3, 1.0F), throws("heuristic is NaN"),
                                            {0, std::nanf("")});
    for_both_searches<graph_problem<int>>(executor, chain_of(4, std::numeric_limits<int>::max() / 2),
                                          throws("overflow"));
    for_both_searches<graph_problem<float>>(executor, chain_of(3, 1.0F), [](auto search) {
        CHECK_THROWS_WITH(search({.weight = 0.5}), Contains("at least 1"));
    });
}

TEST_ON_BOTH("a false trait is an error where the search relies on it") {
    const placed_problem<graph_problem<int, narrow_state, true, true>> one_way(executor, chain_of(3, 1), {0, 0, 0}, 2);
    CHECK_THROWS_WITH(static_cast<void>(astar(executor, one_way.problem, {0})), Contains("reversible"));
    if constexpr (std::same_as<Executor, cuseek::device>) {
        const graph<int> made{4, {{0, 1, 1}, {1, 0, 1}, {1, 2, 1}, {2, 1, 1}, {2, 3, 1}, {3, 2, 1}}};
        const placed_problem<graph_problem<int, narrow_state, true, true>> jumpy(executor, made, {3, 0, 0, 0}, 3);
        CHECK_THROWS_WITH(static_cast<void>(astar(executor, jumpy.problem, {0})), Contains("consistent"));
    }
}

TEST_ON_DEVICE("small integer costs get buckets, and large ones heaps") {
    for (const unsigned dearest : {3, 1'000'000}) {
        test::random draw(1);
        const auto made =
            random_graph<int>(draw, shape::dense, 5000, [&](vertex, vertex) { return 1 + draw.below(dearest); });
        const placed_problem<graph_problem<int>> placed(executor, made, std::vector<int>(5000), 5000);
        const auto got = astar(executor, placed.problem, {0});
        CHECK(got.open_list == (dearest == 3 ? cuseek::open_list::buckets : cuseek::open_list::heaps));
    }
}
