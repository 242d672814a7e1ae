// What a search does with the leaves. With `Hooked`, a leaf is a node whose last levels the problem reduces itself.
#pragma once

#include <cuseek/detail/team_jobs.cuh>
#include <cuseek/exhaustive/tuning.cuh>
#include <cuseek/exhaustive/work_queue.cuh>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace cuseek::detail::exhaustive {

template <product_problem Problem, bool Hooked>
inline constexpr bool has_long_hook = false;
template <product_problem Problem>
inline constexpr bool has_long_hook<Problem, true> = Problem::last_levels > exhaustive_tuning::short_hook_levels;

/// The members of a goal that wants every leaf.
struct every_leaf {
    __host__ __device__ static void refresh(const round_counters& /*counters*/) {}
    __host__ __device__ static bool is_full() { return false; }
    __host__ __device__ static bool rules_out(const auto&... /*node*/) { return false; }
    __host__ __device__ static void finish(team auto& /*team*/, round_counters& /*counters*/) {}
};

template <product_problem Problem, bool Hooked>
struct count_goal : every_leaf {
    static constexpr bool needs_ranks = false;
    static constexpr bool has_slow_leaves = has_long_hook<Problem, Hooked>;

    unsigned long long count = 0;

    __host__ __device__ void visit(const Problem& problem, const typename Problem::state& leaf,
                                   numbered<false> /*rank*/, round_counters& /*counters*/) {
        if constexpr (Hooked) {
            add(problem.count_of_last(leaf));
        } else if constexpr (has_multiplicity<Problem>) {
            add(problem.multiplicity(leaf));
        } else {
            ++count;
        }
    }

    __host__ __device__ void finish(team auto& /*team*/, round_counters& counters) const {
        constexpr auto too_many = infinite<unsigned long long>;
        if (count != 0 && saturating_add(fetch_add(&counters.found, count), count) == too_many)
            store_fresh(&counters.has_overflowed, 1);
    }

private:
    /// A round is too short for narrow amounts to overflow.
    __host__ __device__ void add(std::integral auto amount) {
        count = sizeof(amount) < sizeof(count) ? count + amount : saturating_add<unsigned long long>(count, amount);
    }
};

template <product_problem Problem, class Action>
struct action_goal : every_leaf {
    static constexpr bool needs_ranks = true;
    static constexpr bool has_slow_leaves = false;

    Action action;

    __host__ __device__ void visit(const Problem& /*problem*/, const typename Problem::state& leaf, numbered<true> rank,
                                   round_counters& /*counters*/) const {
        action(leaf, rank.number);
    }
};

/// Values as integers of the same order, in which the two zeros are equal and NaN comes last.
template <cost Value>
using key_of = typename order_key<Value>::type;

template <cost Value>
__host__ __device__ key_of<Value> to_key(Value value) {
    return order_key<Value>::encode(value == 0 ? Value{0} : value);
}

/// Sends the host the leaves that come before the bar. For the one best, each such leaf becomes the bar at once, and
/// only a warp's last is sent. For several, the host moves the bar between rounds.
template <valued_problem Problem, bool Hooked>
struct best_goal {
    using key = key_of<leaf_value<Problem>>;
    static constexpr bool needs_ranks = true;
    static constexpr bool has_slow_leaves = has_long_hook<Problem, Hooked>;

    ranked<key> bar;
    /// The least key that any thread has found, or null when several leaves are wanted.
    key* incumbent;
    /// A thread stops once this many have been sent, so there must be room for one more from each.
    std::size_t enough;
    ranked<key>* sent;
    bool has_moved_bar = false;
    bool has_enough = false;

    __host__ __device__ void refresh(const round_counters& counters) {
        if (incumbent == nullptr) {
            has_enough = load_fresh(&counters.found) >= enough;
        } else if (const key least = load_fresh(incumbent); least < bar.value) {
            bar = {least, ~wide_rank{0}};
            has_moved_bar = false;
        }
    }

    [[nodiscard]] __host__ __device__ bool is_full() const { return has_enough; }

    __host__ __device__ bool rules_out([[maybe_unused]] const Problem& problem,
                                       [[maybe_unused]] const typename Problem::state& node, [[maybe_unused]] int level,
                                       [[maybe_unused]] numbered<true> rank,
                                       [[maybe_unused]] const search_levels& space) const {
        if constexpr (has_bound<Problem>) {
            static_assert(std::same_as<decltype(problem.lower_bound(node, level)), leaf_value<Problem>>,
                          "a lower bound must have the type of a value");
            const leaf_value<Problem> bound = problem.lower_bound(node, level);
            if (is_nan(bound) || to_key(bound) < bar.value) return false;
            return to_key(bound) > bar.value || rank.number * space.run(level - 1) >= bar.index;
        } else {
            return false;
        }
    }

    __host__ __device__ void visit(const Problem& problem, const typename Problem::state& leaf, numbered<true> rank,
                                   round_counters& counters) {
        ranked<key> found{0, rank.number};
        if constexpr (Hooked) {
            static_assert(std::same_as<decltype(problem.best_of_last(leaf)), leaf_value<Problem>>,
                          "best_of_last must have the type of a value");
            found.value = to_key(problem.best_of_last(leaf));
        } else {
            found.value = to_key(problem.value(leaf));
        }
        if (found.value > bar.value || !by_value<>{}(found, bar)) return;
        if (incumbent == nullptr) {
            const unsigned long long place = fetch_add(&counters.found, 1);
            sent[place] = found;
            has_enough = place + 1 >= enough;
        } else {
            bar = found;
            has_moved_bar = true;
            lower_to(incumbent, found.value);
        }
    }

    __host__ __device__ void finish(team auto& team, round_counters& counters) const {
        if (holds_for_all(warp_of(team), !has_moved_bar)) return;
        const ranked<key> best = warp_of(team).argmin(has_moved_bar ? bar : ranked<key>{infinite<key>, ~wide_rank{0}});
        if (leads(warp_of(team))) sent[fetch_add(&counters.found, 1)] = best;
    }
};

}  // namespace cuseek::detail::exhaustive
