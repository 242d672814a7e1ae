// The chase strategy, for graphs whose shortest paths have thousands of hops and whose fronts are small.
//
// The time is the latency of a hop times their number, so a hop is made as short as it can be. Each block takes a
// share of the pending vertices and follows whatever it improves from a queue in shared memory, with no grid barrier,
// for a fixed number of hops and within a window of distances. What it leaves is pending for the next round.
#pragma once

#include <cuseek/detail/grid_team.cuh>
#include <cuseek/sssp/padded_rows.cuh>
#include <cuseek/sssp/search.cuh>
#include <cuseek/sssp/tuning.cuh>

#include <cuda/std/utility>

#include <cstddef>

namespace cuseek::detail::sssp {

/// What a round leaves behind, for a thread and then for the grid.
template <cost Distance>
struct round_summary {
    Distance nearest_pending = infinite<Distance>;
    unsigned slots_tried = 0;
    unsigned past_window = 0;

    __device__ friend round_summary operator+(const round_summary& a, const round_summary& b) {
        return {min(a.nearest_pending, b.nearest_pending), saturating_add(a.slots_tried, b.slots_tried),
                a.past_window | b.past_window};
    }
};

/// A block's two queues, which take turns. A third count lets one be cleared without a barrier of its own.
template <cost Distance>
struct chase_queues {
    struct alignas(2 * sizeof(Distance)) entry {
        vertex row;
        Distance label;
    };
    static constexpr unsigned capacity = sssp_tuning::chase_queue_entries;

    entry entries[2][capacity];
    unsigned counts[3];
};

/// One block's part in one round. All its threads make the same calls.
template <cost Weight, cost Distance>
struct chase_round {
    using queues_type = chase_queues<Distance>;
    using entry = typename queues_type::entry;
    static constexpr unsigned threads = sssp_tuning::chase_threads;

    const slot<Weight>* slots;
    int width_bits;
    const search<Distance>& state;
    queues_type& queues;
    vertex_set due;
    vertex_set later;
    Distance window_end;
    Distance limit;
    round_summary<Distance> summary = {};

    __device__ round_summary<Distance> run() {
        // Neighbouring words go to different blocks, because a front tends to lie among neighbouring ids.
        unsigned word = threadIdx.x * gridDim.x + blockIdx.x;
        unsigned members = due.take(word);
        bool any_left = true;
        while (any_left) {
            if (threadIdx.x < 3) queues.counts[threadIdx.x] = 0;
            __syncthreads();
            enqueue_due(word, members);
            any_left = __syncthreads_or(members != 0);
            chase();
        }
        return summary;
    }

    /// Moves the thread's due vertices to the queue until that is full, when some `members` are left.
    __device__ void enqueue_due(unsigned& word, unsigned& members) {
        for (;;) {
            if (members != 0) {
                unsigned place = atomicAdd(&queues.counts[0], __popc(members));
                while (members != 0 && place < queues_type::capacity) {
                    queues.entries[0][place++].row = pop_member(word, members);
                }
            }
            if (members != 0 || word + threads * gridDim.x >= due.word_count) return;
            word += threads * gridDim.x;
            members = due.take(word);
        }
    }

    __device__ void chase() {
        unsigned count = min(queues.counts[0], queues_type::capacity);
        for (unsigned place = threadIdx.x; place < count; place += threads) {
            entry& seed = queues.entries[0][place];
            seed.label = load_fresh(&state.labels[seed.row]);
        }
        __syncthreads();
        unsigned next_count = 1;
        for (int hop = 0; count != 0; ++hop) {
            const unsigned spare_count = next_count == 2 ? 0 : next_count + 1;
            if (threadIdx.x == 0) queues.counts[spare_count] = 0;
            const bool is_last = hop + 1 == sssp_tuning::chase_hops;
            expand(queues.entries[hop % 2], count, [&](entry won) {
                const unsigned place = is_last ? queues_type::capacity : atomicAdd(&queues.counts[next_count], 1);
                if (place >= queues_type::capacity) return postpone(won);
                queues.entries[(hop + 1) % 2][place] = won;
            });
            __syncthreads();
            count = min(queues.counts[next_count], queues_type::capacity);
            next_count = spare_count;
        }
        __syncthreads();
    }

    struct attempt {
        entry offer;
        Distance before;
        vertex first_onward;
    };

    /// Tries every slot of the entries' rows, and calls `on_win` for each label that fell and has arcs to pass it on.
    template <class OnWin>
    __device__ void expand(const entry* entries, unsigned count, OnWin on_win) {
        constexpr unsigned in_flight = sssp_tuning::chase_slots_in_flight;
        const unsigned tasks = count << width_bits;
        for (unsigned first = threadIdx.x; first < tasks; first += in_flight * threads) {
            attempt attempts[in_flight] = {};
#pragma unroll
            for (unsigned turn = 0, task = first; turn < in_flight; ++turn, task += threads) {
                if (task < tasks) attempts[turn] = try_slot(entries[task >> width_bits], task % (1U << width_bits));
            }
#pragma unroll
            for (const attempt& made : attempts) {
                if (made.offer.label < made.before && made.first_onward != no_vertex) on_win(made.offer);
            }
        }
    }

    __device__ attempt try_slot(entry from, unsigned number) {
        if (from.label > limit) return {};
        if (from.label > window_end) {
            if (number == 0) postpone(from);
            summary.past_window = 1;
            return {};
        }
        ++summary.slots_tried;
        const slot<Weight> arc = slots[(std::size_t{from.row} << width_bits) + number];
        const auto offer = saturating_add<Distance>(from.label, arc.weight);
        if (arc.to == no_vertex || offer > limit) return {};
        const Distance before = atomic_min(&state.labels[arc.to], offer);
        // This load also brings the next hop's row into L1, while the atomic is on its way.
        return {{arc.to, offer}, before, slots[std::size_t{arc.to} << width_bits].to};
    }

    __device__ void postpone(entry waiting) {
        later.insert(waiting.row);
        summary.nearest_pending = min(summary.nearest_pending, waiting.label);
    }
};

/// The end of a window, which is never before its start, so that every round expands the nearest pending vertex.
template <cost Distance>
__device__ Distance end_of_window(Distance start, double width) {
    constexpr double widest = static_cast<double>(highest<Distance>) / 2;
    return saturating_add(start, static_cast<Distance>(fmin(width, widest)));
}

template <cost Weight, cost Distance>
static __global__ void __launch_bounds__(sssp_tuning::chase_threads, 1)
    chase_kernel(const slot<Weight>* slots, int width_bits, double typical_weight, search<Distance> state,
                 vertex_set later) {
    using namespace sssp_tuning;
    __shared__ chase_queues<Distance> queues;
    grid_team<chase_threads> team(state.slots);
    later.clear();
    state.start();

    const float rows_per_hop =
        fmaxf(chase_rows_per_hop, sqrtf(static_cast<float>(state.vertex_count)) * chase_front_share);
    const float wanted_work = rows_per_hop * static_cast<float>((chase_hops * gridDim.x) << width_bits);
    double window = chase_first_window * typical_weight;
    vertex_set due = state.pending;
    for (Distance nearest = 0; nearest != infinite<Distance>; cuda::std::swap(due, later)) {
        // A block may see the target's label late, which only makes it try more arcs.
        chase_round<Weight, Distance> round{
            slots, width_bits, state, queues, due, later, end_of_window(nearest, window), state.current_limit()};
        const round_summary<Distance> total = team.reduce(round.run(), cuda::std::plus<>{});
        nearest = total.nearest_pending;

        // Too wide a window wastes work on labels that will fall again; too narrow a one wastes rounds.
        const float change = sqrtf(wanted_work / static_cast<float>(total.slots_tried + 1.0F));
        window *= fminf(fmaxf(change, 0.5F), total.past_window != 0 ? 2 : 1);
        window = fmin(fmax(window, typical_weight / 16), cuda::std::numeric_limits<double>::max());
    }
}

}  // namespace cuseek::detail::sssp
