// The frames that wait for a thread, and the first ones, which cover a range of ranks.
#pragma once

#include <cuseek/components/level_fill.cuh>
#include <cuseek/detail/atomics.cuh>
#include <cuseek/exhaustive/frames.cuh>

#include <cuda/std/optional>

#include <cstddef>

namespace cuseek::detail::exhaustive {

using search_levels = basic_levels<wide_rank>;

/// What the host reads between rounds.
struct round_counters {
    /// Frames ever taken and given. Takers may pass the end of the queue, and the host then sets `taken` back.
    unsigned long long taken = 0;
    unsigned long long given = 0;
    /// Threads that still hold work.
    unsigned long long busy = 0;
    /// The goal's own.
    unsigned long long found = 0;
    unsigned long long has_overflowed = 0;
    int first_level = search_levels::most_levels;
};

/// A ring. What is given in one round can be taken from the next.
template <class Frame>
struct work_queue {
    Frame* frames;
    /// A power of two.
    std::size_t capacity;
    round_counters* counters;
    unsigned long long end = 0;

    __host__ __device__ void give(const Frame& frame) const {
        store_whole(frames[fetch_add(&counters->given, 1) & (capacity - 1)], frame);
    }

    __host__ __device__ bool take(Frame& frame) const {
        const unsigned long long number = fetch_add(&counters->taken, 1);
        if (number < end) frame = frames[number & (capacity - 1)];
        return number < end;
    }
};

/// Ranges of ranks: a list, or else `whole` cut at the multiples of `piece`.
struct range_list {
    std::size_t count;
    const rank_range* listed;
    rank_range whole;
    wide_rank piece;

    __host__ __device__ rank_range operator[](std::size_t index) const {
        if (listed != nullptr) return listed[index];
        const wide_rank start = (quotient(whole.first, piece) + index) * piece;
        return {index == 0 ? whole.first : start, index + 1 == count ? whole.end : start + piece};
    }
};

/// Gives the frames that cover one range: the choices between the paths to its two ends.
template <product_problem Problem, class Frame>
struct seed_range {
    Problem problem;
    const search_levels* space;
    range_list ranges;
    work_queue<Frame> queue;

    __host__ __device__ void operator()(std::size_t index) const {
        const rank_range range = ranges[index];
        follow(range, true);
        follow(range, false);
    }

private:
    __host__ __device__ void follow(rank_range range, bool is_left) const {
        cuda::std::optional<typename Problem::state> state = problem.root();
        wide_rank number = 0;
        for (int level = 0; state; ++level) {
            const wide_rank run = space->run(level);
            const unsigned radix = space->radix(level);
            const wide_rank base = number * radix * run;
            // The choices that hold the range's ends, and whether the range has only a part of each.
            const bool holds_first = range.first >= base;
            const bool holds_end = range.end - base < radix * run;
            const unsigned low = holds_first ? space->digit(range.first, level) : 0;
            const unsigned high = holds_end ? space->digit(range.end, level) : radix;
            const bool splits_low = holds_first && base + low * run != range.first;
            const bool splits_high = holds_end && base + high * run != range.end;

            const auto allowed = choices_at(problem, *state, level);
            // Where the two paths run together, the left one gives the frames.
            if (is_left || (level > 0 && base >= range.first)) {
                Frame between{Frame::of(number), *state, allowed, level};
                between.choices.keep(low + (splits_low ? 1 : 0), high);
                if (!between.choices.empty()) {
                    queue.give(between);
                    lower_to(&queue.counters->first_level, level);
                }
            }
            const unsigned choice = is_left ? low : high;
            if (!(is_left ? splits_low : splits_high)) return;
            auto onward = allowed;
            onward.keep(choice, choice + 1);
            if (onward.empty()) return;
            state = problem.extend(*state, level, choice);
            number = number * radix + choice;
        }
    }
};

}  // namespace cuseek::detail::exhaustive
