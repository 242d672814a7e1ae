// The open lists of a search inside a kernel: a heap for one thread, and two buckets for a warp or a block.
#pragma once

#include <cuseek/astar/search_storage.cuh>
#include <cuseek/astar/tuning.cuh>
#include <cuseek/components/heap.cuh>
#include <cuseek/detail/team_jobs.cuh>

#include <cuda/std/bit>
#include <cuda/std/optional>

namespace cuseek::detail::astar {

template <search_problem Problem>
class way_heap {
public:
    using way = open_way<Problem>;

    __host__ __device__ way_heap(span<way> entries, const auto* /*counts*/) : entries_(entries) {}

    [[nodiscard]] __host__ __device__ bool empty() const { return size_ == 0; }
    [[nodiscard]] __host__ __device__ bool push(const way& added) { return view().push(added); }
    __host__ __device__ static void settle() {}

    __host__ __device__ cuda::std::optional<way> take(const auto& is_promising) {
        if (size_ != 0 && !is_promising(entries_[0].key)) size_ = 0;
        return view().pop();
    }

private:
    __host__ __device__ heap_view<way> view() {
        return heap_view<way>({entries_.data(), static_cast<int>(entries_.size()), &size_});
    }

    span<way> entries_;
    int size_ = 0;
};

/// In shared memory. They only ever rise, so that no round has to reset them.
struct alignas(16) team_counts {
    unsigned staged;
    unsigned expanded;
    unsigned near;
    unsigned far;
};

/// The near bucket is a queue of the ways up to a bound, and the far one holds the rest in no order. Both are read and
/// written in runs, where a heap for each thread would scatter its accesses. When the near one runs low, the
/// bound moves to a quantile of a sample of the far one, so it suits any scale of costs. But while under a thirtieth of
/// the far ways are close to the front, they come out in little order, and nodes are expanded again and again.
///
/// Each member of the team holds one. All call `take` and `settle` together, and pushes come between the two.
template <search_problem Problem, team Team>
class way_buckets {
public:
    using way = open_way<Problem>;
    using cost = typename Problem::cost;

    /// A third of the entries are the near ring, and the far bucket moves between the other two.
    __device__ way_buckets(span<way> entries, team_counts* counts)
        : entries_(entries.data()), capacity_(cuda::std::bit_floor(static_cast<unsigned>(entries.size() / 3))),
          counts_(counts) {}

    [[nodiscard]] __device__ bool empty() const { return near_size() == 0 && far_size() == 0; }

    [[nodiscard]] __device__ bool push(const way& added) const {
        if (added.key <= bound_) {
            const unsigned place = atomicAdd(&counts_->near, 1);
            // The places of this round's takers may still be being read.
            if (place - near_busy_ >= capacity_) return false;
            entries_[place & (capacity_ - 1)] = added;
        } else {
            const unsigned place = atomicAdd(&counts_->far, 1) - far_first_;
            if (place >= capacity_) return false;
            far()[place] = added;
        }
        return true;
    }

    /// Takes in the pushes. The team must sync again before the next.
    __device__ void settle() {
        Team::sync();
        near_end_ = counts_->near;
        far_end_ = counts_->far;
    }

    /// A way for each member, as far as they go. After a failed push, the list must not be used.
    __device__ cuda::std::optional<way> take(const auto& is_promising) {
        near_busy_ = near_first_;
        if (near_size() < threads() / astar_tuning::refill_one_in && far_size() != 0) refill(is_promising);
        if (far_size() == 0 && near_size() <= threads()) {
            bound_ = all_near;  // there is nothing to choose between
        } else if (bound_ == all_near || taken_ > 2 * fair_work()) {
            bound_ = draining;
        }
        const unsigned place = near_first_ + rank();
        const bool gets_one = rank() < near_size();
        taken_ += smaller(near_size(), threads());
        near_first_ += smaller(near_size(), threads());
        if (!gets_one) return {};
        return entries_[place & (capacity_ - 1)];
    }

private:
    /// Two bounds with a meaning of their own.
    static constexpr cost all_near = infinite<cost>;
    static constexpr cost draining = 0;

    __device__ static unsigned rank() { return static_cast<unsigned>(Team::share().first); }
    __device__ static unsigned threads() { return static_cast<unsigned>(Team::share().stride); }
    [[nodiscard]] __device__ unsigned near_size() const { return smaller(near_end_ - near_first_, capacity_); }
    [[nodiscard]] __device__ unsigned far_size() const { return smaller(far_end_ - far_first_, capacity_); }
    [[nodiscard]] __device__ way* far() const { return entries_ + (is_flipped_ ? 2 : 1) * std::size_t{capacity_}; }
    /// The ways that should be taken between two refills, to pay for the scan.
    [[nodiscard]] __device__ unsigned fair_work() const {
        return larger(astar_tuning::rounds_per_refill * threads(), far_size() / astar_tuning::scanned_per_taken);
    }

    /// Every warp reads the same sample, so all agree without a barrier.
    [[nodiscard]] __device__ cost sampled_bound() const {
        const cost own = far()[std::size_t{far_size()} * lane_id() / warp_size].key;
        unsigned below = 0;
#pragma unroll 4
        for (int lane = 0; lane < warp_size; ++lane) below += shuffle(own, lane) < own ? 1 : 0;
        // At least a round's worth moves.
        const bool is_within = below < samples_moved_ || std::size_t{below} * far_size() < threads() * warp_size;
        return greatest_in(warp_team{}, is_within ? own : 0);
    }

    __device__ void refill(const auto& is_promising) {
        const way* const waiting = far();
        const unsigned count = far_size();
        // Under a good heuristic, a few near ways lead to many more, and most far ones should never be taken.
        if (taken_ > 2 * fair_work()) samples_moved_ = larger(samples_moved_ / 2, 1U);
        if (taken_ < fair_work()) samples_moved_ = smaller(samples_moved_ + 1, warp_size / 2U);
        taken_ = 0;
        const cost bound = sampled_bound();
        // The near ring must not overflow here, where nobody would hear of it. When it is empty, every place has room.
        const unsigned near_room = capacity_ - near_size();
        is_flipped_ = !is_flipped_;
        far_first_ = far_end_;
        for (const unsigned place : indices(0, count, Team::share())) {
            const way moved = waiting[place];
            if (!is_promising(moved.key)) continue;
            if (place < near_room && (count <= threads() || moved.key <= bound)) {
                entries_[atomicAdd(&counts_->near, 1) & (capacity_ - 1)] = moved;
            } else {
                far()[atomicAdd(&counts_->far, 1) - far_first_] = moved;
            }
        }
        bound_ = bound;
        settle();
        Team::sync();
    }

    way* entries_;
    unsigned capacity_;
    team_counts* counts_;
    cost bound_ = all_near;
    unsigned near_busy_ = 0;
    unsigned near_first_ = 0;
    unsigned near_end_ = 0;
    unsigned far_first_ = 0;
    unsigned far_end_ = 0;
    /// Since the last refill.
    unsigned taken_ = 0;
    unsigned samples_moved_ = 1;
    bool is_flipped_ = false;
};

}  // namespace cuseek::detail::astar
