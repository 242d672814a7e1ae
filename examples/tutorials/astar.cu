// A*: a new problem. Sort a stack of pancakes with the fewest flips of its top part.
#include <cuseek/astar.cuh>

#include <cuda/std/array>

#include <cstdint>
#include <iostream>

constexpr int height = 16;

struct pancakes {
    using state = cuda::std::array<std::uint8_t, height>;  // the sizes, from the top down
    using cost = int;

    __host__ __device__ static void successors(const state& stack, auto&& visit) {
        for (int flipped = 2; flipped <= height; ++flipped) {
            state next = stack;
            for (int at = 0; at < flipped; ++at) next[at] = stack[flipped - 1 - at];
            visit(next, 1);
        }
    }

    // A flip closes at most one gap between neighbours that are not next in size. The plate is the largest.
    __host__ __device__ static cost heuristic(const state& stack) {
        int gaps = 0;
        for (int at = 0; at < height; ++at) gaps += abs(stack[at] - (at + 1 < height ? stack[at + 1] : height)) > 1;
        return gaps;
    }

    __host__ __device__ static bool is_goal(const state& stack) { return heuristic(stack) == 0; }
};

int main() try {
    if (!cuseek::device::available()) return 77;
    const pancakes::state start{9, 3, 14, 0, 7, 12, 5, 1, 15, 10, 2, 8, 13, 4, 11, 6};

    const auto result = cuseek::astar(cuseek::device{}, pancakes{}, start);

    for (const pancakes::state& stack : result.path) {
        for (const int size : stack) std::cout << size << ' ';
        std::cout << '\n';
    }
    std::cout << result.cost << " flips, after " << result.expanded << " expansions\n";
    return result.is_optimal && result.cost == cuseek::ida_star(cuseek::host{}, pancakes{}, start).cost ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
