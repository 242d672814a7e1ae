// One round of the search: each thread walks its part of the tree depth first, and ends by giving some of it away.
#pragma once

#include <cuseek/detail/team_jobs.cuh>
#include <cuseek/exhaustive/frames.cuh>
#include <cuseek/exhaustive/tuning.cuh>
#include <cuseek/exhaustive/work_queue.cuh>

#include <cuda/std/optional>

#include <cstddef>

namespace cuseek::detail::exhaustive {

/// A thread between rounds. All zeros is an idle one.
template <class Frame>
struct walker {
    Frame current;
    /// The frames that wait are those from `bottom` up to `top`.
    int bottom;
    int top;

    [[nodiscard]] __host__ __device__ bool is_idle() const { return current.choices.empty() && top == bottom; }
};

/// The memory and settings of a round.
template <class Frame>
struct round_plan {
    const search_levels* space;
    int leaf_level;
    work_queue<Frame> queue;
    walker<Frame>* walkers = nullptr;
    Frame* stacks = nullptr;
    int stack_depth = 0;
    bool stacks_fit_block = false;
    /// The round ends once this many threads have found the queue empty. Each other one then gives up to `gifts`
    /// frames.
    unsigned long long most_idle = ~0ULL;
    int gifts = 0;
};

/// `Goal` says what is done with leaves: see goals.cuh. Each thread works on its own copy.
template <product_problem Problem, class Goal>
struct walk_job {
    using frame_type = frame<Problem, Goal::needs_ranks>;
    using state = typename Problem::state;
    using rank = numbered<Goal::needs_ranks>;
    static constexpr int threads = exhaustive_tuning::block_threads;
    static constexpr int least_blocks = exhaustive_tuning::least_blocks;

    Problem problem;
    Goal goal;
    round_plan<frame_type> plan;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const auto in_team = static_cast<int>(team.share().first);
        const std::size_t thread = place.number * team.share().stride + in_team;
        walker<frame_type> own = plan.walkers[thread];
        Goal own_goal = goal;
        const plain_stack<frame_type> kept{plan.stacks + thread * plan.stack_depth};
        if (plan.stacks_fit_block) {
            const interleaved_stack<frame_type> fast(place.storage, in_team, threads);
            for (int depth = own.bottom; depth < own.top; ++depth) fast.store(depth, kept.load(depth));
            walk(team, own, fast, own_goal);
            for (int depth = own.bottom; depth < own.top; ++depth) kept.store(depth, fast.load(depth));
        } else {
            walk(team, own, kept, own_goal);
        }
        if (load_fresh(&plan.queue.counters->taken) >= plan.queue.end) give_away(own, kept);
        if (!own.is_idle()) fetch_add(&plan.queue.counters->busy, 1);
        plan.walkers[thread] = own;
        own_goal.finish(team, *plan.queue.counters);
    }

private:
    struct leaf {
        state reached;
        rank number;
    };

    __host__ __device__ void walk(team auto& team, walker<frame_type>& own, const auto& stack, Goal& own_goal) const {
        bool is_queue_empty = false;
        constexpr unsigned least_strides = Goal::has_slow_leaves ? 1 : exhaustive_tuning::least_round_strides;
        for (unsigned stride = 1; stride <= exhaustive_tuning::most_round_strides; ++stride) {
            if (own.is_idle() && !is_queue_empty) {
                own.bottom = own.top = 0;
                is_queue_empty = !plan.queue.take(own.current);
            }
            own_goal.refresh(*plan.queue.counters);
            // The vote also brings the warp back together.
            if (holds_for_all(warp_of(team), own.is_idle() || own_goal.is_full())) return;
            // Each idle thread has made one vain take. The load is used after the steps, which hide its latency.
            const unsigned long long taken = load_fresh(&plan.queue.counters->taken);

            take_steps(team, own, stack, own_goal);
            const bool is_needed =
                stride < least_strides || taken < plan.queue.end || taken - plan.queue.end < plan.most_idle;
            if (!holds_for_all(warp_of(team), is_needed)) return;
        }
    }

    __host__ __device__ void take_steps([[maybe_unused]] team auto& team, walker<frame_type>& own, const auto& stack,
                                        Goal& own_goal) const {
        cuda::std::optional<leaf> waiting;
        for (unsigned count = 0; count < exhaustive_tuning::stride_steps; ++count) {
            if (own.is_idle() || own_goal.is_full() || waiting) break;
            step(own, stack, own_goal, [&](const state& reached, rank number) {
                if constexpr (Goal::has_slow_leaves) {
                    waiting = leaf{reached, number};
                } else {
                    own_goal.visit(problem, reached, number, *plan.queue.counters);
                }
            });
        }
        if constexpr (Goal::has_slow_leaves) {
            warp_of(team).sync();
            if (waiting) own_goal.visit(problem, waiting->reached, waiting->number, *plan.queue.counters);
        }
    }

    /// Tries one choice. A frame with no choice left is never stacked.
    __host__ __device__ void step(walker<frame_type>& own, const auto& stack, const Goal& own_goal,
                                  const auto& at_leaf) const {
        frame_type& parent = own.current;
        if (parent.choices.empty()) parent = stack.load(--own.top);
        const unsigned choice = parent.choices.pop();
        const cuda::std::optional<state> child = problem.extend(parent.state, parent.level, choice);
        if (!child) return;
        const rank number = parent.child(static_cast<unsigned>(problem.radix(parent.level)), choice);
        const int level = parent.level + 1;
        const bool is_leaf = level == plan.leaf_level;
        if ((!is_leaf || Goal::has_slow_leaves) && own_goal.rules_out(problem, *child, level, number, *plan.space))
            return;
        if (is_leaf) return at_leaf(*child, number);

        const auto choices = choices_at(problem, *child, level);
        if (choices.empty()) return;
        if (!parent.choices.empty()) stack.store(own.top++, parent);
        parent = {number, *child, choices, level};
    }

    /// The frames nearest the root are likely to have the most work below them. Each is halved before it is given
    /// whole.
    __host__ __device__ void give_away(walker<frame_type>& own, const plain_stack<frame_type>& stack) const {
        for (int gifts = plan.gifts; gifts > 0; --gifts) {
            const bool is_stacked = own.bottom < own.top;
            frame_type kept = is_stacked ? stack.load(own.bottom) : own.current;
            frame_type half = kept;
            half.choices = kept.choices.split();
            if (half.choices.empty() && !is_stacked) return;
            plan.queue.give(half.choices.empty() ? kept : half);
            if (half.choices.empty()) {
                ++own.bottom;
            } else if (is_stacked) {
                stack.store(own.bottom, kept);
            } else {
                own.current = kept;
            }
        }
    }
};

/// The only leaf of a tree with no levels.
template <product_problem Problem, class Goal>
struct visit_root {
    Problem problem;
    Goal goal;
    round_counters* counters;

    __host__ __device__ void operator()(team auto& team, job_place /*place*/) const {
        Goal own_goal = goal;
        if (leads(team)) own_goal.visit(problem, problem.root(), {}, *counters);
        own_goal.finish(team, *counters);
    }
};

}  // namespace cuseek::detail::exhaustive
