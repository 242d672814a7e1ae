// One thread's depth-first search below a bound, on the host or in a kernel.
#pragma once

#include <cuseek/astar/rules.cuh>

#include <cstddef>

namespace cuseek::detail::astar {

template <search_problem Problem>
struct alignas(alignof(typename Problem::state) > 16 ? alignof(typename Problem::state) : 16) frame {
    typename Problem::state state;
    typename Problem::cost so_far;
    /// The place of its parent on the stack; -1 for the start.
    int parent;
};

/// What some steps have found.
template <cost Cost>
struct walk_summary {
    std::size_t expanded = 0;
    std::size_t generated = 0;
    /// The least key that was past the bound.
    Cost next_bound = infinite<Cost>;
    unsigned faults = 0;
    bool is_stack_full = false;

    __host__ __device__ friend walk_summary operator+(const walk_summary& a, const walk_summary& b) {
        return {a.expanded + b.expanded, a.generated + b.generated,
                a.next_bound < b.next_bound ? a.next_bound : b.next_bound, a.faults | b.faults,
                a.is_stack_full || b.is_stack_full};
    }
};

/// The frames from `floor` to `top` are a thread's work. Those below are ancestors, or were given away.
struct stack_extent {
    int floor = 0;
    int top = -1;

    [[nodiscard]] __host__ __device__ bool is_idle() const { return top < floor; }
};

/// An expanded frame stays on the stack, under its children, so the stack always holds the path to its top.
template <search_problem Problem>
struct walker : stack_extent {
    using state = typename Problem::state;
    using cost = typename Problem::cost;

    frame<Problem>* stack;
    int capacity;

    /// Expands up to `steps` frames. Returns true, with it left on top, at a goal that costs less than `best`.
    __host__ __device__ bool walk(const rules<Problem>& rules, cost bound, cost best, int steps,
                                  walk_summary<cost>& found) {
        for (; steps > 0 && !is_idle(); --steps) {
            const frame<Problem> current = stack[top];
            const int place = top;
            if (current.so_far < best) {
                if (rules.problem.is_goal(current.state)) return true;
                expand(rules, current, bound, best, found);
            }
            if (top == place) finish_top(current.parent);
        }
        return false;
    }

    /// The lowest frame from `first` up that has yet to be expanded, which is likely to have the most below it; or -1
    /// if there is only the top.
    [[nodiscard]] __host__ __device__ int frame_to_spare(int first) const {
        for (int place = first; place < top; ++place) {
            if (stack[place].parent == stack[place + 1].parent) return place;
        }
        return -1;
    }

    struct spare_frames {
        unsigned count;
        /// The floor once they are gone.
        int end;
    };

    /// Up to `most` of them, from the lowest.
    [[nodiscard]] __host__ __device__ spare_frames frames_to_spare(unsigned most) const {
        spare_frames found{0, floor};
        for (; found.count < most; ++found.count) {
            const int next = frame_to_spare(found.end);
            if (next < 0) break;
            found.end = next + 1;
        }
        return found;
    }

    /// Takes over one frame of another stack, with those below it as ancestors.
    __device__ void take_over(const frame<Problem>* other, int place) {
        constexpr int in_flight = sizeof(frame<Problem>) <= 32 ? 128 / sizeof(frame<Problem>) : 1;
        for (int first = 0; first <= place; first += in_flight) {
            frame<Problem> copied[in_flight];
            for (int step = 0; step < in_flight; ++step) copied[step] = other[smaller(first + step, place)];
            for (int step = 0; step < in_flight; ++step) stack[smaller(first + step, place)] = copied[step];
        }
        floor = top = place;
    }

    /// Writes the states from the top back to the start, and returns how many they are.
    __host__ __device__ int write_path(state* backwards) const {
        int length = 0;
        for (int place = top; place >= 0; place = stack[place].parent) backwards[length++] = stack[place].state;
        return length;
    }

private:
    __host__ __device__ void expand(const rules<Problem>& rules, const frame<Problem>& current, cost bound, cost best,
                                    walk_summary<cost>& found) {
        const int place = top;
        const state before = stack[current.parent < 0 ? place : current.parent].state;
        ++found.expanded;
        rules.for_each_move(current.state, current.so_far, found.faults, [&](const state& next, cost total, unsigned) {
            if (rules.same(next, before) || (total == current.so_far && closes_free_cycle(next, place))) return;
            ++found.generated;
            const cost key = rules.key(next, total, found.faults);
            if (key >= best) return;
            if (key > bound) {
                if (key < found.next_bound) found.next_bound = key;
            } else if (top + 1 == capacity) {
                found.is_stack_full = true;
            } else {
                stack[++top] = {next, total, place};
            }
        });
    }

    /// The bound ends any other cycle, but not one that costs nothing.
    [[nodiscard]] __host__ __device__ bool closes_free_cycle(const state& next, int from) const {
        for (int place = from; place >= 0 && stack[place].so_far == stack[from].so_far; place = stack[place].parent) {
            if (rules<Problem>::same(stack[place].state, next)) return true;
        }
        return false;
    }

    /// Pops the top, and each ancestor whose last child that was.
    __host__ __device__ void finish_top(int parent) {
        while (--top == parent && !is_idle()) parent = stack[top].parent;
    }
};

}  // namespace cuseek::detail::astar
