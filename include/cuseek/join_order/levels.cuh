// Divides one level of the frontier, which is all the pairs of sets that add up to one size, into even tasks.
#pragma once

#include <cuseek/detail/binary_search.cuh>
#include <cuseek/detail/team_scan.cuh>
#include <cuseek/join_order/known_sets.cuh>
#include <cuseek/join_order/tuning.cuh>

#include <cuda/cmath>
#include <cuda/std/cmath>

namespace cuseek::detail::joins {

struct frontier_limits {
    double work;
    /// If not zero, the search is a heuristic: of the sets of one size that hold the pivot, only those whose cost plus
    /// rows is within this factor of the least are joined further.
    double beam = 0;
};

struct set_list {
    /// An entry of `known_sets::listed`.
    unsigned first;
    unsigned count;
    int set_size;
    /// The greatest cost plus rows that is within the beam.
    double widest;

    [[nodiscard]] __host__ __device__ bool admits(const join_input& plan) const {
        return !(plan.cost + plan.rows > widest);
    }
};

/// One set of a list, and a run of a shorter list, which neighbouring threads read together.
struct join_task {
    set_list longer;
    set_list shorter;
    unsigned chosen;
    unsigned first;
    unsigned end;
};

/// Each block has its own, in shared memory. One warp writes it between two levels.
class level_schedule {
public:
    /// `proven` for as long as the search goes on.
    search_end end;
    /// How many sets are no larger than each size.
    set_counts up_to[known_sets::tally_count];

    __host__ __device__ void reset() {
        end = search_end::proven;
        up_to[0] = {};
        work_ = 0;
    }

    /// Takes in the sets of a size that all threads have finished offering.
    __host__ __device__ void close(const known_sets& known, int size, double beam) {
        const size_tally tally = known.tallies[size];
        const auto found = cuda::std::bit_cast<set_counts>(tally.counts);
        if (up_to[size - 1].total() + found.total() > known.capacity) end = search_end::out_of_sets;
        for (int kind = 0; kind < 2; ++kind)
            up_to[size].of_kind[kind] = up_to[size - 1].of_kind[kind] + found.of_kind[kind];
        widest_[size] = beam == 0 ? infinite<double> : tally.least_score * beam;
    }

    /// Lays out the level of this size for a team of `threads`.
    __host__ __device__ void open(team auto&& warp, const auto& planner, const known_sets& known, int size,
                                  unsigned threads, double most_work) {
        const index_run own = own_run(warp, 0, pair_count(size));
        const auto lists_at = [&](int pair) { return list_pair(known, size, pair, planner.is_left_deep); };
        effort own_effort{};
        for (int pair = own.first; pair < own.end; ++pair) {
            const auto [longer, shorter] = lists_at(pair);
            own_effort = own_effort + effort_of(longer, shorter, planner.graph.size);
        }
        const effort level = scan(warp, own_effort).total;
        const unsigned run = run_for(level.tests / static_cast<float>(threads));

        unsigned own_tasks = 0;
        for (int pair = own.first; pair < own.end; ++pair) {
            const auto [longer, shorter] = lists_at(pair);
            task_ends_[pair] = own_tasks += longer.count * cuda::ceil_div(shorter.count, run);
        }
        const unsigned before = scan(warp, own_tasks).before;
        for (int pair = own.first; pair < own.end; ++pair) task_ends_[pair] += before;
        warp.sync();  // all have read `end`
        if (!leads(warp)) return;
        run_ = run;
        if (work_ += level.work; work_ > most_work) end = search_end::out_of_work;
    }

    [[nodiscard]] __host__ __device__ unsigned task_count(int size) const { return task_ends_[pair_count(size) - 1]; }

    [[nodiscard]] __host__ __device__ join_task task(const known_sets& known, int size, unsigned number) const {
        const unsigned pair = first_where(0U, static_cast<unsigned>(pair_count(size)),
                                          [&](unsigned tried) { return task_ends_[tried] > number; });
        if (pair != 0) number -= task_ends_[pair - 1];
        const auto [longer, shorter] = list_pair(known, size, static_cast<int>(pair), false);
        return task_of(longer, shorter, number % longer.count, number / longer.count * run_);
    }

    /// All of them in order, which saves a lone thread the search for each.
    __host__ __device__ void for_each_task(const known_sets& known, int size, const auto& action) const {
        for (unsigned number = 0; number < task_count(size);) {
            // A run of the shorter list has a task for each set of the longer, so this is the first of a run.
            const join_task start = task(known, size, number);
            for (unsigned chosen = 0; chosen < start.longer.count; ++chosen, ++number)
                action(task_of(start.longer, start.shorter, chosen, start.first));
        }
    }

private:
    struct effort {
        float tests;
        float work;

        __host__ __device__ effort operator+(const effort& other) const {
            return {tests + other.tests, work + other.work};
        }
    };

    [[nodiscard]] __host__ __device__ join_task task_of(const set_list& longer, const set_list& shorter,
                                                        unsigned chosen, unsigned first) const {
        // Within one list, each pair of sets is tried once.
        return {longer, shorter, chosen, first,
                smaller(first + run_, longer.first == shorter.first ? chosen : shorter.count)};
    }

    /// Each smaller size without the pivot meets the rest of the size, without it and with it.
    __host__ __device__ static int pair_count(int size) { return 2 * (size - 1); }

    /// The longer list comes first.
    [[nodiscard]] __host__ __device__ cuda::std::pair<set_list, set_list> list_pair(const known_sets& known, int size,
                                                                                    int pair, bool is_left_deep) const {
        const int part = pair / 2 + 1;
        const bool has_pivot = pair % 2 != 0;
        const bool is_repeat = !has_pivot && 2 * part > size;
        set_list first = list_of(known, false, part);
        const set_list second = list_of(known, has_pivot, size - part);
        if (is_repeat || (is_left_deep && part != 1 && part != size - 1)) first.count = 0;
        return first.count > second.count ? cuda::std::pair{first, second} : cuda::std::pair{second, first};
    }

    [[nodiscard]] __host__ __device__ set_list list_of(const known_sets& known, bool has_pivot, int size) const {
        const unsigned before = up_to[size - 1].of_kind[has_pivot];
        const unsigned through = up_to[size].of_kind[has_pivot];
        return {has_pivot ? static_cast<unsigned>(known.capacity) - through : before, through - before, size,
                has_pivot ? widest_[size] : infinite<double>};
    }

    /// All pairs of sets are tested, and about as many are joined as would be disjoint by chance.
    __host__ __device__ static effort effort_of(const set_list& a, const set_list& b, int relations) {
        const float tests = static_cast<float>(a.count) * static_cast<float>(b.count);
        if (tests < 1024) return {tests, tests};  // too few to be worth the logarithm
        const auto small = static_cast<float>(smaller(a.set_size, b.set_size));
        const auto large = static_cast<float>(larger(a.set_size, b.set_size));
        const float disjoint = cuda::std::exp2(small * cuda::std::log2(1 - large / static_cast<float>(relations)));
        return {tests, tests * (1 + join_tuning::join_work * disjoint)};
    }

    /// A thread gets one task while those are short, and then several, which evens out their differences.
    __host__ __device__ static unsigned run_for(float tests_each) {
        using namespace join_tuning;
        const float run = larger(smaller(tests_each, long_run), tests_each / long_runs_per_thread);
        return static_cast<unsigned>(smaller(run, static_cast<float>(most_sets))) + 1;
    }

    double widest_[known_sets::tally_count];
    /// For each pair of lists, the tasks up to its last.
    unsigned task_ends_[2 * max_relations];
    unsigned run_;
    float work_;
};

}  // namespace cuseek::detail::joins
