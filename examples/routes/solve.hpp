// The part of route that nvcc compiles.
#pragma once

#include "common/executor.hpp"
#include "formats/tsplib.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace routes {

enum class objective : std::uint8_t { latency, length };

struct request {
    routes::objective objective = objective::latency;
    /// Leaves out the return to the depot.
    bool is_open = false;
    /// Truncates distances. Set only where the metric is tsp_metric::euclidean.
    bool floor = false;
    std::optional<double> seconds;
    std::optional<std::int64_t> iterations;
    std::optional<int> population;
    std::uint64_t seed = 0;
    /// Every city once, from city 0. Empty for none.
    std::vector<int> start;
    /// May be empty.
    std::function<void(std::int64_t best_cost, std::int64_t iterations, double seconds)> on_progress;
};

struct solution {
    std::int64_t cost;
    bool is_optimal;
    /// Every city once, from city 0.
    std::vector<int> tour;
    std::int64_t iterations;
    double seconds;
};

/// Throws std::runtime_error if the costs could overflow or memory runs out. The caller adds the file's name.
solution solve(app::executor_kind on, const formats::tsp_instance& instance, const request& asked);

/// The cost of `tour`, which holds every city once, from city 0. Ignores the request's search settings.
solution evaluate(app::executor_kind on, const formats::tsp_instance& instance, const request& asked,
                  const std::vector<int>& tour);

}  // namespace routes
