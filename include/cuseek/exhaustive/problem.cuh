// What a caller supplies to an exhaustive search, and what comes back. See docs/exhaustive.md.
#pragma once

#include <cuseek/components/level_fill.cuh>
#include <cuseek/components/ordering.cuh>
#include <cuseek/core/cost.cuh>
#include <cuseek/core/status.cuh>

#include <cuda/std/optional>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace cuseek {

template <class Problem>
concept product_problem =
    trivially_copyable<Problem> && trivially_copyable<typename Problem::state> &&
    std::default_initializable<typename Problem::state> &&
    requires(const Problem& problem, const typename Problem::state& state, int level, unsigned choice) {
        { problem.levels() } -> std::integral;
        { problem.radix(level) } -> std::integral;
        { problem.root() } -> std::same_as<typename Problem::state>;
        { problem.extend(state, level, choice) } -> std::convertible_to<cuda::std::optional<typename Problem::state>>;
    };

template <class Problem>
concept valued_problem =
    product_problem<Problem> && requires(const Problem& problem, const typename Problem::state& leaf) {
        { problem.value(leaf) } -> cost;
    };

template <valued_problem Problem>
using leaf_value = decltype(std::declval<const Problem&>().value(std::declval<const typename Problem::state&>()));

namespace detail::exhaustive {

// The optional members.

template <class Problem>
concept has_choices =
    requires(const Problem& problem, const typename Problem::state& state) { problem.choices(state, 0); };
template <class Problem>
concept has_bound =
    requires(const Problem& problem, const typename Problem::state& state) { problem.lower_bound(state, 0); };
template <class Problem>
concept has_multiplicity =
    requires(const Problem& problem, const typename Problem::state& state) { problem.multiplicity(state); };
template <class Problem>
concept has_best_of_last =
    requires(const Problem& problem, const typename Problem::state& state) { problem.best_of_last(state); };
template <class Problem>
concept has_count_of_last =
    requires(const Problem& problem, const typename Problem::state& state) { problem.count_of_last(state); };

}  // namespace detail::exhaustive

/// The leaves from rank `first` up to `end`, as far as there are any.
struct rank_range {
    wide_rank first = 0;
    wide_rank end = ~wide_rank{0};
};

/// For the searches that visit every leaf.
struct leaf_options {
    rank_range ranks = {};
};

template <cost Value>
struct exhaustive_options {
    rank_range ranks = {};
    /// Only leaves of at most this value count. A good one, such as an earlier shard's best, lets a bound prune sooner.
    std::optional<Value> cutoff = {};
};

/// A leaf's value, and as its `index` its rank.
template <cost Value>
using ranked = indexed<Value, wide_rank>;

template <cost Value>
struct best_leaves {
    /// `ok`, `unreachable` if there is no leaf, or `out_of_memory`.
    cuseek::status status = status::unreachable;
    /// By rising value, and then rank.
    std::vector<ranked<Value>> leaves = {};
};

struct leaf_count {
    /// `ok` or `out_of_memory`.
    cuseek::status status = status::ok;
    std::uint64_t count = 0;
};

}  // namespace cuseek
