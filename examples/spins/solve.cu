#include "spins/solve.hpp"

#include "common/executor.cuh"
#include "common/stopwatch.hpp"
#include "spins/qubo_tables.cuh"

#include <algorithm>

namespace spins {
namespace {

/// With s = 2x - 1, and without the constant.
template <cuseek::cost Energy>
bit_matrix<Energy> as_bits(const formats::qubo_model& model, const std::vector<Energy>& terms) {
    const auto size = static_cast<int>(model.size());
    if (!model.is_spin) return {size, terms};
    bit_matrix<Energy> matrix{size, std::vector<Energy>(terms.size())};
    for (int i = 0; i < size; ++i) {
        matrix.entries[i * size + i] += 2 * terms[i * size + i];
        for (int j = i + 1; j < size; ++j) {
            matrix.entries[i * size + j] = 4 * terms[i * size + j];
            matrix.entries[i * size + i] -= 2 * terms[i * size + j];
            matrix.entries[j * size + j] -= 2 * terms[i * size + j];
        }
    }
    return matrix;
}

/// From the model's own terms, so that nothing of the rewriting is left in it.
template <cuseek::cost Energy>
Energy energy_of(const formats::qubo_model& model, const std::vector<Energy>& terms, std::uint64_t mask) {
    const Energy unset = model.is_spin ? -1 : 0;
    const auto value = [&](std::size_t variable) { return (mask >> variable & 1) != 0 ? Energy{1} : unset; };
    Energy sum = 0;
    for (std::size_t i = 0; i < model.size(); ++i) {
        for (std::size_t j = i; j < model.size(); ++j)
            sum += terms[i * model.size() + j] * value(i) * (i == j ? 1 : value(j));
    }
    return sum;
}

/// Bit v of each is variable v.
template <cuseek::cost Energy>
std::vector<std::uint64_t> lowest_masks(const cuseek::executor auto& on, const bit_matrix<Energy>& matrix, int best,
                                        const auto& on_progress) {
    if constexpr (std::same_as<Energy, std::int64_t>) {
        // Narrow energies are several times faster.
        if (matrix.magnitude() < 1 << 30)
            return lowest_masks(on, bit_matrix<int>{matrix.size, {matrix.entries.begin(), matrix.entries.end()}}, best,
                                on_progress);
    }
    std::vector<std::uint64_t> masks;
    for (const auto& leaf : lowest_states(on, matrix, best, on_progress)) {
        std::uint64_t& mask = masks.emplace_back();
        for (const int bit : cuseek::members(static_cast<std::uint64_t>(leaf.index)))
            mask |= std::uint64_t{1} << (matrix.size - 1 - bit);
    }
    return masks;
}

}  // namespace

solution solve(app::executor_kind on, const formats::qubo_model& model, int best,
               const std::function<void(double fraction_done)>& on_progress) {
    return app::with_executor(on, [&](const auto& executor) {
        const app::stopwatch watch;
        std::vector<state> states;
        std::visit(
            [&](const auto& terms) {
                for (const std::uint64_t mask : lowest_masks(executor, as_bits(model, terms), best, on_progress))
                    states.push_back({mask, energy_of(model, terms, mask)});
            },
            model.coefficients);
        std::ranges::stable_sort(states, {}, &state::energy);
        return solution{states, watch.seconds()};
    });
}

}  // namespace spins
