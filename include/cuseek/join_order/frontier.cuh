// The frontier strategy: only sets that have a plan within the bound are kept.
//
// The sets of one size come from testing all pairs of smaller ones, which costs a few instructions a pair and serves
// any graph, shape and model alike.
#pragma once

#include <cuseek/join_order/greedy.cuh>
#include <cuseek/join_order/known_sets.cuh>
#include <cuseek/join_order/levels.cuh>

#include <cuda/std/array>
#include <cuda/std/cmath>

namespace cuseek::detail::joins {

template <class Planner, team Team>
class frontier {
public:
    __host__ __device__ frontier(const Planner& planner, Team& team, known_sets known, level_schedule& levels,
                                 frontier_limits limits)
        : planner_(planner), team_(team), known_(known), levels_(levels), limits_(limits) {}

    /// Reports the best plan, unless it runs out first. No plan dearer than `known_cost` is of interest.
    __host__ __device__ search_end run(double known_cost) {
        start(known_cost);
        for (int size = 1; finish_level(size); ++size) join_level(size + 1);
        if (levels_.end != search_end::proven) return levels_.end;
        extract_plan();
        return limits_.beam == 0 ? search_end::proven : search_end::narrowed;
    }

private:
    /// A lone thread has no other warps to run while it waits for memory, so it asks for its slots ahead of time.
    static constexpr bool is_alone = std::same_as<Team, solo_team>;

    __host__ __device__ void start(double known_cost) {
        // The margin covers the rounding by which two ways of computing one cost can differ.
        if (planner_.prunes) bound_ = known_cost + cuda::std::fabs(known_cost) * 1e-11;
        if (Planner::is_separable && planner_.prunes) final_rows_ = planner_.rows_of(planner_.graph.all());
        known_.clear(team_.share());
        if (leads(block_of(team_))) levels_.reset();
        team_.sync();
        for (const int relation : indices(0, planner_.graph.size, team_.share())) offer(planner_.lone(only(relation)));
    }

    /// Returns whether another level follows.
    __host__ __device__ bool finish_level(int size) {
        if constexpr (is_alone) make_waiting_offers();
        team_.sync();
        const auto block = block_of(team_);
        if (share_of_warp(block).first == 0) {
            if (leads(block)) levels_.close(known_, size, limits_.beam);
            warp_of(block).sync();
            if (size < planner_.graph.size && levels_.end == search_end::proven) {
                levels_.open(warp_of(block), planner_, known_, size + 1, static_cast<unsigned>(team_.share().stride),
                             limits_.work);
            }
        }
        block.sync();
        return size < planner_.graph.size && levels_.end == search_end::proven;
    }

    __host__ __device__ void join_level(int size) {
        if constexpr (is_alone) {
            levels_.for_each_task(known_, size, [&](const join_task& task) {
                if (const unsigned ahead = task.chosen + join_tuning::host_lookahead; ahead < task.longer.count)
                    known_.prefetch_plan_at(task.longer.first + ahead);
                join_all(task);
            });
        } else {
            for (const unsigned number : indices(0, levels_.task_count(size), team_.share()))
                join_all(levels_.task(known_, size, number));
        }
    }

    __host__ __device__ void join_all(const join_task& task) {
        const partial_plan a = known_.plan_at(task.longer.first + task.chosen);
        if (known_.is_full_at(task.longer.set_size + task.shorter.set_size) || !task.longer.admits(a)) return;
        const relation_set* const others = known_.listed + task.shorter.first;
        for_each_passing(
            task.first, task.end, 1, [&](unsigned at) { return a.may_meet(others[at]); },
            [&](unsigned at) {
                const partial_plan b = known_.plan_at(task.shorter.first + at);
                if (task.shorter.admits(b)) try_join(a, b);
            });
    }

    /// Whether a cost, which has yet to count the last join, leaves that within the bound.
    [[nodiscard]] __host__ __device__ bool is_promising(double cost) const {
        if constexpr (Planner::is_separable) cost = planner_.model.combine(cost, final_rows_);
        return cost <= bound_;
    }

    __host__ __device__ void try_join(const partial_plan& a, const partial_plan& b) {
        if constexpr (Planner::is_separable) {
            if (planner_.prunes && !is_promising(planner_.model.combine(a.cost, b.cost))) return;
        }
        if (is_full_ || !planner_.may_join(a.set, b.set)) return;
        const relation_set set = a.set | b.set;
        double rows = Planner::has_quick_rows ? infinite<double> : known_.offered_rows(set);
        if (rows == infinite<double>) rows = planner_.rows_of(a, b);
        const double total = planner_.join(a, b, rows).value;
        if (total != infinite<double> && (set == planner_.graph.all() ? total <= bound_ : is_promising(total)))
            offer({{set, rows, total}, a.reach | b.reach});
    }

    __host__ __device__ void offer(const partial_plan& plan) {
        if constexpr (is_alone) {
            known_.prefetch_slot_for(plan.set);
            waiting_[waiting_count_++] = plan;
            if (waiting_count_ == waiting_.size()) make_waiting_offers();
        } else {
            offer_now(plan);
        }
    }

    __host__ __device__ void make_waiting_offers() {
        for (unsigned at = 0; at < waiting_count_ && !is_full_; ++at) offer_now(waiting_[at]);
        waiting_count_ = 0;
    }

    __host__ __device__ void offer_now(const partial_plan& plan) {
        const int size = cuda::std::popcount(plan.set);
        const bool has_pivot = (plan.set & only(planner_.graph.pivot)) != 0;
        if (limits_.beam != 0 && has_pivot) lower_to(&known_.tallies[size].least_score, plan.cost + plan.rows);
        is_full_ = !known_.offer(plan, has_pivot, levels_.up_to[size - 1]);
    }

    /// Each join of the plan costs a reduction, so a few sets are left to one block.
    __host__ __device__ void extract_plan() const {
        const auto extract_by = [&](auto&& searchers) {
            planner_.extract_plan(searchers, [&](relation_set set) { return best_split(set, searchers.share()); });
        };
        if constexpr (std::same_as<Team, whole_grid>) {
            if (levels_.up_to[planner_.graph.size].of_kind[0] > join_tuning::block_extraction_sets)
                return extract_by(team_);
        }
        if (is_in_first_block(team_)) extract_by(block_of(team_));
    }

    /// One side of any split lacks the pivot, and those sets are few.
    [[nodiscard]] __host__ __device__ split best_split(relation_set set, share own) const {
        split best = no_split();
        for_each_passing(
            static_cast<unsigned>(own.first), levels_.up_to[cuda::std::popcount(set) - 1].of_kind[0],
            static_cast<unsigned>(own.stride), [&](unsigned at) { return contains(set, known_.listed[at]); },
            [&](unsigned at) {
                const partial_plan b = known_.plan_at(at);
                const partial_plan* const a = known_.plan_for(set ^ b.set);
                const partial_plan* const whole = known_.plan_for(set);
                if (a != nullptr && whole != nullptr && b.may_meet(a->set) && planner_.may_join(a->set, b.set))
                    best = argmin_of(best, planner_.join(*a, b, whole->rows));
            });
        return best;
    }

    const Planner& planner_;
    Team& team_;
    known_sets known_;
    level_schedule& levels_;
    frontier_limits limits_;
    double bound_ = infinite<double>;
    double final_rows_ = 0;
    /// This member has found no room.
    bool is_full_ = false;
    /// Offers whose slots are on their way. They must be made before the level closes.
    cuda::std::array<partial_plan, is_alone ? join_tuning::host_lookahead : 0> waiting_{};
    unsigned waiting_count_ = 0;
};

/// Starts from the best of the greedy plans, and reports it if the search runs out.
template <class Planner, team Team>
__host__ __device__ void search_frontier(const Planner& planner, Team& team, span<const plan_record> greedy_plans,
                                         known_sets known, level_schedule& levels, frontier_limits limits) {
    const double known_cost = adopt_cheapest(planner, team, greedy_plans);
    const search_end end = frontier<Planner, Team>(planner, team, known, levels, limits).run(known_cost);
    if (is_in_first_block(team)) planner.finish_report(block_of(team), end);
}

}  // namespace cuseek::detail::joins
