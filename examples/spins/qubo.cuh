// A quadratic function of bits as a product problem, with a variable for each level.
#pragma once

#include <cuseek/core/cost.cuh>

#include <cstdint>

namespace spins {

/// The last levels are the middle variables, which a loop tries, and then two groups of four, which are unrolled.
inline constexpr int middle_variables = 5;
inline constexpr int group_variables = 4;
inline constexpr int group_states = 1 << group_variables;

/// What one state of the middle variables adds: by itself, and to each of the last eight that is set.
template <cuseek::cost Energy>
struct alignas(16) middle_state {
    Energy fields[2 * group_variables];
    Energy energy;
};

/// The function of the variables from `first` on, with the earlier ones all 0.
template <cuseek::cost Energy>
struct qubo {
    static constexpr int last_levels = middle_variables + 2 * group_variables;

    struct state {
        std::uint64_t bits = 0;
        Energy energy = 0;
    };

    int variables;
    int first;
    const Energy* linear;
    /// By variable, then by group of four others, then by that group's state: the sum of their couplings.
    const Energy* couplings;
    const middle_state<Energy>* middle;
    /// The couplings among the last eight variables. Inside the problem, they are operands that need no load.
    Energy last_energies[group_states][group_states];

    __host__ __device__ int levels() const { return variables - first; }
    __host__ __device__ static int radix(int /*level*/) { return 2; }
    __host__ __device__ static state root() { return {}; }
    __host__ __device__ static Energy value(const state& leaf) { return leaf.energy; }

    __host__ __device__ state extend(const state& given, int level, unsigned bit) const {
        if (bit == 0) return given;
        return {given.bits | std::uint64_t{1} << (first + level),
                given.energy + linear[first + level] + field(given, level, first + level)};
    }

    /// What the first `level` variables add if this one is set.
    __host__ __device__ Energy field(const state& given, int level, int variable) const {
        const Energy* const own = couplings + variable * (64 / group_variables) * group_states;
        Energy sum = 0;
        for (int group = first / group_variables; group * group_variables < first + level; ++group)
            sum += own[group * group_states + (given.bits >> group * group_variables) % group_states];
        return sum;
    }

    /// One add-and-min for each leaf. Every sum is formed afresh, so real energies do not drift.
    __host__ __device__ Energy best_of_last(const state& given) const {
        Energy fields[last_levels];
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
        for (int index = 0; index < last_levels; ++index) {
            const int variable = variables - last_levels + index;
            fields[index] = linear[variable] + field(given, levels() - last_levels, variable);
        }
        Energy best = cuseek::infinite<Energy>;
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
        for (int bits = 0; bits < 1 << middle_variables; ++bits) {
            middle_state<Energy> sums = middle[bits];
            for (int index = 0; index < middle_variables; ++index)
                sums.energy += (bits >> index & 1) != 0 ? fields[index] : 0;
            for (int index = 0; index < 2 * group_variables; ++index)
                sums.fields[index] += fields[middle_variables + index];
            best = add_min(sums.energy, best_of_eight(sums.fields), best);
        }
        return given.energy + best;
    }

private:
    /// The compiler makes this one instruction where there is one.
    __host__ __device__ static Energy add_min(Energy a, Energy b, Energy least) {
        return a + b < least ? a + b : least;
    }

    __host__ __device__ static void subset_sums(const Energy* fields, Energy (&sums)[group_states]) {
        sums[0] = 0;
        for (int index = 0; index < group_variables; ++index) {
            for (int below = 0; below < 1 << index; ++below) sums[1 << index | below] = sums[below] + fields[index];
        }
    }

    __host__ __device__ Energy best_of_eight(const Energy* fields) const {
        Energy early[group_states];
        Energy late[group_states];
        subset_sums(fields, early);
        subset_sums(fields + group_variables, late);
        Energy best = 0;
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
        for (int row = 0; row < group_states; ++row) {
            Energy in_row = last_energies[row][0];
            for (int column = 1; column < group_states; ++column)
                in_row = add_min(early[column], last_energies[row][column], in_row);
            best = add_min(late[row], in_row, best);
        }
        return best;
    }
};

/// The same with a lower bound: the free variables' own minimum, plus all that the others can take off it.
template <cuseek::cost Energy>
struct bounded_qubo : qubo<Energy> {
    /// The minimum of the function of the variables from each on, less any rounding.
    const Energy* minima;

    __host__ __device__ Energy lower_bound(const typename qubo<Energy>::state& given, int level) const {
        Energy bound = given.energy + minima[this->first + level];
        for (int variable = this->first + level; variable < this->variables; ++variable) {
            const Energy added = this->field(given, level, variable);
            bound += added < 0 ? added : 0;
        }
        return bound;
    }
};

}  // namespace spins
