// The tuned constants and default budgets of join ordering, set on an H100. None of them changes an optimal cost.
#pragma once

#include <cstddef>

namespace cuseek::detail::join_tuning {

/// Greedy plans tried, each by a block. The host starts with a few.
inline constexpr unsigned greedy_variants = 256;
inline constexpr unsigned few_greedy_variants = 3;

/// The frontier starts with room for this many sets, and begins again with `set_growth` times as many when that is
/// full.
inline constexpr std::size_t first_device_sets = 1 << 18;
inline constexpr std::size_t first_host_sets = 1 << 12;
inline constexpr std::size_t set_growth = 8;
/// It has a thread for this many of them, and at least this many threads.
inline constexpr std::size_t sets_per_thread = 4;
inline constexpr std::size_t least_threads = 65'536;
/// Before it takes more room, a beam search of this width and room tries for a better bound.
inline constexpr double beam = 1.0001;
inline constexpr std::size_t beam_sets = 1 << 13;
/// From this size up, a loose bound on a sparse graph is likely to cost the GPU more than the beam does, so that comes
/// first.
inline constexpr int beam_first_relations = 26;
/// A thread of the frontier gets one run of sets up to this length, and then this many runs.
inline constexpr float long_run = 128;
inline constexpr float long_runs_per_thread = 8;
/// Set on a CPU: the host fetches plans this far ahead, and holds back this many offers while their slots arrive.
inline constexpr unsigned host_lookahead = 32;
/// One block reads out the plan while no more sets than this lack the pivot.
inline constexpr unsigned block_extraction_sets = 4096;

/// A level of the tiled table is shared among about this many threads, if each still gets this many pairs of tiles.
inline constexpr std::size_t tile_tasks = 1 << 20;
inline constexpr std::size_t least_tile_run = 16;

/// A query of a batch has a block, and a greedy plan from each of its first warps.
inline constexpr int batch_threads = 512;
inline constexpr unsigned batch_variants = 6;
/// The first pass has room for this many sets. A second gives the rest more room and up to this many blocks each.
inline constexpr std::size_t first_batch_sets = 512;
inline constexpr std::size_t batch_sets = 1 << 14;
inline constexpr unsigned batch_blocks = 32;
/// With many queries, the blocks shrink to about this many threads in all, and their sets to this much memory.
inline constexpr std::size_t batch_total_threads = 1 << 17;
inline constexpr std::size_t batch_bytes = std::size_t{256} << 20;
inline constexpr double batch_work = 1e8;
/// Up to here, a single query also needs just one block.
inline constexpr int one_block_relations = 12;

// Work, in tests of whether two sets are disjoint.

/// Of joining two sets that pass the test.
inline constexpr float join_work = 64;
/// Of the dense table: for each set, and for each split by a separable model and by any other.
inline constexpr double dense_set_work = 1000;
inline constexpr double separable_split_work = 1;
inline constexpr double general_split_work = 32;
/// The most that a beam search may take.
inline constexpr double device_beam_work = 1e10;
inline constexpr double host_beam_work = 1e8;
/// Without pruning, the GPU fills a table of up to this much work sooner than the frontier gets through its joins.
inline constexpr double quick_table_work = 7e8;
/// The frontier gives way to the dense table after this share of the table's work.
inline constexpr double frontier_share = 0.25;
/// In a dense graph every disjoint pair is a join, and the table is the likelier winner.
inline constexpr double dense_graph_frontier_share = 0.03;

/// With more, the tasks of a level would not count in 32 bits.
inline constexpr std::size_t most_sets = std::size_t{1} << 30;

// The default budgets: some seconds, and at most 19 GiB on the GPU or 1.2 GiB on the host.

inline constexpr std::size_t device_sets = std::size_t{1} << 28;
inline constexpr std::size_t host_sets = std::size_t{1} << 24;
inline constexpr double device_work = 1e13;
inline constexpr double host_work = 3e10;

}  // namespace cuseek::detail::join_tuning
