// Splits 14 jobs among 4 machines so that the last one finishes soonest, and lists the first few of all the ways.
#include <cuseek/bulk/level_fill.cuh>
#include <cuseek/exhaustive.cuh>

#include <cstdint>
#include <cstdio>

struct schedule {
    static constexpr int machines = 4;
    static constexpr int jobs = 14;

    struct state {
        int load[machines] = {};
    };

    int minutes[jobs];

    __host__ __device__ static int levels() { return jobs; }
    __host__ __device__ static int radix(int /*job*/) { return machines; }
    __host__ __device__ static state root() { return {}; }

    __host__ __device__ cuda::std::optional<state> extend(state loads, int job, unsigned machine) const {
        // The machines are alike, so an idle one is used only after those before it.
        if (machine > 0 && loads.load[machine - 1] == 0) return {};
        loads.load[machine] += minutes[job];
        return loads;
    }

    __host__ __device__ static int value(const state& loads) {
        int longest = 0;
        for (const int load : loads.load) longest = load > longest ? load : longest;
        return longest;
    }

    // Optional: this turns the search into branch and bound.
    __host__ __device__ static int lower_bound(const state& loads, int /*job*/) { return value(loads); }
};

int main() try {
    if (!cuseek::device::available()) return 77;
    const cuseek::device gpu;

    const schedule problem{{97, 83, 79, 71, 67, 61, 53, 47, 43, 37, 31, 23, 17, 11}};
    const cuseek::best_leaves best = exhaustive_argmin(gpu, problem);
    if (best.status != cuseek::status::ok) return 1;
    std::printf("All done after %d minutes, with the jobs on machines", best.leaves[0].value);
    for (const unsigned machine : cuseek::choices_of(problem, best.leaves[0].index)) std::printf(" %u", machine);

    // The level fill writes the same combinations out, here the three from the best one's rank.
    cuseek::buffer<std::uint8_t> table(gpu, 3 * schedule::jobs);
    const auto rank = static_cast<std::uint64_t>(best.leaves[0].index);
    fill_levels(gpu, cuseek::make_levels(schedule::jobs, schedule::machines), table,
                {cuseek::table_layout::row_major, rank});
    for (int cell = 0; const int machine : to_host(gpu, table))
        std::printf(cell++ % schedule::jobs == 0 ? "\n%d" : " %d", machine);
    std::printf("\n");
    return best.leaves[0].value == 180 ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
