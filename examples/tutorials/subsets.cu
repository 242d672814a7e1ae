// Subsets: a dynamic programme of your own. Give each of 20 workers one job, for the least total cost.
#include <cuseek/bulk/subset_dp.cuh>
#include <cuseek/core/buffer.cuh>

#include <cstdint>
#include <iostream>
#include <vector>

constexpr int size = 20;

// best[jobs] is the least cost at which the first |jobs| workers do exactly those jobs.
struct assignment {
    const int* costs;
    int* best;

    __host__ __device__ void operator()(std::uint64_t jobs) const {
        const int worker = cuda::std::popcount(jobs) - 1;
        int least = jobs == 0 ? 0 : cuseek::infinite<int>;
        for (const int job : cuseek::members(jobs)) {
            const int total = best[jobs ^ std::uint64_t{1} << job] + costs[worker * size + job];
            if (total < least) least = total;
        }
        best[jobs] = least;
    }
};

int main() try {
    if (!cuseek::device::available()) return 77;
    const cuseek::device gpu;
    std::vector<int> table(std::size_t{size} * size);
    for (int cell = 0; cell < size * size; ++cell) table[cell] = (cell / size + 1) * (cell % size + 1);
    const auto costs = copy_to(gpu, table);
    cuseek::buffer<int> best(gpu, 1 << size);

    solve_subsets(gpu, size, assignment{costs.data(), best.data()});

    const int least = read(gpu, best.data() + cuseek::full_set<unsigned>(size));
    std::cout << "least cost " << least << '\n';
    // Pairing the largest factors with the smallest is known to be best.
    return least == size * (size + 1) * (size + 2) / 6 ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
