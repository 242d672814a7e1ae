#pragma once

#include "chess/queens.cuh"

#include <cuseek/exhaustive.cuh>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <stdexcept>

namespace chess {

/// `on_progress` gets the fraction done.
template <cuseek::executor Executor>
std::uint64_t count_queens(const Executor& on, int size, const std::invocable<double> auto& on_progress) {
    if (size < 2) return 1;
    // Shards only serve to show progress, so there are enough for each to take under a second.
    const int quick_size = std::same_as<Executor, cuseek::host> ? 16 : 20;
    const std::uint64_t shards = std::uint64_t{1} << 3 * std::max(size - quick_size, 0);
    const std::vector<queens> classes = classes_of(size);
    cuseek::leaf_count total;
    for (std::uint64_t done = 0; done < classes.size() * shards;) {
        const queens& problem = classes[done / shards];
        total =
            merge(total, exhaustive_count(on, problem, {.ranks = cuseek::shard_of(problem, done % shards, shards)}));
        if (total.status != cuseek::status::ok) throw std::runtime_error("out of memory");
        on_progress(static_cast<double>(++done) / static_cast<double>(classes.size() * shards));
    }
    return total.count / queens::count_factor;
}

}  // namespace chess
