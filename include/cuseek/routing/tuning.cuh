// The tuned constants and default efforts of routing, set on an H100.
#pragma once

#include <cstddef>

namespace cuseek::detail::route_tuning {

// Moves between near stops.

inline constexpr int neighbours = 8;
/// A third cut is tried after this many lengths of segment, and beside this many neighbours. With the 2-opt move that
/// makes 16 ways to close, a power of two.
inline constexpr int segment_lengths = 7;
inline constexpr int second_neighbours = 4;
/// From this many cities, points go into a tree.
inline constexpr int least_tree_cities = 2500;
/// A search for one stop's neighbours ends after this many cities, which takes many axes, or many cities a distance of
/// 0 apart.
inline constexpr int most_tree_visits = 2048;

// One search.

/// Each warp of its block looks at one awake stop.
inline constexpr int stops_at_once = 4;
inline constexpr int searches_per_multiprocessor = 6;
/// Shared memory for a tour. Longer tours are searched in stretches.
inline constexpr std::size_t search_bytes = 45 * 1024;
inline constexpr int stretch_legs = 800;
/// A kick swaps pieces of up to 2^this positions, times 1, 2, 4 or 8, or cuts this many hops away from a stop.
inline constexpr int kick_bits = 4;
inline constexpr int kick_hops = 6;
/// A fresh start passes over one in this many nearest stops.
inline constexpr unsigned start_noise = 16;

// The population.

/// A cycle cools to zero from these temperatures, in costs of a mean leg: for searches that go on from the best tour,
/// for those that start afresh (each further role is hotter by the step), and for stretches.
inline constexpr double heir_temperature = 0.15;
inline constexpr double fresh_temperature = 0.3;
inline constexpr double temperature_step = 1.7;
inline constexpr double stretch_temperature = 0.2;
/// The first cycle has this many iterations for each stop, and each later one is this many times as long.
inline constexpr double first_cycle = 0.3;
inline constexpr double whole_growth = 2.0;
inline constexpr double first_stretch_cycle = 0.1;
inline constexpr double stretch_growth = 1.2;
/// In a cycle, each search meets about this many rivals, and takes the tour of any that is better.
inline constexpr double meetings = 48;
/// Rivals come from the same island. Islands take the roles in turn: the first goes on from the best tour.
inline constexpr unsigned island_searches = 96;
inline constexpr unsigned island_roles = 4;
inline constexpr std::size_t cycle_epochs = 32;
inline constexpr std::size_t least_epoch = 8;

struct effort {
    /// The least default population.
    std::size_t population;
    /// The default iterations: so many for each stop, but no more than so many over all searches.
    std::size_t iterations_per_stop;
    std::size_t most_work;
    /// Iterations over all searches between two looks at the clock, for tours of up to `stretch_legs`.
    std::size_t epoch_work;
    /// Rounds of moves across a long tour, before each cycle.
    std::size_t long_rounds;
    /// For a call with a few problems, and for a batch.
    unsigned exact_cities;
    unsigned batch_exact_cities;
};

inline constexpr effort on_device{1, 30, 40'000'000, 1'000'000, 256, 21, 14};
inline constexpr effort on_host{4, 20, 30'000, 2'000, 2, 17, 11};
/// A search of a small problem is short anyway, so it gets the effort of this many stops.
inline constexpr std::size_t least_effort_stops = 64;
/// Without a budget, a search also ends after this many cycles with no gain.
inline constexpr unsigned most_vain_cycles = 3;
inline constexpr std::size_t few_problems = 16;

/// Exact tables are filled in groups of about this size.
inline constexpr std::size_t exact_group_bytes = std::size_t{256} << 20;

/// A thread prices this many by this many 2-opt moves at once, which share most of their distances.
inline constexpr int two_opt_tile = 3;
/// One bound rules out up to this many tiles of a column, if each thread still has this many such strips.
inline constexpr int strip_tiles = 3;
inline constexpr int least_strips = 4;

}  // namespace cuseek::detail::route_tuning
