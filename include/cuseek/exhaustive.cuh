// Searches every combination of one choice at each level, without storing them. See docs/exhaustive.md.
#pragma once

#include <cuseek/core/executors.cuh>
#include <cuseek/exhaustive/problem.cuh>
#include <cuseek/exhaustive/searches.cuh>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <vector>

namespace cuseek {

inline constexpr std::size_t max_best_leaves = std::size_t{1} << 26;

/// The k leaves of least value, with ties to the lowest rank. Blocks, as do the other searches.
template <valued_problem Problem, class Value = leaf_value<Problem>>
[[nodiscard]] best_leaves<Value> exhaustive_best(const executor auto& on, const Problem& problem, std::size_t k,
                                                 const exhaustive_options<leaf_value<Problem>>& options = {}) {
    const detail::trace range("cuseek::exhaustive_best");
    namespace impl = detail::exhaustive;
    detail::require(k <= max_best_leaves, "k must be at most ", max_best_leaves, ", not ", k);
    const auto cutoff = options.cutoff ? impl::to_key(*options.cutoff) : infinite<impl::key_of<Value>>;
    best_leaves<Value> best;
    const bool fits = detail::fits_in_memory([&] {
        for (const auto& [key, rank] : impl::best_leaves_of(on, problem, options.ranks, k, cutoff))
            best.leaves.push_back({detail::order_key<Value>::decode(key), rank});
    });
    if (!fits) return {status::out_of_memory};
    if (!best.leaves.empty() || k == 0) best.status = status::ok;
    return best;
}

template <valued_problem Problem>
[[nodiscard]] best_leaves<leaf_value<Problem>>
exhaustive_argmin(const executor auto& on, const Problem& problem,
                  const exhaustive_options<leaf_value<Problem>>& options = {}) {
    return exhaustive_best(on, problem, 1, options);
}

/// The number of leaves, or the sum of their multiplicities.
[[nodiscard]] leaf_count exhaustive_count(const executor auto& on, const product_problem auto& problem,
                                          const leaf_options& options = {}) {
    const detail::trace range("cuseek::exhaustive_count");
    leaf_count total;
    if (!detail::fits_in_memory([&] { total.count = detail::exhaustive::count_leaves(on, problem, options.ranks); }))
        total.status = status::out_of_memory;
    return total;
}

/// Calls `action(state, rank)` for each leaf, in any order. With `out_of_memory`, it has called it for none.
template <executor Executor, product_problem Problem, trivially_copyable Action>
[[nodiscard]] status exhaustive_for_each(const Executor& on, const Problem& problem, const Action& action,
                                         const leaf_options& options = {}) {
    const detail::trace range("cuseek::exhaustive_for_each");
    namespace impl = detail::exhaustive;
    const impl::search_levels space = impl::levels_of(problem);
    const std::vector<rank_range> ranges = impl::within(space, options.ranks);
    if (ranges.empty()) return status::ok;
    using rounds = impl::rounds<Executor, Problem, impl::action_goal<Problem, Action>>;
    std::unique_ptr<rounds> search;
    if (!detail::fits_in_memory([&] { search = std::make_unique<rounds>(on, problem, space, ranges); }))
        return status::out_of_memory;
    while (!search->is_done()) search->run({{}, action});
    return status::ok;
}

/// The choices that lead to a leaf.
[[nodiscard]] std::vector<unsigned> choices_of(const product_problem auto& problem, wide_rank rank) {
    const auto space = detail::exhaustive::levels_of(problem);
    detail::require(rank < space.size(), "the rank is past the last leaf");
    std::vector<unsigned> choices(space.count());
    space.to_digits(rank, choices.data());
    return choices;
}

/// One of `count` ranges of nearly equal length, which together hold every leaf once.
[[nodiscard]] rank_range shard_of(const product_problem auto& problem, std::uint64_t index, std::uint64_t count) {
    detail::require(index < count, "there is no shard ", index, " of ", count);
    const wide_rank size = detail::exhaustive::levels_of(problem).size();
    const auto start_of = [&](wide_rank shard) { return size / count * shard + size % count * shard / count; };
    return {start_of(index), start_of(wide_rank{index} + 1)};
}

/// The k best of two ranges that do not overlap.
template <cost Value>
[[nodiscard]] best_leaves<Value> merge(const best_leaves<Value>& a, const best_leaves<Value>& b, std::size_t k) {
    if (a.status == status::out_of_memory || b.status == status::out_of_memory) return {status::out_of_memory};
    best_leaves<Value> both{a.status == status::ok ? a.status : b.status};
    std::ranges::merge(a.leaves, b.leaves, std::back_inserter(both.leaves), by_value<>{});
    both.leaves.resize(std::min(both.leaves.size(), k));
    return both;
}

[[nodiscard]] inline leaf_count merge(leaf_count a, leaf_count b) {
    if (a.status != status::ok || b.status != status::ok) return {status::out_of_memory};
    return {status::ok, detail::exhaustive::add_counts(a.count, b.count)};
}

}  // namespace cuseek
