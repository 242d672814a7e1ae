// Runs rounds until no work is left. Between two, the host sees what work is left and what was found.
#pragma once

#include <cuseek/core/buffer.cuh>
#include <cuseek/exhaustive/walker.cuh>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <vector>

namespace cuseek::detail::exhaustive {

/// Cuts a range at the nodes of the highest level that has enough of them.
inline range_list cut_into_pieces(const search_levels& space, rank_range whole, std::size_t wanted) {
    const auto pieces_of = [&](wide_rank piece) { return (whole.end - 1) / piece - whole.first / piece + 1; };
    int level = 0;
    while (level + 1 < space.count() && pieces_of(space.run(level)) < wanted) ++level;
    const wide_rank piece = space.run(level) * std::max<wide_rank>(pieces_of(space.run(level)) / wanted, 1);
    return {static_cast<std::size_t>(pieces_of(piece)), nullptr, whole, piece};
}

template <executor Executor, product_problem Problem, class Goal>
class rounds {
public:
    /// The ranges are not empty. If there are several, all but two must be single nodes.
    rounds(const Executor& on, const Problem& problem, const search_levels& space,
           const std::vector<rank_range>& ranges)
        : on_(on), problem_(problem), space_(copy_to(on, span(&space, 1))), counters_(copy_to(on, span(&seen_, 1))),
          plan_{space_.data(), space.count(), {nullptr, 0, counters_.data()}} {
        if (space.count() == 0) return;
        const std::size_t affordable_frames = on.bytes_left() / (32 * sizeof(frame_type)) + 1;
        const std::size_t most_teams =
            team_count<job>(on, {std::min<std::size_t>(affordable_frames / team_size + 1, ~0U)});
        seed(space, ranges, is_parallel ? std::min(exhaustive_tuning::seed_pieces, affordable_frames) : 1,
             most_teams * team_size);

        // A thread stacks at most one frame for each level from its first to the last but one.
        plan_.stack_depth = std::max(space.count() - 1 - seen_.first_level, 0);
        const std::size_t team_bytes = team_size * plan_.stack_depth * sizeof(frame_type);
        plan_.stacks_fit_block = is_parallel && team_bytes <= exhaustive_tuning::shared_stack_bytes;
        wide_rank leaves = 0;
        for (const rank_range& range : ranges) leaves += range.end - range.first;
        const std::size_t affordable =
            std::min(exhaustive_tuning::most_stack_bytes, on.bytes_left() / 2) / (team_bytes + 1);
        teams_ = {static_cast<std::size_t>(std::min<wide_rank>(leaves / team_size, affordable)) + 1,
                  plan_.stacks_fit_block ? team_bytes : 0};
        teams_.count = std::min(team_count<job>(on, teams_), most_teams);

        walkers_ = {on, threads()};
        stacks_ = {on, threads() * plan_.stack_depth};
        on.fill_bytes(walkers_.data(), 0, span_of(walkers_).size_bytes());
        plan_.walkers = walkers_.data();
        plan_.stacks = stacks_.data();
    }

    [[nodiscard]] std::size_t threads() const { return teams_.count * team_size; }
    [[nodiscard]] bool is_done() const {
        return plan_.leaf_level == 0 ? has_run_ : seen_.busy == 0 && seen_.taken == seen_.given;
    }

    /// Returns the counters of this round. Blocks.
    const round_counters& run(const Goal& goal) {
        const std::size_t holders = seen_.busy + (seen_.given - seen_.taken);
        seen_ = {.taken = seen_.taken, .given = seen_.given};
        on_.copy_bytes(counters_.data(), &seen_, sizeof(seen_));
        plan_.queue.end = seen_.given;
        if constexpr (is_parallel) {
            plan_.most_idle = threads() / exhaustive_tuning::idle_one_in + 1;
            plan_.gifts = static_cast<int>(std::max<std::size_t>(threads() / std::max<std::size_t>(holders, 1), 1));
        }
        if (plan_.leaf_level == 0) {
            run_jobs(on_, {1}, visit_root<Problem, Goal>{problem_, goal, counters_.data()});
        } else {
            run_jobs(on_, teams_, job{problem_, goal, plan_});
        }
        seen_ = read(on_, counters_.data());
        seen_.taken = std::min(seen_.taken, plan_.queue.end);
        has_run_ = true;
        return seen_;
    }

private:
    using job = walk_job<Problem, Goal>;
    using frame_type = typename job::frame_type;
    static constexpr bool is_parallel = std::same_as<Executor, device>;
    static constexpr std::size_t team_size = is_parallel ? job::threads : 1;

    void seed(const search_levels& space, const std::vector<rank_range>& ranges, std::size_t wanted,
              std::size_t most_threads) {
        const buffer<rank_range> listed = copy_to(on_, span_of(ranges).first(ranges.size() == 1 ? 0 : ranges.size()));
        const range_list pieces = listed.empty() ? cut_into_pieces(space, ranges[0], wanted)
                                                 : range_list{ranges.size(), listed.data(), {}, 0};
        // A piece is within two nodes' choices, and a ragged end has two frames a level. A round gives
        // at most one frame for each thread, while the last of those before them may still be being read.
        queue_ = {on_, std::bit_ceil(std::max(2 * pieces.count + 4 * space.count(), most_threads) + most_threads)};
        plan_.queue.frames = queue_.data();
        plan_.queue.capacity = queue_.size();
        for_each(on_, pieces.count, seed_range<Problem, frame_type>{problem_, space_.data(), pieces, plan_.queue});
        seen_ = read(on_, counters_.data());
    }

    Executor on_;
    Problem problem_;
    round_counters seen_;
    buffer<search_levels> space_;
    buffer<round_counters> counters_;
    buffer<frame_type> queue_;
    buffer<walker<frame_type>> walkers_;
    buffer<frame_type> stacks_;
    round_plan<frame_type> plan_;
    job_list teams_{1};
    bool has_run_ = false;
};

}  // namespace cuseek::detail::exhaustive
