// The frontier strategy: only sets that have a plan within the bound are kept, in a list for each size.
//
// The sets of one size come from testing all pairs of smaller ones, which costs a few instructions a pair and serves
// any graph, shape and model alike. Two sets that both hold the pivot cannot join, and in a sparse graph nearly all
// large sets hold it, so the lists are split by the pivot and those pairs are never tried.
#pragma once

#include <cuseek/detail/atomics.cuh>
#include <cuseek/detail/hash.cuh>
#include <cuseek/join_order/greedy.cuh>
#include <cuseek/join_order/planner.cuh>
#include <cuseek/join_order/tuning.cuh>

#include <cuda/cmath>
#include <cuda/functional>

#include <cstddef>
#include <cstdint>

namespace cuseek::detail::joins {

struct alignas(16) cost_slot {
    /// Zero if the slot is empty.
    unsigned long long set;
    union {
        /// While the sets of its size are being found.
        double cost;
        /// In the lists, from then on.
        std::size_t place;
    };
};

struct frontier_counters {
    /// How many sets are listed: those with the pivot in the high half, and the others in the low.
    unsigned long long listed;
    unsigned is_full;
    /// For each size, how many of the two kinds are no larger.
    unsigned ends[2][max_relations + 1];
};

struct frontier_memory {
    /// Sets without the pivot fill it from the front, and the others from the back.
    partial_plan* lists;
    /// A power of two.
    std::size_t capacity;
    /// An open-addressed table of twice that size.
    cost_slot* slots;
    frontier_counters* counters;
};

struct frontier_limits {
    double work;
    /// If not zero, the search is a heuristic: of the sets of one size that hold the pivot, only those whose cost plus
    /// rows is within this factor of the least are joined further.
    double beam = 0;
};

template <class Planner, team Team>
class frontier {
public:
    __host__ __device__ frontier(const Planner& planner, Team& team, frontier_memory memory)
        : planner_(planner), team_(team), memory_(memory), own_(team.share()) {}

    /// Reports the best plan, unless it runs out first. No plan dearer than `known_cost` is of interest.
    __host__ __device__ search_end run(double known_cost, frontier_limits limits) {
        start(known_cost);
        float work = 0;
        for (int size = 2; size <= planner_.graph.size && !is_full_; ++size) {
            // Each pair of lists starts at the warp where the one before ended, so that short ones overlap.
            auto first_task = static_cast<unsigned>(own_.first);
            for_each_list_pair(size, [&](list a, list b) {
                work += work_of(a, b);
                if (work <= limits.work) join_lists(a.count > b.count ? a : b, a.count > b.count ? b : a, first_task);
            });
            if (work > limits.work) return search_end::out_of_work;
            close_level(size);
            if (limits.beam != 0 && !is_full_) narrow(list_of(true, size), limits.beam);
        }
        if (is_full_) return search_end::out_of_sets;
        planner_.extract_plan(team_, [&](relation_set set) { return best_split(set); });
        return limits.beam == 0 ? search_end::proven : search_end::narrowed;
    }

private:
    struct list {
        partial_plan* plans;
        unsigned count;
        int set_size;
    };

    static constexpr unsigned long long one_with_pivot = 1ULL << 32;
    static constexpr unsigned tests_per_mask = 32;

    __host__ __device__ void start(double known_cost) {
        // The margin covers the rounding by which two ways of computing one cost can differ.
        if (planner_.prunes) bound_ = known_cost + cuda::std::fabs(known_cost) * 1e-11;
        if (Planner::is_separable && planner_.prunes) final_rows_ = planner_.rows_of(planner_.graph.all());
        for (const auto place : indices(0, 2 * memory_.capacity, own_)) {
            memory_.slots[place] = {0, {infinite<double>}};
        }
        frontier_counters& counters = *memory_.counters;
        if (own_.first == 0) counters.listed = counters.is_full = counters.ends[0][0] = counters.ends[1][0] = 0;
        team_.sync();
        for (const auto relation : indices(0, static_cast<std::uint64_t>(planner_.graph.size), own_)) {
            offer(only(static_cast<int>(relation)), 0);
        }
        close_level(1);
    }

    [[nodiscard]] __host__ __device__ partial_plan& listed(bool has_pivot, std::size_t number) const {
        return memory_.lists[has_pivot ? memory_.capacity - 1 - number : number];
    }

    [[nodiscard]] __host__ __device__ list list_of(bool has_pivot, int size) const {
        const unsigned* const ends = memory_.counters->ends[has_pivot];
        return {memory_.lists + (has_pivot ? memory_.capacity - ends[size] : ends[size - 1]),
                ends[size] - ends[size - 1], size};
    }

    template <class Action>
    __host__ __device__ void for_each_list_pair(int size, Action action) const {
        for (int part = 1; part < size && part <= largest_without_pivot_;
             part += planner_.is_left_deep && size > 2 ? size - 2 : 1) {
            const list without = list_of(false, part);
            if (without.count == 0) continue;
            for (int has_pivot = 2 * part <= size ? 0 : 1; has_pivot < 2; ++has_pivot) {
                if (const list other = list_of(has_pivot != 0, size - part); other.count != 0) action(without, other);
            }
        }
    }

    /// All pairs are tested, and about as many are joined as would be disjoint by chance.
    [[nodiscard]] __host__ __device__ float work_of(list a, list b) const {
        const float pairs = static_cast<float>(a.count) * static_cast<float>(b.count);
        if (pairs < 1024) return pairs;  // too few to be worth the logarithm
        const auto small = static_cast<float>(a.set_size < b.set_size ? a.set_size : b.set_size);
        const float large = static_cast<float>(a.set_size + b.set_size) - small;
        const float disjoint =
            cuda::std::exp2(small * cuda::std::log2(1 - large / static_cast<float>(planner_.graph.size)));
        return pairs * (1 + join_tuning::join_work * disjoint);
    }

    /// A task is one set of the longer list and a run of the shorter, which neighbouring threads read together.
    __host__ __device__ void join_lists(list longer, list shorter, unsigned& first_task) const {
        const auto threads = static_cast<unsigned>(own_.stride);
        // Shifts stand in for divisions, since every thread comes here for every pair of lists.
        const auto bits_for = [](unsigned count) { return cuda::std::bit_width(count - 1); };
        const int run_bits = cuda::minimum<>{}(bits_for(shorter.count),
                                               cuda::maximum<>{}(bits_for(threads) - bits_for(longer.count), 0));
        const unsigned run_length = ((shorter.count - 1) >> run_bits) + 1;
        const unsigned tasks = longer.count << run_bits;
        unsigned task = first_task;
        for (; task < tasks && load_fresh(&memory_.counters->is_full) == 0; task += threads) {
            const partial_plan* const a = longer.plans + task % longer.count;
            const unsigned first = task / longer.count * run_length;
            // Within one list, each pair is tried once.
            const auto before_a =
                static_cast<unsigned>(longer.plans == shorter.plans ? a - longer.plans : shorter.count);
            join_run(*a, shorter.plans, first, cuda::minimum<>{}(first + run_length, before_a));
        }
        const unsigned whole_warps = threads < warp_size ? tasks : cuda::round_up(tasks, unsigned{warp_size});
        if (task < whole_warps) task += threads;
        first_task = task - cuda::minimum<>{}(task, whole_warps);
    }

    /// Tests a batch before joining any, so that a warp's lanes do their few joins together.
    __host__ __device__ void join_run(partial_plan a, const partial_plan* others, unsigned first, unsigned end) const {
        for (; first < end; first += tests_per_mask) {
            const unsigned count = cuda::minimum<>{}(end - first, unsigned{tests_per_mask});
            unsigned passed = 0;
            for (unsigned at = 0; at < count; ++at) {
                const relation_set b = others[first + at].set;
                passed |= unsigned{(a.set & b) == 0 && (a.reach & b) != 0} << at;
            }
            for (const int at : members(passed)) try_join(a, others[first + at]);
        }
    }

    __host__ __device__ void try_join(const join_input& a, const join_input& b) const {
        if (!planner_.may_join(a.set, b.set)) return;
        const relation_set set = a.set | b.set;
        const double total = planner_.join(a, b, planner_.rows_of(a, b)).value;
        double at_least = total;
        if constexpr (Planner::is_separable) {
            if (set != planner_.graph.all()) at_least = planner_.model.combine(total, final_rows_);
        }
        if (total != infinite<double> && at_least <= bound_) offer(set, total);
    }

    /// The slot that holds the set, or the empty one where it would go; null if the table is full.
    [[nodiscard]] __host__ __device__ cost_slot* find(relation_set set) const {
        const std::size_t start = mix(set);
        for (std::size_t step = 0; step < 2 * memory_.capacity; ++step) {
            cost_slot* const slot = memory_.slots + ((start + step) & (2 * memory_.capacity - 1));
            if (const auto held = load_fresh(&slot->set); held == set || held == 0) return slot;
        }
        return nullptr;
    }

    __host__ __device__ void offer(relation_set set, double cost) const {
        for (cost_slot* slot = find(set); slot != nullptr; slot = find(set)) {
            auto held = load_fresh(&slot->set);
            if (held == 0 && load_fresh(&memory_.counters->is_full) != 0) return;
            if (held == 0) held = compare_and_swap(&slot->set, 0, set);
            if (held != 0 && held != set) continue;
            if (held == 0) append(set);
            lower_to(&slot->cost, cost);
            break;
        }
    }

    __host__ __device__ void append(relation_set set) const {
        const bool has_pivot = (set & only(planner_.graph.pivot)) != 0;
        unsigned long long* const counts = &memory_.counters->listed;
        // Two calls, so that each adds a constant, which the compiler can gather over a warp.
        const unsigned long long before = has_pivot ? fetch_add(counts, one_with_pivot) : fetch_add(counts, 1);
        if (before / one_with_pivot + before % one_with_pivot >= memory_.capacity) {
            store_fresh(&memory_.counters->is_full, 1);
        } else {
            listed(has_pivot, has_pivot ? before / one_with_pivot : before % one_with_pivot).set = set;
        }
    }

    /// Completes the entries of the sets that have just been listed.
    __host__ __device__ void close_level(int size) {
        team_.sync();
        frontier_counters& counters = *memory_.counters;
        is_full_ = counters.is_full != 0;
        for (int has_pivot = 0; has_pivot < 2 && !is_full_; ++has_pivot) {
            const auto end = static_cast<unsigned>(counters.listed >> 32 * has_pivot);
            if (own_.first == 0) counters.ends[has_pivot][size] = end;
            if (has_pivot == 0 && end != counters.ends[0][size - 1]) largest_without_pivot_ = size;
            // The two lists start at opposite ends of the team, so that short ones overlap.
            const auto rank = has_pivot != 0 ? own_.first : own_.stride - 1 - own_.first;
            for (auto number = counters.ends[has_pivot][size - 1] + rank; number < end; number += own_.stride) {
                partial_plan& plan = listed(has_pivot != 0, number);
                cost_slot& slot = *find(plan.set);
                plan = {{plan.set, planner_.rows_of(plan.set), slot.cost}, planner_.reach(plan.set)};
                slot.place = &plan - memory_.lists;
            }
        }
        team_.sync();
    }

    __host__ __device__ void narrow(list level, double beam) const {
        const auto score = [&](std::size_t number) { return level.plans[number].cost + level.plans[number].rows; };
        split best = no_split();
        for (const auto number : indices<std::uint64_t>(0, level.count, own_))
            best = argmin_of(best, {score(number), 0});
        const double widest = team_.argmin(best).value * beam;
        for (const auto number : indices<std::uint64_t>(0, level.count, own_)) {
            // A set that overlaps every other joins none.
            if (score(number) > widest) level.plans[number].set = ~relation_set{0};
        }
        team_.sync();
    }

    [[nodiscard]] __host__ __device__ const partial_plan* plan_for(relation_set set) const {
        const cost_slot& slot = *find(set);
        return slot.set == 0 ? nullptr : memory_.lists + slot.place;
    }

    /// One side of any split lacks the pivot, and those sets are few.
    [[nodiscard]] __host__ __device__ split best_split(relation_set set) const {
        split best = no_split();
        const unsigned end = memory_.counters->ends[0][cuda::std::popcount(set) - 1];
        for (const auto number : indices<std::uint64_t>(0, end, own_)) {
            const partial_plan& b = memory_.lists[number];
            const relation_set rest = set ^ b.set;
            if (!contains(set, b.set) || (b.reach & rest) == 0 || !planner_.may_join(rest, b.set)) continue;
            const partial_plan* const a = plan_for(rest);
            const partial_plan* const whole = plan_for(set);
            if (a != nullptr && whole != nullptr)
                best = argmin_of(best, planner_.join({rest, a->rows, a->cost}, b, whole->rows));
        }
        return best;
    }

    const Planner& planner_;
    Team& team_;
    frontier_memory memory_;
    share own_;
    double bound_ = infinite<double>;
    double final_rows_ = 0;
    int largest_without_pivot_ = 0;
    /// As all threads last saw it together.
    bool is_full_ = false;
};

/// Starts from the best of the greedy plans, and reports it if the search runs out.
template <class Planner, team Team>
__host__ __device__ void search_frontier(const Planner& planner, Team& team, span<const plan_record> greedy_plans,
                                         frontier_memory memory, frontier_limits limits) {
    const double known_cost = adopt_cheapest(planner, team, greedy_plans);
    const search_end end = frontier<Planner, Team>(planner, team, memory).run(known_cost, limits);
    if (team.share().first == 0) planner.report->end = end;
    planner.price_plan(team);
}

}  // namespace cuseek::detail::joins
