#include "support/both.cuh"

#include <cuseek/astar.cuh>
#include <cuseek/astar_batch.cuh>
#include <cuseek/bulk/argmin.cuh>
#include <cuseek/bulk/level_fill.cuh>
#include <cuseek/bulk/subset_dp.cuh>
#include <cuseek/exhaustive.cuh>

#include <algorithm>

using namespace bench;
using namespace cuseek;
using cuseek::detail::mix;

// In an unnamed namespace, nvcc warns that the `successors` made for a concept is never called.
namespace bench {

/// A walk of `length` steps, each along one of four axes for a random toll. Many ways meet, and the heuristic is weak.
struct toll_walk {
    /// A byte for each axis.
    using state = std::uint32_t;
    using cost = int;

    int length;
    std::uint64_t seed;

    __host__ __device__ void successors(state from, auto&& visit) const {
        const std::uint64_t tolls = mix(seed << 32 | from);
        for (int shift = 0; shift < 32; shift += 8)
            if ((from >> shift & 255) < 255) visit(from + (1U << shift), 1 + static_cast<int>(tolls >> shift & 7));
    }
    __host__ __device__ cost heuristic(state at) const {
        return length - static_cast<int>((at & 255) + (at >> 8 & 255) + (at >> 16 & 255) + (at >> 24));
    }
    __host__ __device__ bool is_goal(state at) const { return heuristic(at) == 0; }
};

/// Ten choices at each level, of which a random eighth are refused.
struct ragged_tree {
    using state = std::uint32_t;

    int depth;

    __host__ __device__ int levels() const { return depth; }
    __host__ __device__ static int radix(int /*level*/) { return 10; }
    __host__ __device__ static state root() { return 1; }
    __host__ __device__ static cuda::std::optional<state> extend(state at, int /*level*/, unsigned choice) {
        const std::uint64_t next = mix(std::uint64_t{at} * 10 + choice);
        if (next >> 61 == 0) return {};
        return static_cast<state>(next);
    }
    __host__ __device__ static state value(state at) { return at; }
};

struct mark_low_states {
    span<std::uint8_t> marks;

    __host__ __device__ void operator()(std::uint32_t state, wide_rank /*rank*/) const {
        if (state < marks.size()) marks[state] = 1;
    }
};

/// The cheapest way to build each set, which has a random price: from a member and the rest, or in teams from any two
/// parts.
struct build_sets {
    unsigned* best;

    __host__ __device__ void store(std::uint64_t set, unsigned parts) const {
        best[set] = (parts == infinite<unsigned> ? 0 : parts) + static_cast<unsigned>(mix(set) % 1000);
    }
    __host__ __device__ void operator()(std::uint64_t set) const {
        unsigned least = infinite<unsigned>;
        for (const int member : members(set)) least = cuda::std::min(least, best[set ^ std::uint64_t{1} << member]);
        store(set, least);
    }
    __host__ __device__ void operator()(std::uint64_t set, auto team) const {
        unsigned least = infinite<unsigned>;
        for (const std::uint64_t part : subsets(set, team.share()))
            if (part != 0 && part != set) least = cuda::std::min(least, best[part] + best[set ^ part]);
        least = team.argmin(indexed{least, 0}).value;
        if (leads(team)) store(set, least);
    }
};

}  // namespace bench

TEST_CASE("calls of A*", "[calls][search_calls]") {
    const auto one_search = [](const std::string& call, std::array<int, 3> lengths, auto search) {
        on_both(lengths, "steps", [&](const auto& on, auto& run, int length) {
            const auto found = run.time(call, [&] { return search(on, toll_walk{length, 1}); });
            CHECK(std::ssize(found.path) == length + 1);
            run.answer(found.cost);
        });
    };
    // The longest walks take 11 times the expansions of the usual ones.
    one_search("astar", {20, 75, 126}, [](const auto& on, toll_walk walk) { return astar(on, walk, 0); });
    one_search("ida_star", {12, 44, 54}, [](const auto& on, toll_walk walk) { return ida_star(on, walk, 0); });

    on_both({4, 200, 2000}, "queries", [](const auto& on, auto& run, int size) {
        std::vector<search_query<toll_walk>> walks(size);
        for (std::uint64_t seed = 0; auto& walk : walks) walk = {{30, ++seed}, 0};
        const auto queries = copy_to(on, walks);
        const auto found = run.time("astar_batch", [&] { return astar_batch(on, queries); });
        CHECK(std::ranges::count(found.outcomes, 31, &query_outcome<int>::path_length) == size);
        run.answer_each(found.outcomes, &query_outcome<int>::cost);
    });
}

TEST_CASE("calls that enumerate", "[calls][search_calls]") {
    on_both({3, 7, 8}, "levels of 10", [](const auto& on, auto& run, int depth) {
        const ragged_tree tree{depth};
        const auto best = run.time("exhaustive_best, k = 100", [&] { return exhaustive_best(on, tree, 100); });
        CHECK(best.leaves.size() == 100);
        run.answer_each(best.leaves, [](const auto& leaf) { return static_cast<std::uint64_t>(leaf.index); });
        run.answer(static_cast<double>(run.time("exhaustive_count", [&] { return exhaustive_count(on, tree); }).count));
        auto marks = copy_to(on, std::vector<std::uint8_t>(1 << 20));
        const mark_low_states mark{span_of(marks)};
        CHECK(run.time("exhaustive_for_each", [&] { return exhaustive_for_each(on, tree, mark); }) == status::ok);
        run.answer_each(to_host(on, marks));
    });

    on_both({4000, 4'000'000, 40'000'000}, "cells", [](const auto& on, auto& run, int size) {
        const levels space = make_levels({5, static_cast<unsigned>(size / 4000), 25, 8});
        buffer<std::uint16_t> table(on, size);
        run.time("fill_levels, level-major", [&] { fill_levels(on, space, table); });
        run.answer_each(to_host(on, table));
        run.time("fill_levels, row-major", [&] { fill_levels(on, space, table, {table_layout::row_major}); });
        run.answer_each(to_host(on, table));

        std::vector<float> noise(size);
        for (int at = 0; at < size; ++at) noise[at] = static_cast<float>(mix(at + 1) >> 40);
        const auto values = copy_to(on, noise);
        const auto least = run.time("argmin", [&] { return argmin(on, values); });
        CHECK(&noise.at(least.index) == &*std::ranges::min_element(noise));
    });

    const auto programme = [](const std::string& call, std::array<int, 3> sizes, auto solve) {
        on_both(sizes, "members", [&](const auto& on, auto& run, int size) {
            buffer<unsigned> best(on, std::size_t{1} << size);
            run.time(call, [&] { solve(on, size, build_sets{best.data()}); });
            run.answer_each(to_host(on, best));
        });
    };
    programme("solve_subsets", {10, 20, 23}, [](const auto&... all) { solve_subsets(all...); });
    programme("solve_subsets_in_teams", {8, 16, 18}, [](const auto&... all) { solve_subsets_in_teams(all...); });
}
