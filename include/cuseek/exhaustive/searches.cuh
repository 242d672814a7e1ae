// Counting and finding the best over ranges of ranks, with the problem's hook for the last levels where it has one.
#pragma once

#include <cuseek/bulk/level_fill.cuh>
#include <cuseek/components/k_best.cuh>
#include <cuseek/exhaustive/goals.cuh>
#include <cuseek/exhaustive/rounds.cuh>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cuseek::detail::exhaustive {

/// The problem's levels, but for the last `without`.
template <product_problem Problem>
search_levels levels_of(const Problem& problem, int without = 0) {
    const search_levels space =
        make_levels<wide_rank>(problem.levels() - without, [&](int level) { return problem.radix(level); });
    if constexpr (has_choices<Problem>) {
        constexpr unsigned bits = 8 * sizeof(problem.choices(problem.root(), 0));
        for (int level = 0; level < space.count(); ++level)
            require(space.radix(level) <= bits, "level ", level, " has ", space.radix(level),
                    " choices, but a mask of ", bits, " bits");
    }
    return space;
}

/// The range as a list of those that are not empty.
inline std::vector<rank_range> within(const search_levels& space, rank_range range) {
    range.end = std::min(range.end, space.size());
    return range.first < range.end ? std::vector{range} : std::vector<rank_range>{};
}

/// A range as the nodes that a hook can take whole, and the leaves that are left over at its ends.
struct hooked_range {
    search_levels nodes;
    wide_rank leaves_each;
    std::vector<rank_range> whole;
    std::vector<rank_range> loose;
};

template <product_problem Problem>
hooked_range split_for_hook(const Problem& problem, const search_levels& space, rank_range range) {
    hooked_range split{{}, 1, {}, within(space, range)};
    if (split.loose.empty() || space.count() <= Problem::last_levels) return split;
    const auto [first, end] = split.loose[0];
    split.nodes = levels_of(problem, Problem::last_levels);
    const wide_rank each = split.leaves_each = space.run(split.nodes.count() - 1);
    const rank_range nodes{first / each + (first % each != 0 ? 1 : 0), end / each};
    if (nodes.first >= nodes.end) return split;
    split.whole = {nodes};
    split.loose = {{first, nodes.first * each}, {nodes.end * each, end}};
    std::erase_if(split.loose, [](rank_range part) { return part.first == part.end; });
    return split;
}

inline std::uint64_t add_counts(std::uint64_t a, std::uint64_t b) {
    if (saturating_add(a, b) == infinite<std::uint64_t>)
        throw error(fault::overflow, "the count would overflow 64 bits");
    return a + b;
}

template <bool Hooked, executor Executor, product_problem Problem>
std::uint64_t count_in(const Executor& on, const Problem& problem, const search_levels& space,
                       const std::vector<rank_range>& ranges) {
    std::uint64_t count = 0;
    if (ranges.empty()) return count;
    for (rounds<Executor, Problem, count_goal<Problem, Hooked>> search(on, problem, space, ranges);
         !search.is_done();) {
        const round_counters& seen = search.run({});
        count = add_counts(count, seen.has_overflowed != 0 ? infinite<std::uint64_t> : seen.found);
    }
    return count;
}

template <product_problem Problem>
std::uint64_t count_leaves(const executor auto& on, const Problem& problem, rank_range range) {
    const search_levels space = levels_of(problem);
    if constexpr (has_count_of_last<Problem>) {
        const hooked_range split = split_for_hook(problem, space, range);
        return add_counts(count_in<true>(on, problem, split.nodes, split.whole),
                          count_in<false>(on, problem, space, split.loose));
    } else {
        return count_in<false>(on, problem, space, within(space, range));
    }
}

template <bool Hooked, executor Executor, valued_problem Problem, class Key = key_of<leaf_value<Problem>>>
std::vector<ranked<Key>> best_in(const Executor& on, const Problem& problem, const search_levels& space,
                                 const std::vector<rank_range>& ranges, std::size_t k, Key cutoff) {
    if (ranges.empty() || k == 0) return {};
    rounds<Executor, Problem, best_goal<Problem, Hooked>> search(on, problem, space, ranges);
    const std::size_t enough = std::clamp(k, exhaustive_tuning::least_candidates, exhaustive_tuning::most_candidates);
    buffer<ranked<Key>> sent(on, enough + search.threads());
    buffer<Key> incumbent = copy_to(on, span(&cutoff, k == 1 ? 1 : 0));
    best_goal<Problem, Hooked> goal{{cutoff, ~wide_rank{0}}, incumbent.data(), enough, sent.data()};

    std::vector<ranked<Key>> entries;
    int kept_count = 0;
    while (!search.is_done()) {
        const std::vector found = to_host(on, span_of(sent).first(search.run(goal).found));
        entries.resize(std::min(k, kept_count + found.size()));
        k_best_view<ranked<Key>, by_value<>> kept({entries.data(), static_cast<int>(entries.size()), &kept_count});
        for (const ranked<Key>& leaf : found) kept.offer(leaf);
        if (kept_count == static_cast<int>(k)) goal.bar = *kept.worst();
    }
    std::ranges::sort(entries, by_value<>{});
    return entries;
}

template <valued_problem Problem, class Key = key_of<leaf_value<Problem>>>
std::vector<ranked<Key>> best_leaves_of(const executor auto& on, const Problem& problem, rank_range range,
                                        std::size_t k, Key cutoff) {
    const search_levels space = levels_of(problem);
    if constexpr (has_best_of_last<Problem>) {
        // Each of the k best leaves is below one of the k nodes whose own best leaves come first.
        hooked_range split = split_for_hook(problem, space, range);
        for (const ranked<Key>& node : best_in<true>(on, problem, split.nodes, split.whole, k, cutoff))
            split.loose.push_back({node.index * split.leaves_each, (node.index + 1) * split.leaves_each});
        return best_in<false>(on, problem, space, split.loose, k, cutoff);
    } else {
        return best_in<false>(on, problem, space, within(space, range), k, cutoff);
    }
}

}  // namespace cuseek::detail::exhaustive
