// The part of qubo that nvcc compiles.
#pragma once

#include "common/executor.hpp"
#include "formats/qubo.hpp"

#include <cstdint>
#include <functional>
#include <variant>
#include <vector>

namespace spins {

inline constexpr int most_states = 100'000;

struct state {
    /// Bit v is set where the model's variable v is 1, or +1 for spins.
    std::uint64_t mask;
    /// Of the type of the model's coefficients.
    std::variant<std::int64_t, double> energy;
};

struct solution {
    /// Lowest energy first.
    std::vector<state> states;
    double seconds;
};

/// The `best` lowest states, from 1 to most_states, or all of them if the model has fewer.
solution solve(app::executor_kind on, const formats::qubo_model& model, int best,
               const std::function<void(double fraction_done)>& on_progress);

}  // namespace spins
