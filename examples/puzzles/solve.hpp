// The part of sliding_puzzle that nvcc compiles.
#pragma once

#include "common/executor.hpp"
#include "puzzles/layout.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace puzzles {

enum class heuristic : std::uint8_t { manhattan, pdb };
enum class algorithm : std::uint8_t { astar, ida };

struct request {
    layout start;
    layout goal;
    puzzles::heuristic heuristic;
    /// If none, A* where it is likely to fit in memory, and IDA* where it is not or does not.
    std::optional<puzzles::algorithm> algorithm;
    double weight;
    std::optional<std::size_t> max_expansions;
    std::size_t memory_bytes;
};

struct solution {
    std::vector<int> moves;
    bool is_optimal;
    int lower_bound;
    std::size_t expanded;
    puzzles::algorithm algorithm;
    double table_seconds;
    double seconds;
};

/// The puzzle must be solvable. Throws if a limit is spent.
solution solve(app::executor_kind on, const request& asked);

}  // namespace puzzles
