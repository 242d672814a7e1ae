// The public moves, and searches of their whole neighbourhoods. See docs/routing.md.
#pragma once

#include <cuseek/routing/near_moves.cuh>
#include <cuseek/routing/timeline.cuh>
#include <cuseek/routing/tuning.cuh>

#include <cstdint>

namespace cuseek {

/// Positions i and j count from the depot's 0, which never moves.
enum class move_kind : std::uint8_t {
    two_opt,  ///< Reverses positions i to j, with i < j.
    swap,     ///< Exchanges positions i and j, with i < j.
    shift_1,  ///< Or-opt: the 1, 2 or 3 cities that start at position i start at position j afterwards.
    shift_2,
    shift_3,
    reversed_shift_2,  ///< The same, and they are reversed.
    reversed_shift_3,
    none,      ///< There is no move to make.
    bad_tour,  ///< From a non-blocking call: the tour does not hold each city once, from the depot.
};

/// Sets of kinds, which `|` combines.
enum class neighbourhood : std::uint8_t { two_opt = 0b1, swap = 0b10, or_opt = 0b111'1100, all = 0b111'1111 };

constexpr neighbourhood operator|(neighbourhood a, neighbourhood b) {
    return static_cast<neighbourhood>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

template <cost Cost>
struct route_move {
    move_kind kind = move_kind::none;
    int i = 0;
    int j = 0;
    /// What the move adds to the cost.
    Cost delta = 0;

    friend bool operator==(const route_move&, const route_move&) = default;
};

namespace detail::routing {

__host__ __device__ inline int cities_shifted(move_kind kind) {
    return static_cast<int>(kind) - (kind >= move_kind::reversed_shift_2 ? 3 : 1);
}

__host__ __device__ inline bool is_move(move_kind kind, int i, int j, int cities) {
    if (kind >= move_kind::none || i < 1 || j < 1) return false;
    if (kind <= move_kind::swap) return i < j && j < cities;
    return i != j && larger(i, j) <= cities - cities_shifted(kind);
}

__host__ __device__ inline splice<1> reversal(int i, int j) { return {i, j + 1, {{i, j, true}}}; }

/// Returns `use(splice)`, for a move that `is_move`.
__host__ __device__ auto with_splice(move_kind kind, int i, int j, const auto& use) {
    if (kind == move_kind::two_opt || (kind == move_kind::swap && j == i + 1)) return use(reversal(i, j));
    if (kind == move_kind::swap) return use(splice<3>{i, j + 1, {{j, j}, {i + 1, j - 1}, {i, i}}});
    const int length = cities_shifted(kind);
    const piece shifted{i, i + length - 1, kind >= move_kind::reversed_shift_2};
    if (j > i) return use(splice<2>{i, j + length, {{i + length, j + length - 1}, shifted}});
    return use(splice<2>{j, i + length, {shifted, {j, i - 1}}});
}

__host__ __device__ inline any_splice splice_of(move_kind kind, int i, int j) {
    return with_splice(kind, i, j, [](const auto& move) { return widened(move); });
}

template <cost Cost>
__host__ __device__ priced_move<Cost> priced(Cost delta, move_kind kind, int i, int j) {
    return {delta, move_code{static_cast<int>(kind), i, j, 0}.pack()};
}

template <cost Cost>
__host__ __device__ priced_move<Cost> no_move() {
    return priced(infinite<Cost>, move_kind::none, 0, 0);
}

template <cost Cost>
__host__ __device__ route_move<Cost> to_route_move(const priced_move<Cost>& best) {
    const move_code code = move_code::unpack(best.index);
    const auto kind = static_cast<move_kind>(code.variant);
    return {kind, code.first, code.second, kind < move_kind::none ? best.value : 0};
}

/// The best of a share of the moves whose first position is i.
template <routing_problem Problem, class Cost = typename Problem::cost>
__host__ __device__ priced_move<Cost> best_move_from(const whole_timeline<Problem>& line, unsigned kinds, int i,
                                                     share own) {
    priced_move<Cost> best = no_move<Cost>();
    for (const int member : members(kinds)) {
        const auto kind = static_cast<move_kind>(member);
        for (const int j : indices(kind <= move_kind::swap ? i + 1 : 1, line.last(), own)) {
            if (!is_move(kind, i, j, line.last())) continue;
            const Cost delta = with_splice(kind, i, j, [&](const auto& move) { return line.delta(move); });
            // The codes rise, so the first of equals stays.
            if (delta < best.value) best = priced(delta, kind, i, j);
        }
    }
    return best;
}

/// The best 2-opt move of a tile, from the waypoints of the positions from i - 1 and then of those from j. The compiler
/// finds the distances that its moves have in common. With `IsBound`, new legs are free, and it needs none.
template <bool IsBound, routing_problem Problem, class Cost = typename Problem::cost>
__host__ __device__ priced_move<Cost> best_in_tile(const Problem& problem, const waypoint<Problem>* held, int first_i,
                                                   int first_j) {
    constexpr int tile = route_tuning::two_opt_tile;
    indexed<Cost> best{infinite<Cost>, 0};
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (int cell = 0; cell < tile * tile; ++cell) {
        const Cost delta = delta_of(problem, reversal(1 + cell / tile, tile + 1 + cell % tile), [&](int at) {
            waypoint<Problem> seen = held[at];
            seen.here.is_free = seen.here.is_free || IsBound;
            return seen;
        });
        if (delta < best.value && (IsBound || first_i + cell / tile < first_j + cell % tile)) best = {delta, cell};
    }
    return priced(best.value, move_kind::two_opt, first_i + best.index / tile, first_j + best.index % tile);
}

/// No reversal from a position of `starts` to one of `ends` has a lower delta. It is that of `delta_of` with free legs,
/// and each term at its worst.
template <routing_problem Problem, class Cost = typename Problem::cost>
__host__ __device__ Cost least_reversal(const whole_timeline<Problem>& line, piece starts, piece ends) {
    const auto sums = [&](int at) { return line.waypoint_at(at).sums; };
    const Cost turned_time = larger(sums(ends.low).time(true) - sums(starts.high).time(true), Cost{0});
    return sums(starts.low - 1).waited() - sums(ends.high + 1).waited() -
           (sums(ends.high).waited(true) - sums(starts.low).waited(true)) +
           turned_time * (line.waiting(starts.high) + line.waiting(ends.high + 1)) -
           line.doubt(reversal(1, line.last()));
}

/// The 2-opt moves that end in one tile's width of positions, whose waypoints stay in registers.
template <routing_problem Problem, class Cost = typename Problem::cost>
class tile_column {
public:
    __host__ __device__ tile_column(const whole_timeline<Problem>& line, int column)
        : line_(line), first_j_(start_of(column)) {
        for (int offset = 0; offset <= tile; ++offset) held_[tile + 1 + offset] = line.waypoint_at(first_j_ + offset);
    }

    /// Improves `best` by a strip of tiles. It may miss the moves with a delta above `to_beat`.
    __host__ __device__ void search(int first_row, int last_row, Cost to_beat, priced_move<Cost>& best) {
        // For latency, turning a long piece round matters far more than the two new legs.
        const bool has_bounds = Problem::objective_type::counts_arrivals && to_beat != infinite<Cost>;
        const piece starts{start_of(first_row), start_of(last_row) + tile - 1};
        if (has_bounds && first_row != last_row &&
            least_reversal(line_, starts, {first_j_, first_j_ + tile - 1}) > to_beat)
            return;
        for (int row = first_row; row <= last_row; ++row) {
            const int first_i = start_of(row);
            for (int offset = 0; offset <= tile; ++offset) held_[offset] = line_.waypoint_at(first_i - 1 + offset);
            if (has_bounds && best_in_tile<true>(line_.stops.problem, held_, first_i, first_j_).value > to_beat)
                continue;
            best = argmin_of(best, best_in_tile<false>(line_.stops.problem, held_, first_i, first_j_));
        }
    }

private:
    static constexpr int tile = route_tuning::two_opt_tile;

    /// The last tile overlaps the one before, so that every tile is whole.
    [[nodiscard]] __host__ __device__ int start_of(int number) const {
        return smaller(1 + number * tile, line_.last() - tile);
    }

    const whole_timeline<Problem>& line_;
    int first_j_;
    waypoint<Problem> held_[2 * (tile + 1)];
};

/// Improves `best` by a share of the strips of one column. `bar`, if given, is the least delta that any thread has
/// found.
template <routing_problem Problem, class Cost = typename Problem::cost>
__host__ __device__ void search_column(const whole_timeline<Problem>& line, int column, int strip_tiles, share own,
                                       priced_move<Cost>& best, Cost* bar) {
    if (static_cast<int>(own.first) * strip_tiles > column) return;
    tile_column<Problem> tiles(line, column);
    for (const int first_row : indices(0, column + 1, {own.first * strip_tiles, own.stride * strip_tiles})) {
        const Cost to_beat = bar == nullptr ? best.value : smaller(best.value, load_fresh(bar));
        tiles.search(first_row, smaller(first_row + strip_tiles - 1, column), to_beat, best);
        // Before there is a bar, every thread would queue to set it.
        const bool reports = to_beat == infinite<Cost> ? column % warp_size == 0 : best.value < to_beat;
        if (bar != nullptr && reports) fetch_min(bar, best.value == 0 ? 0 : best.value);
    }
}

/// The best of a share of all 2-opt moves, for a tour of more cities than a tile is wide.
template <routing_problem Problem, class Cost = typename Problem::cost>
__host__ __device__ priced_move<Cost> best_two_opt(const whole_timeline<Problem>& line, share own, Cost* bar) {
    const int columns = cuda::ceil_div(line.last() - 1, route_tuning::two_opt_tile);
    // A short column and a long one make up each task, and as many threads as there are share its rows.
    // A warp that held both the last pair and the first would take half as long again, so a few are done twice.
    const int pairs =
        smaller(cuda::round_up(cuda::ceil_div(columns, 2), own.stride > job_threads ? warp_size : 1), columns);
    const auto sharers = static_cast<unsigned>(larger(static_cast<int>(own.stride) / pairs, 1));
    const int strip_tiles =
        larger(smaller(columns / static_cast<int>(sharers) / route_tuning::least_strips, route_tuning::strip_tiles), 1);
    priced_move<Cost> best = no_move<Cost>();
    for (const unsigned task : indices(0, pairs * sharers, own)) {
        const auto pair = static_cast<int>(task % pairs);
        // The second column is dealt from the other end, to those that the first left idle.
        for (int side = 0; side < 2; ++side) {
            const share rows{side == 0 ? task / pairs : sharers - 1 - task / pairs, sharers};
            search_column(line, side == 0 ? pair : columns - 1 - pair, strip_tiles, rows, best, bar);
        }
    }
    return best;
}

/// The best of the caller's share of all moves.
template <routing_problem Problem, class Cost = typename Problem::cost>
__host__ __device__ priced_move<Cost> best_of_all(team auto& team, const whole_timeline<Problem>& line, unsigned kinds,
                                                  Cost* bar) {
    constexpr auto two_opt = static_cast<unsigned>(neighbourhood::two_opt);
    priced_move<Cost> best = no_move<Cost>();
    if ((kinds & two_opt) != 0 && line.last() > route_tuning::two_opt_tile) {
        best = best_two_opt(line, scan_share(team), bar);
        kinds ^= two_opt;
    }
    for (const int i : indices(1, kinds == 0 ? 0 : line.last(), team.share_of_part()))
        best = argmin_of(best, best_move_from(line, kinds, i, team.part().share()));
    return best;
}

/// Calls `take(i, best)` in one member, for each position but the depot's.
template <routing_problem Problem>
__host__ __device__ void best_of_each(team auto& team, const whole_timeline<Problem>& line, unsigned kinds,
                                      const auto& take) {
    for (const int i : indices(1, line.last(), team.share_of_part())) {
        const auto best = team.part().argmin(best_move_from(line, kinds, i, team.part().share()));
        if (leads(team.part())) take(i, to_route_move(best));
    }
}

}  // namespace detail::routing
}  // namespace cuseek
