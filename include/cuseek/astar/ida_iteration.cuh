// One iteration of IDA*: a depth-first search below a bound.
//
// On the GPU every thread has a stack. The first gets the start; after each few steps, idle threads take the lowest
// waiting frames of busy ones, with a copy of the path to it. So roots are split where the work turns out to be.
#pragma once

#include <cuseek/astar/depth_first.cuh>
#include <cuseek/astar/search_kernel.cuh>
#include <cuseek/astar/tuning.cuh>
#include <cuseek/components/ordering.cuh>
#include <cuseek/core/buffer.cuh>
#include <cuseek/detail/hash.cuh>

#include <cstddef>

namespace cuseek::detail::astar {

template <search_problem Problem>
struct iteration {
    using cost = typename Problem::cost;

    astar::rules<Problem> rules;
    typename Problem::state start;
    cost bound;
    /// A goal that costs no more than this cannot be beaten.
    cost good_enough;
    std::size_t budget;
    /// `frames` for each thread.
    frame<Problem>* stacks;
    int frames;
    /// Room for `frames` states.
    typename Problem::state* backwards;
};

template <cost Cost>
struct iteration_result {
    walk_summary<Cost> found;
    Cost best;
    /// Zero unless this iteration improved on `best`.
    int path_length = 0;
    /// Whether nothing below the bound that could beat `best` is left.
    bool is_complete = false;

    /// Returns whether to go on.
    template <search_problem Problem>
    __host__ __device__ bool note(const iteration<Problem>& job, bool is_work_left) {
        is_complete = best <= job.good_enough || (!is_work_left && !found.is_stack_full);
        return !is_complete && !found.is_stack_full && !is_fatal(found.faults) && found.expanded < job.budget;
    }
};

template <search_problem Problem, class Cost = typename Problem::cost>
iteration_result<Cost> iterate(const host& /*cpu*/, const iteration<Problem>& job, std::size_t /*threads*/, Cost best) {
    iteration_result<Cost> result{{}, best};
    job.stacks[0] = {job.start, 0, -1};
    walker<Problem> own{{0, 0}, job.stacks, job.frames};
    while (result.note(job, !own.is_idle())) {
        if (!own.walk(job.rules, job.bound, result.best, 1, result.found)) continue;
        result.best = own.stack[own.top].so_far;
        result.path_length = own.write_path(job.backwards);
    }
    return result;
}

/// A frame that a thread can spare.
struct offer {
    unsigned thread;
    int place;
};

template <cost Cost>
struct pass_summary {
    walk_summary<Cost> found;
    indexed<Cost, unsigned> goal{infinite<Cost>, 0};
    unsigned offers = 0;
    unsigned idle = 0;

    __device__ friend pass_summary operator+(const pass_summary& a, const pass_summary& b) {
        return {a.found + b.found, argmin_of(a.goal, b.goal), a.offers + b.offers, a.idle + b.idle};
    }
};

template <search_problem Problem, class Cost = typename Problem::cost>
static __global__ void __launch_bounds__(astar_tuning::block_threads, astar_tuning::blocks_per_multiprocessor)
    iteration_kernel(const __grid_constant__ iteration<Problem> job, Cost best, offer* offers,
                     unsigned long long* cursors, grid_slot* slots, iteration_result<Cost>* reported) {
    search_team team(slots);
    list_cursor offer_cursor{cursors};
    list_cursor idle_cursor{cursors + 1};
    const auto rank = static_cast<unsigned>(grid_rank());
    const auto stack_of = [&](std::size_t thread) { return job.stacks + thread * job.frames; };
    walker<Problem> own{{}, stack_of(rank), job.frames};
    if (rank == 0) own.stack[own.top = 0] = {job.start, 0, -1};

    iteration_result<Cost> result{{}, best};
    const auto threads = static_cast<unsigned>(grid_size());
    // Two lists of offers take turns, because a fast block may be a pass ahead of one that still reads.
    for (unsigned busy = 1, turn = 0; result.note(job, busy != 0); turn ^= 1) {
        pass_summary<Cost> pass;
        const int steps = busy < threads / 4 * 3 ? astar_tuning::hungry_steps : astar_tuning::busy_steps;
        if (own.walk(job.rules, job.bound, result.best, steps, pass.found))
            pass.goal = {own.stack[own.top].so_far, rank};

        // A thread makes several offers only if there are sure to be takers for all.
        const auto spare = own.frames_to_spare(larger((threads - busy) / busy, 1U));
        pass.offers = spare.count;
        pass.idle = own.is_idle();
        const auto offer_number = static_cast<unsigned>(offer_cursor.reserve(pass.offers));
        const auto idle_number = static_cast<unsigned>(idle_cursor.reserve(pass.idle));
        offer* const listed = offers + turn * threads;
        int place = own.floor - 1;
        for (unsigned made = 0; made < spare.count; ++made) {
            place = made + 1 == spare.count ? spare.end - 1 : own.frame_to_spare(place + 1);
            listed[offer_number + made] = {rank, place};
        }

        const pass_summary<Cost> total = team.reduce(pass, cuda::std::plus<>{});
        offer_cursor.end_phase(total.offers);
        idle_cursor.end_phase(total.idle);
        result.found = result.found + total.found;
        busy = threads - total.idle + smaller(total.offers, total.idle);
        if (total.goal.value < result.best) {
            result.best = total.goal.value;
            if (rank == total.goal.index) reported->path_length = own.write_path(job.backwards);
        }
        // The offers that are taken start anywhere, or the first blocks to make them would be robbed every time.
        const auto first_taken = static_cast<unsigned>(mix(result.found.expanded) % max(total.offers, 1U));
        if (pass.offers != 0 && (offer_number + total.offers - first_taken) % total.offers < total.idle) {
            own.floor = spare.end;
        } else if (pass.idle != 0 && idle_number < total.offers) {
            const offer taken = listed[(first_taken + idle_number) % total.offers];
            own.take_over(stack_of(taken.thread), taken.place);
        }
    }
    team.sync();
    if (rank == 0) {
        result.path_length = result.best < best ? reported->path_length : 0;
        *reported = result;
    }
}

/// How many threads an iteration can use on this executor, given how many would be useful.
template <search_problem Problem>
std::size_t iteration_threads(const device& gpu, std::size_t useful) {
    return block_count(gpu, iteration_kernel<Problem>, {astar_tuning::block_threads, useful}) *
           astar_tuning::block_threads;
}

template <search_problem Problem>
std::size_t iteration_threads(const host& /*cpu*/, std::size_t /*useful*/) {
    return 1;
}

template <search_problem Problem, class Cost = typename Problem::cost>
iteration_result<Cost> iterate(const device& gpu, const iteration<Problem>& job, std::size_t threads, Cost best) {
    buffer<offer> offers(gpu, 2 * threads);
    buffer<unsigned long long> cursors(gpu, 2);
    gpu.fill_bytes(cursors.data(), 0, span_of(cursors).size_bytes());
    buffer<grid_slot> slots = grid_slots(gpu, astar_tuning::block_threads);
    buffer<iteration_result<Cost>> result(gpu, 1);
    launch(gpu, iteration_kernel<Problem>, {astar_tuning::block_threads, threads, true}, job, best, offers.data(),
           cursors.data(), slots.data(), result.data());
    return read(gpu, result.data());
}

}  // namespace cuseek::detail::astar
