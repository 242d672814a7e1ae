#include "chess/count.cuh"
#include "formats/qubo.hpp"
#include "spins/qubo_tables.cuh"
#include "support/table.hpp"
#include "support/timing.cuh"

#include <cuseek/exhaustive.cuh>

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

using namespace bench;
using namespace cuseek;

namespace {

constexpr auto quietly = [](double /*fraction_done*/) {};

template <class Energy>
spins::bit_matrix<Energy> read_matrix(const std::string& file) {
    const formats::qubo_model model = formats::read_qubo(data_file("qubo/" + file));
    const auto& terms = std::get<std::vector<std::int64_t>>(model.coefficients);
    return {static_cast<int>(model.size()), {terms.begin(), terms.end()}};
}

/// A knapsack whose values are its weights plus a constant, which is hard for branch and bound. The items are by
/// falling value for weight, and choice 0 takes one.
struct knapsack {
    static constexpr int bonus = 100;

    struct state {
        int room;
        int loss;
    };

    int items;
    int capacity;
    const int* weights;

    __host__ __device__ int levels() const { return items; }
    __host__ __device__ static int radix(int /*item*/) { return 2; }
    __host__ __device__ state root() const { return {capacity, 0}; }
    __host__ __device__ static int value(const state& packed) { return packed.loss; }
    __host__ __device__ cuda::std::optional<state> extend(const state& packed, int item, unsigned leaves_it) const {
        if (leaves_it != 0) return packed;
        if (weights[item] > packed.room) return {};
        return state{packed.room - weights[item], packed.loss - weights[item] - bonus};
    }
    /// Fills the room greedily, with a fraction of the first item that does not fit.
    __host__ __device__ int lower_bound(state packed, int item) const {
        for (; item < items; ++item) {
            if (weights[item] > packed.room) return packed.loss - packed.room - packed.room * bonus / weights[item];
            packed = {packed.room - weights[item], packed.loss - weights[item] - bonus};
        }
        return packed.loss;
    }
};

int knapsack_by_table(const std::vector<int>& weights, int capacity) {
    std::vector<int> best(capacity + 1);
    for (const int weight : weights) {
        for (int room = capacity; room >= weight; --room)
            best[room] = std::max(best[room], best[room - weight] + weight + knapsack::bonus);
    }
    return best.back();
}

}  // namespace

TEST_CASE("QUBO", "[exhaustive][qubo]") {
    const device gpu = gpu_or_skip();
    for (const auto& row : read_table("qubo/expected.tsv")) {
        const std::string work = "QUBO " + row.at("file");
        const int minimum = std::stoi(row.at("minimum"));
        const auto matrix = read_matrix<int>(row.at("file"));
        const spins::qubo_tables tables(gpu, matrix);
        measure_slow(gpu, work + ", every state",
                     [&] { CHECK(exhaustive_argmin(gpu, tables.problem).leaves.at(0).value == minimum); });
        measure_slow(gpu, work + ", with the bound",
                     [&] { CHECK(lowest_states(gpu, matrix, 1, quietly).at(0).value == minimum); });
        measure_slow(gpu, work + ", with the bound | cuseek::host",
                     [&] { CHECK(lowest_states(host{}, matrix, 1, quietly).at(0).value == minimum); });
        if (matrix.size < 40) continue;

        const spins::qubo_tables reals(gpu, read_matrix<double>(row.at("file")));
        measure_slow(gpu, work + ", every state, doubles",
                     [&] { CHECK(exhaustive_argmin(gpu, reals.problem).leaves.at(0).value == minimum); });
        for (const std::size_t k : {100, 10'000}) {
            std::vector<ranked<int>> all;
            std::vector<ranked<int>> bounded;
            measure_slow(gpu, work + ", every state, best " + std::to_string(k),
                         [&] { all = exhaustive_best(gpu, tables.problem, k).leaves; });
            measure_slow(gpu, work + ", with the bound, best " + std::to_string(k),
                         [&] { bounded = lowest_states(gpu, matrix, k, quietly); });
            CHECK((all == bounded));
        }
    }
}

TEST_CASE("queens", "[exhaustive][queens]") {
    const device gpu = gpu_or_skip();
    for (const auto& [size, count] : {std::pair{12, 14'200LL}, {16, 14'772'512LL}, {19, 4'968'057'848LL}}) {
        const std::string work = std::to_string(size) + " queens";
        measure_slow(gpu, work,
                     [&] { CHECK(chess::count_queens(gpu, size, quietly) == static_cast<std::uint64_t>(count)); });
        if (size == 12)
            measure_slow(gpu, work + " | cuseek::host",
                         [&] { CHECK(chess::count_queens(host{}, size, quietly) == 14'200); });
    }
}

TEST_CASE("branch and bound", "[exhaustive][knapsack]") {
    const device gpu = gpu_or_skip();
    for (const int items : {60, 100}) {
        std::mt19937 random(4);
        std::vector<int> weights(items);
        for (int& weight : weights) weight = 1 + static_cast<int>(random() % 1000);
        std::ranges::sort(weights);
        const int capacity = 250 * items;
        const int best = knapsack_by_table(weights, capacity);
        const auto on_gpu = copy_to(gpu, weights);
        const std::string work = "Correlated knapsack of " + std::to_string(items) + " items";
        measure_slow(gpu, work, [&] {
            CHECK(exhaustive_argmin(gpu, knapsack{items, capacity, on_gpu.data()}).leaves.at(0).value == -best);
        });
        measure_slow(gpu, work + " | cuseek::host", [&] {
            CHECK(exhaustive_argmin(host{}, knapsack{items, capacity, weights.data()}).leaves.at(0).value == -best);
        });
    }
}
