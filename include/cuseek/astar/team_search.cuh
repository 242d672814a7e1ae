// One A* search by a thread, a warp, a block or the grid, inside a kernel. See docs/astar_batch.md.
//
// In a round, each thread expands one of the best ways and stages its successors. The team then deals those out again,
// which evens the work and lets a thread overlap its atomics. A node is reopened when a cheaper way to it turns up, and
// the search ends when no open way has a key below the best goal.
#pragma once

#include <cuseek/astar/open_ways.cuh>
#include <cuseek/astar/search_storage.cuh>
#include <cuseek/astar/tuning.cuh>
#include <cuseek/detail/team_jobs.cuh>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace cuseek {

template <cost Cost>
struct query_outcome {
    /// `ok`, `unreachable`, `budget_spent`, `out_of_memory`, `overflow`, `bad_argument`, or what the problem's `check`
    /// gave.
    cuseek::status status = status::out_of_memory;
    /// With `ok`, the steps of the path, from the start to a goal.
    std::uint32_t path_length = 0;
    Cost cost = infinite<Cost>;
    /// In a batch, where the path begins in the array of all paths.
    std::size_t path_offset = 0;
    /// For `copy_path`.
    detail::astar::node_id last_node = detail::astar::no_node;
};

namespace detail::astar {

template <search_problem Problem>
struct successor {
    typename Problem::cost so_far;
    typename Problem::state reached;
    node_id parent;
};

/// Where the threads of a block or warp hand each other successors. What does not fit stays with its finder.
template <search_problem Problem>
struct stage_view {
    team_counts* counts;
    successor<Problem>* entries;
    unsigned capacity;

    static constexpr std::size_t bytes_for(std::size_t capacity) {
        return sizeof(team_counts) + capacity * sizeof(successor<Problem>);
    }

    __host__ __device__ stage_view(void* memory, unsigned capacity)
        : counts(static_cast<team_counts*>(memory)), entries(reinterpret_cast<successor<Problem>*>(counts + 1)),
          capacity(capacity) {}
};

/// A move may stand for several steps of a path, as a jump across a grid does.
template <class Problem>
concept has_long_moves = requires { typename Problem::step; };

template <search_problem Problem>
struct step_type : std::type_identity<typename Problem::state> {};
template <search_problem Problem>
    requires has_long_moves<Problem>
struct step_type<Problem> : std::type_identity<typename Problem::step> {};

/// Calls `visit(before, state, is_start)` for each state of a path, from its end. The start is its own `before`.
template <search_problem Problem>
__host__ __device__ void walk_back(const Problem& problem, const search_storage<Problem>& storage, node_id node,
                                   const auto& visit) {
    for (auto state = storage.state_of(problem, node); node != no_node;) {
        node = storage.parents()[node];
        const auto before = node == no_node ? state : storage.state_of(problem, node);
        visit(before, state, node == no_node);
        state = before;
    }
}

template <search_problem Problem>
__host__ __device__ unsigned steps_of([[maybe_unused]] const Problem& problem, [[maybe_unused]] const auto& before,
                                      [[maybe_unused]] const auto& state, [[maybe_unused]] bool is_start) {
    if constexpr (has_long_moves<Problem>) {
        return is_start ? 1 : problem.steps_between(before, state);
    } else {
        return 1;
    }
}

/// Each member of the team holds one, and all make the same calls.
template <search_problem Problem, team Team>
class team_search {
public:
    using state = typename Problem::state;
    using cost = typename Problem::cost;
    using way = open_way<Problem>;

    /// A grid passes `mail`, with two entries for each thread, by which work goes from block to block.
    __host__ __device__ team_search(Team& team, const Problem& problem, search_storage<Problem>& storage,
                                    stage_view<Problem> stage, way* mail = nullptr)
        : team_(team), rules_{problem, 1}, storage_(storage), stage_(stage), mail_(mail),
          open_(own_entries(storage), stage.counts) {}

    /// Returns `ok` if rounds can follow.
    __host__ __device__ status start(const state& from) {
        if constexpr (requires { rules_.problem.check(from); }) {
            if (const status verdict = rules_.problem.check(from); verdict != status::ok) return verdict;
        }
        if constexpr (indexed_problem<Problem>) {
            if (static_cast<std::uint64_t>(rules_.problem.index_count()) > storage_.room().nodes)
                return status::out_of_memory;
        }
        storage_.clear(team_);
        if (!is_solo && leads(stagers())) *stage_.counts = {};
        if (leads(team_)) relax({0, from, no_node});
        open_.settle();
        send_mail();
        team_.sync();
        return status::ok;
    }

    /// Returns false once the search is over.
    __host__ __device__ bool round() {
        receive_mail();
        if (!is_grid || !is_full_) expand_best();
        if constexpr (!is_solo) {
            stagers().sync();
            expanded_ = stage_.counts->expanded;
            relax_staged();
        }
        open_.settle();
        const bool has_work = outgoing_.key != infinite<cost> || !open_.empty();
        send_mail();
        // A warp's argmin is not a barrier for memory.
        if constexpr (std::same_as<Team, warp_team>) team_.sync();
        // A member that must stop claims the least cost, so that it is heard. After a failed push, the list has holes.
        const bool stops = is_fatal(faults_) || is_full_;
        const auto [best, need] =
            team_.argmin(stops ? indexed<cost>{0, must_stop}
                               : indexed<cost>{smaller(best_, goal_.value), has_work ? goes_on : is_idle});
        // Only those who hold the least cost had a say, so after a new goal all must be asked again.
        const bool has_new_goal = best < cuda::std::exchange(best_, best);
        return need != must_stop && (has_new_goal || need == goes_on);
    }

    /// From now on, ways whose key is above this are dropped.
    __host__ __device__ void limit_to(cost limit) { limit_ = smaller(limit_, limit); }
    /// For a search that needs no path.
    __host__ __device__ void forget_parents() { keeps_parents_ = false; }
    /// By this member's block.
    [[nodiscard]] __host__ __device__ unsigned expanded() const { return expanded_; }

    __host__ __device__ query_outcome<cost> outcome(bool is_over) {
        const auto anywhere = [&](bool holds) { return !holds_for_all(team_, !holds); };
        if (anywhere(is_fatal(faults_))) return {status::bad_argument};
        if (anywhere(is_full_)) return {status::out_of_memory};
        if (!is_over) return {status::budget_spent};
        if (best_ == infinite<cost>)
            return {anywhere((faults_ & cost_overflow) != 0) ? status::overflow : status::unreachable};
        query_outcome<cost> found{status::ok};
        found.cost = best_;
        found.last_node = team_.argmin(goal_).index;
        unsigned steps = 0;
        if (leads(team_)) {
            walk_back(rules_.problem, storage_, found.last_node,
                      [&](const state& before, const state& at, bool is_start) {
                          steps += steps_of(rules_.problem, before, at, is_start);
                      });
        }
        found.path_length = greatest_in(team_, steps);
        return found;
    }

private:
    static constexpr int must_stop = 0;
    static constexpr int goes_on = 1;
    static constexpr int is_idle = 2;
    static constexpr bool is_solo = std::same_as<Team, solo_team>;
    static constexpr bool is_grid = std::same_as<Team, whole_grid>;

    /// Those who share a stage and an open list.
    using stagers_type = std::conditional_t<is_grid, block_team, Team>;
    __host__ __device__ static stagers_type stagers() { return {}; }

    /// Each block of a grid has a list of its own.
    __host__ __device__ span<way> own_entries(const search_storage<Problem>& storage) const {
        share lists;
        if constexpr (is_grid) lists = Team::share_of_part();
        const std::size_t each = storage.room().open / lists.stride;
        return {storage.open() + lists.first * each, each};
    }

    [[nodiscard]] __host__ __device__ bool is_promising(cost key) const { return key < best_ && key <= limit_; }

    [[nodiscard]] __host__ __device__ cuda::std::pair<node_id, state> end_of(const way& open) const {
        if constexpr (indexed_problem<Problem>) {
            return {static_cast<node_id>(rules_.problem.index_of(open.end)), open.end};
        } else {
            return {open.end, storage_.state_of(rules_.problem, open.end)};
        }
    }

    __host__ __device__ void expand_best() {
        const cuda::std::optional<way> taken = open_.take([&](cost key) { return is_promising(key); });
        if (!taken || !is_promising(taken->key)) return;
        const way top = *taken;
        const auto [node, at] = end_of(top);
        if (storage_.cost_to(node) != top.so_far) return;
        // A cheaper way to this node is expanded in a later round, so its parent is the one that stays.
        if (keeps_parents_) storage_.parents()[node] = top.parent;
        if (rules_.problem.is_goal(at)) {
            goal_ = argmin_of(goal_, {top.so_far, node});
            return;
        }
        if constexpr (is_solo) {
            ++expanded_;
        } else {
            fetch_add(&stage_.counts->expanded, 1);
        }
        rules_.for_each_move(at, top.so_far, faults_, [&](const state& next, cost total, unsigned /*number*/) {
            if constexpr (indexed_problem<Problem>) {
                if (top.parent != no_node && static_cast<std::uint64_t>(rules_.problem.index_of(next)) == top.parent)
                    return;
            }
            const unsigned place = is_solo ? ~0U : fetch_add(&stage_.counts->staged, 1) - staged_before_;
            if (place >= stage_.capacity) return relax({total, next, node});
            stage_.entries[place] = {total, next, node};
        });
    }

    __host__ __device__ void relax_staged() {
        constexpr unsigned in_flight = astar_tuning::relaxations_in_flight;
        const unsigned staged = stage_.counts->staged;
        const unsigned count = smaller(staged - cuda::std::exchange(staged_before_, staged), stage_.capacity);
        const auto threads = static_cast<unsigned>(stagers().share().stride);
        for (auto first = static_cast<unsigned>(stagers().share().first); first < count; first += in_flight * threads) {
            node_id improved[in_flight];
            for (unsigned index = 0; index < in_flight; ++index)
                improved[index] =
                    first + index * threads < count ? offer(stage_.entries[first + index * threads]) : no_node;
            unsigned winners = 0;
            for (unsigned index = 0; index < in_flight; ++index)
                winners |= (improved[index] != no_node ? 1U : 0U) << index;
            // Few offers win, so a warp gets through its winners in fewer turns than it made offers.
            for (const int winner : members(winners)) {
                node_id node = improved[0];
                for (unsigned index = 1; index < in_flight; ++index)
                    node = static_cast<int>(index) == winner ? improved[index] : node;
                open(stage_.entries[first + winner * threads], node);
            }
        }
    }

    /// Returns the node, if this is the cheapest way to it so far.
    __host__ __device__ node_id offer(const successor<Problem>& next) {
        const node_id node = storage_.node_of(rules_, next.reached);
        if (node == no_node) {
            if constexpr (indexed_problem<Problem>) faults_ |= bad_index;
            is_full_ = true;
            return no_node;
        }
        return storage_.improves(node, next.so_far) ? node : no_node;
    }

    __host__ __device__ void open(const successor<Problem>& next, [[maybe_unused]] node_id node) {
        way made{rules_.key(next.reached, next.so_far, faults_), next.so_far, {}, next.parent};
        if constexpr (indexed_problem<Problem>) {
            made.end = next.reached;
        } else {
            made.end = node;
        }
        if (!is_promising(made.key)) return;
        if (is_grid && outgoing_.key == infinite<cost>) {
            outgoing_ = made;
        } else if (!open_.push(made)) {
            is_full_ = true;
        }
    }

    __host__ __device__ void relax(const successor<Problem>& next) {
        if (const node_id node = offer(next); node != no_node) open(next, node);
    }

    /// Each thread has a box for even rounds and one for odd, and each round a different sender.
    __host__ __device__ void send_mail() {
        if constexpr (is_grid) {
            const auto threads = static_cast<unsigned>(team_.share().stride);
            const auto own = static_cast<unsigned>(team_.share().first);
            const auto shift = static_cast<unsigned>(mix(++rounds_));
            const unsigned warps = threads / warp_size;
            const unsigned to =
                (own / warp_size + shift % warps + own % warp_size) % warps * warp_size + own % warp_size;
            mail_[rounds_ % 2 * threads + to] = cuda::std::exchange(outgoing_, nothing());
        }
    }

    __host__ __device__ void receive_mail() {
        if constexpr (is_grid) {
            const way sent = mail_[rounds_ % 2 * team_.share().stride + team_.share().first];
            if (sent.key != infinite<cost> && !open_.push(sent)) is_full_ = true;
            open_.settle();
            is_full_ = !holds_for_all(stagers(), !is_full_);
        }
    }

    __host__ __device__ static way nothing() { return {infinite<cost>, 0, {}, no_node}; }

    Team& team_;
    rules<Problem> rules_;
    search_storage<Problem>& storage_;
    stage_view<Problem> stage_;
    way* mail_;
    std::conditional_t<is_solo, way_heap<Problem>, way_buckets<Problem, stagers_type>> open_;
    way outgoing_ = nothing();
    cost best_ = infinite<cost>;
    cost limit_ = infinite<cost>;
    /// The best goal that this member has expanded.
    indexed<cost, node_id> goal_{infinite<cost>, no_node};
    unsigned staged_before_ = 0;
    unsigned expanded_ = 0;
    unsigned rounds_ = 0;
    unsigned faults_ = 0;
    bool is_full_ = false;
    bool keeps_parents_ = true;
};

template <search_problem Problem, team Team>
__host__ __device__ query_outcome<typename Problem::cost>
search_in_team(Team& team, const Problem& problem, const typename Problem::state& start,
               search_storage<Problem>& storage, stage_view<Problem> stage, std::uint32_t max_expansions,
               open_way<Problem>* mail = nullptr) {
    team_search<Problem, Team> search(team, problem, storage, stage, mail);
    if (const status verdict = search.start(start); verdict != status::ok) return {verdict};
    bool is_running = true;
    while (is_running && (max_expansions == infinite<std::uint32_t> || search.expanded() <= max_expansions))
        is_running = search.round();
    return search.outcome(!is_running);
}

}  // namespace detail::astar

/// What a path is made of: the problem's states, unless it has a type `step`.
template <search_problem Problem>
using path_step = typename detail::astar::step_type<Problem>::type;

/// Shared memory for a search by a warp or a block. About eight entries a thread is enough.
template <search_problem Problem, int Capacity>
    requires(Capacity > 0)
struct successor_stage {
    alignas(16) std::byte bytes[detail::astar::stage_view<Problem>::bytes_for(Capacity)];
};

/// The cheapest path from `start` to a goal. Every member of the team calls it with the same arguments, and gets the
/// same outcome.
template <search_problem Problem, int Capacity>
__device__ query_outcome<typename Problem::cost>
astar_in_kernel(team auto team, const Problem& problem, const typename Problem::state& start,
                search_storage<Problem>& storage, successor_stage<Problem, Capacity>& stage,
                std::uint32_t max_expansions = infinite<std::uint32_t>) {
    return detail::astar::search_in_team(team, problem, start, storage, {stage.bytes, Capacity}, max_expansions);
}

/// The same by one thread, in a kernel or on the host.
template <search_problem Problem>
__host__ __device__ query_outcome<typename Problem::cost>
astar_in_kernel(solo_team team, const Problem& problem, const typename Problem::state& start,
                search_storage<Problem>& storage, std::uint32_t max_expansions = infinite<std::uint32_t>) {
    detail::astar::team_counts counts{};
    return detail::astar::search_in_team(team, problem, start, storage, {&counts, 0}, max_expansions);
}

/// Writes a share of the `path_length` steps of the path that the last search in this storage found.
template <search_problem Problem>
__host__ __device__ void copy_path(const Problem& problem, const search_storage<Problem>& storage,
                                   const query_outcome<typename Problem::cost>& found, path_step<Problem>* path,
                                   share own = {}) {
    if (found.path_length == 0) return;
    unsigned end = found.path_length;
    using state = typename Problem::state;
    detail::astar::walk_back(problem, storage, found.last_node,
                             [&](const state& before, const state& at, bool is_start) {
                                 const unsigned steps = detail::astar::steps_of(problem, before, at, is_start);
                                 end -= steps;
                                 for (const unsigned step : indices(0, steps, own)) {
                                     if constexpr (detail::astar::has_long_moves<Problem>) {
                                         path[end + step] = problem.step_between(before, at, is_start ? 0 : step + 1);
                                     } else {
                                         path[end] = at;
                                     }
                                 }
                             });
}

}  // namespace cuseek
