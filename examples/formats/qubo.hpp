// QUBO and Ising models in dimod's COO text: one "VARIABLE VARIABLE COEFFICIENT" line a term.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace formats {

/// A state's energy is the sum over i <= j of coefficient (i, j) times x[i] if i == j, else times x[i] * x[j].
struct qubo_model {
    static constexpr std::size_t most_variables = 63;
    /// Bounds on the sum of all magnitudes. They leave a solver room to rewrite spins as bits.
    static constexpr std::int64_t most_whole_magnitude = std::int64_t{1} << 59;
    static constexpr double real_magnitude_limit = 1e300;

    /// Whether a variable is -1 or +1, rather than 0 or 1.
    bool is_spin = false;
    /// Each variable's number in the file, rising. Never empty.
    std::vector<std::uint64_t> numbers;
    /// Coefficient (i, j) is at i * size() + j, and is zero below the diagonal.
    std::variant<std::vector<std::int64_t>, std::vector<double>> coefficients;

    std::size_t size() const { return numbers.size(); }
};

/// The coefficients are integers if all that the file holds are whole numbers. Throws formats::error.
qubo_model read_qubo(const std::string& path);

}  // namespace formats
