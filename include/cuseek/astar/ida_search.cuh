// IDA* on either executor: raises the bound, and sizes the stacks for each iteration.
#pragma once

#include <cuseek/astar/ida_iteration.cuh>
#include <cuseek/astar/path.cuh>
#include <cuseek/astar/tuning.cuh>
#include <cuseek/core/buffer.cuh>

#include <algorithm>
#include <cstddef>
#include <limits>

namespace cuseek::detail::astar {

/// Moving to the least key past the bound can admit a single node, when costs are real. So the bound takes strides,
/// which grow while the work fails to double, and shrink when it more than quadruples.
template <cost Cost>
class bound_schedule {
public:
    /// Notes a completed iteration.
    void advance(Cost bound, Cost least_past, std::size_t expanded) {
        completed_ = bound;
        least_past_ = least_past;
        if (expanded < 2 * expanded_before_) stride_ = 2 * std::max(stride_, gap());
        if (expanded > 4 * expanded_before_) stride_ /= 2;
        expanded_before_ = expanded;
    }

    /// Notes that an iteration used up its allowance.
    void retreat() { stride_ /= 4; }

    [[nodiscard]] Cost bound() const {
        return is_striding() ? static_cast<Cost>(std::min<long double>(completed_ + stride_, highest<Cost>))
                             : least_past_;
    }

    /// A stride may land far inside a part of the space that grows much faster, so it has a limit of its own.
    [[nodiscard]] std::size_t allowance() const {
        return is_striding() ? 16 * expanded_before_ + astar_tuning::least_allowance : ~std::size_t{0};
    }

    [[nodiscard]] std::size_t last_expanded() const { return expanded_before_; }

private:
    [[nodiscard]] long double gap() const { return static_cast<long double>(least_past_ - completed_); }
    [[nodiscard]] bool is_striding() const { return stride_ > 0 && stride_ >= 2 * gap(); }

    Cost completed_ = 0;
    Cost least_past_ = 0;
    long double stride_ = 0;
    std::size_t expanded_before_ = 0;
};

/// Gives as many of the `useful` threads a stack as memory allows.
template <search_problem Problem>
buffer<frame<Problem>> make_stacks(const executor auto& on, std::size_t useful, int frames) {
    buffer<frame<Problem>> stacks;
    const std::size_t fewest = iteration_threads<Problem>(on, 1);
    for (std::size_t threads = iteration_threads<Problem>(on, useful); threads > fewest;
         threads = iteration_threads<Problem>(on, threads / 2)) {
        // Half of a limit is left for the rest of the iteration.
        if (threads * frames * sizeof(frame<Problem>) > on.bytes_left() / 2) continue;
        if (fits_in_memory([&] { stacks = {on, threads * frames}; })) return stacks;
    }
    return {on, fewest * frames};
}

/// Returns `ok` when nothing is left that could beat the best goal, if there is one.
template <search_problem Problem, class Cost = typename Problem::cost>
status deepen(const executor auto& on, const rules<Problem>& rules, const typename Problem::state& start,
              std::size_t budget, progress<Cost>& reached, result_of_search<Problem>& result) {
    bound_schedule<Cost> schedule;
    int frames = astar_tuning::first_stack_frames;
    for (;;) {
        const Cost bound = schedule.bound();
        // At least one step, which is enough to see that the start is a goal.
        const std::size_t allowed = std::clamp<std::size_t>(budget - reached.expanded, 1, schedule.allowance());
        buffer<typename Problem::state> backwards(on, frames);
        auto stacks = make_stacks<Problem>(on, schedule.last_expanded() / astar_tuning::expansions_per_thread, frames);
        const iteration<Problem> job{rules,   start,         bound,  reached.key_bound,
                                     allowed, stacks.data(), frames, backwards.data()};
        const iteration_result<Cost> done = iterate(on, job, stacks.size() / frames, reached.best);
        reached.expanded += done.found.expanded;
        reached.generated += done.found.generated;
        reached.faults |= done.found.faults;
        if (done.path_length != 0) {
            deliver_path(on, rules, span_of(backwards).first(done.path_length), result);
            reached.best = done.best;
        }
        if (done.is_complete) reached.key_bound = std::max(reached.key_bound, done.found.next_bound);
        if (is_fatal(reached.faults) || reached.key_bound >= reached.best) return status::ok;
        if (reached.expanded >= budget) return status::budget_spent;

        if (done.is_complete) {
            schedule.advance(bound, done.found.next_bound, done.found.expanded);
        } else if (!done.found.is_stack_full) {
            schedule.retreat();
        } else if (frames <= std::numeric_limits<int>::max() / 2) {
            frames *= 2;
        } else {
            return status::out_of_memory;
        }
    }
}

}  // namespace cuseek::detail::astar
