// The tables of a `qubo`, and the search for its lowest states.
#pragma once

#include "spins/qubo.cuh"

#include <cuseek/exhaustive.cuh>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <vector>

namespace spins {

/// Upper triangular, with the linear terms on the diagonal.
template <cuseek::cost Energy>
struct bit_matrix {
    int size;
    std::vector<Energy> entries;

    /// The sum of a variable's couplings to the earlier ones among `bits`.
    Energy field(int variable, std::uint64_t bits) const {
        Energy sum = 0;
        for (const int other : cuseek::members(bits & cuseek::full_set<std::uint64_t>(variable)))
            sum += entries[other * size + variable];
        return sum;
    }

    Energy couplings_among(std::uint64_t bits) const {
        Energy sum = 0;
        for (const int variable : cuseek::members(bits)) sum += field(variable, bits);
        return sum;
    }

    Energy magnitude() const {
        Energy sum = 0;
        for (const Energy entry : entries) sum += std::abs(entry);
        return sum;
    }

    /// What rounding can add to a sum of entries. Halves, quarters and the like add up exactly.
    Energy most_rounding() const {
        const Energy step = 4 * std::numeric_limits<Energy>::epsilon() * magnitude();
        if (step == 0) return 0;
        const double unit = std::ldexp(1.0, std::ilogb(step));
        return std::ranges::all_of(entries, [&](double entry) { return std::fmod(entry, unit) == 0; }) ? 0 : 64 * step;
    }
};

template <cuseek::cost Energy>
class qubo_tables {
public:
    qubo_tables(const cuseek::executor auto& on, const bit_matrix<Energy>& matrix) {
        std::vector<Energy> linear;
        std::vector<Energy> couplings;
        for (int variable = 0; variable < matrix.size; ++variable) {
            linear.push_back(matrix.entries[variable * matrix.size + variable]);
            for (int shift = 0; shift < 64; shift += group_variables) {
                for (std::uint64_t bits = 0; bits < group_states; ++bits)
                    couplings.push_back(matrix.field(variable, bits << shift));
            }
        }
        linear_ = copy_to(on, linear);
        couplings_ = copy_to(on, couplings);
        problem = {matrix.size, 0, linear_.data(), couplings_.data(), nullptr, {}};
        if (matrix.size > qubo<Energy>::last_levels) tabulate_last_levels(on, matrix);
    }

    qubo<Energy> problem{};

private:
    void tabulate_last_levels(const cuseek::executor auto& on, const bit_matrix<Energy>& matrix) {
        const int first_grouped = matrix.size - 2 * group_variables;
        for (std::uint64_t bits = 0; bits < group_states * group_states; ++bits)
            problem.last_energies[bits / group_states][bits % group_states] =
                matrix.couplings_among(bits << first_grouped);
        std::vector<middle_state<Energy>> middle(1 << middle_variables);
        for (std::uint64_t number = 0; number < middle.size(); ++number) {
            const std::uint64_t bits = number << (first_grouped - middle_variables);
            middle[number].energy = matrix.couplings_among(bits);
            for (int index = 0; index < 2 * group_variables; ++index)
                middle[number].fields[index] = matrix.field(first_grouped + index, bits);
        }
        middle_ = copy_to(on, middle);
        problem.middle = middle_.data();
    }

    cuseek::buffer<Energy> linear_;
    cuseek::buffer<Energy> couplings_;
    cuseek::buffer<middle_state<Energy>> middle_;
};

/// The k lowest states, with the first variable as a rank's highest bit. The bound needs the minimum of each suffix of
/// the variables, so those are found first, each with the help of the shorter ones.
template <cuseek::cost Energy>
std::vector<cuseek::ranked<Energy>> lowest_states(const cuseek::executor auto& on, const bit_matrix<Energy>& matrix,
                                                  std::size_t k, const std::invocable<double> auto& on_progress) {
    const qubo_tables tables(on, matrix);
    // A bound that rounding has raised could cut off the best state.
    const Energy rounding = matrix.most_rounding();
    cuseek::buffer<Energy> minima = copy_to(on, std::vector<Energy>(matrix.size + 1, -rounding));
    bounded_qubo<Energy> problem{tables.problem, minima.data()};
    cuseek::best_leaves<Energy> found{cuseek::status::ok, {{0, 0}}};
    for (problem.first = matrix.size - 1; problem.first >= 0; --problem.first) {
        const std::size_t wanted = problem.first == 0 ? k : 1;
        // The shorter suffix's best state is one of this suffix's too.
        const auto known = wanted == 1 ? std::optional(found.leaves[0].value + rounding) : std::nullopt;
        found = exhaustive_best(on, problem, wanted, {.cutoff = known});
        if (found.status != cuseek::status::ok) throw std::runtime_error("out of memory");
        const Energy minimum = found.leaves[0].value - rounding;
        on.copy_bytes(minima.data() + problem.first, &minimum, sizeof(minimum));
        // Each further variable takes about this many times as long.
        on_progress(std::pow(1.4, -problem.first));
    }
    return found.leaves;
}

}  // namespace spins
