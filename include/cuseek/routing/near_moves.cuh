// The moves that join a stop to a near one: 2-opt, or-opt, and 3-opt moves whose second new leg is short too.
#pragma once

#include <cuseek/routing/neighbours.cuh>
#include <cuseek/routing/splice.cuh>

#include <cuda/std/optional>

#include <cstdint>

namespace cuseek::detail::routing {

/// A delta and a packed `move_code`.
template <cost Cost>
using priced_move = indexed<Cost, std::uint64_t>;

/// Three legs, cut in rising order, leave two pieces. These are the bits of a code's variant.
enum rejoining : int { swaps_pieces = 1, reverses_first = 2, reverses_second = 4 };

__host__ __device__ inline splice<2> rejoined(const move_code& code) {
    const piece early{code.first, code.second - 1};
    const piece late{code.second, code.third - 1};
    const bool swaps = (code.variant & swaps_pieces) != 0;
    splice<2> move{code.first, code.third, {swaps ? late : early, swaps ? early : late}};
    move.pieces[0].reversed = (code.variant & reverses_first) != 0;
    move.pieces[1].reversed = (code.variant & reverses_second) != 0;
    return move;
}

/// A leg that is cut on one side of a position. That position gets a new leg, and so does the one across the cut.
struct cut {
    int position;
    /// 1 for the leg after the position, 0 for the one before.
    int side;

    [[nodiscard]] __host__ __device__ int leg() const { return position + side; }
    [[nodiscard]] __host__ __device__ int across() const { return position + 2 * side - 1; }
};

/// The move that joins `a` to `b`, and what is across `b` to what is across `a`, if that is a tour.
__host__ __device__ inline cuda::std::optional<move_code> close_two(cut a, cut b) {
    const int first = smaller(a.leg(), b.leg());
    const int end = larger(a.leg(), b.leg());
    if (a.side != b.side || end - first < 2) return {};
    return move_code{swaps_pieces | reverses_first | reverses_second, first, end - 1, end};
}

/// The move that joins `a` to `b`, what is across `b` to `c`, and what is across `c` to what is across `a`.
__host__ __device__ inline cuda::std::optional<move_code> close_three(cut a, cut b, cut c) {
    // The six loose ends are numbered along the tour: 1 and 2 are the early piece's, 3 and 4 the late one's.
    const auto end_of = [&](cut at) {
        return 2 * ((at.leg() > a.leg()) + (at.leg() > b.leg()) + (at.leg() > c.leg())) + 1 - at.side;
    };
    unsigned mates = 0;
    const auto join = [&](int one, int other) { mates |= other << 3 * one | one << 3 * other; };
    join(end_of(a), end_of(b));
    join(end_of(b) ^ 1, end_of(c));
    join(end_of(c) ^ 1, end_of(a) ^ 1);
    const unsigned entry = mates & 7;
    const unsigned exit = mates >> 15;
    const bool is_distinct = a.leg() != b.leg() && a.leg() != c.leg() && b.leg() != c.leg();
    if (!is_distinct || entry == 5 || (entry > 2) == (exit > 2)) return {};

    const int first = smaller(a.leg(), smaller(b.leg(), c.leg()));
    const int end = larger(a.leg(), larger(b.leg(), c.leg()));
    const int variant =
        (entry > 2 ? swaps_pieces : 0) | (entry % 2 == 0 ? reverses_first : 0) | (exit % 2 == 1 ? reverses_second : 0);
    return move_code{variant, first, a.leg() + b.leg() + c.leg() - first - end, end};
}

/// A bit for each side of a stop and each neighbour that is nearer than the stop on that side.
template <stop_list Stops, class Id>
__host__ __device__ unsigned shorter_legs(const timeline<Stops, Id>& line, const near_list<Id> list, int at) {
    const int before = larger(at - 1, 0);
    const int after = smaller(at + 1, line.last());
    const auto leg_before = coarse(line.time_until(at) - line.time_until(before));
    const auto leg_after = coarse(line.time_until(after) - line.time_until(at));
    unsigned shorter = 0;
    for (int index = 0; index < route_tuning::neighbours; ++index) {
        if (list.ids[index] == line.order[before] || list.ids[index] == line.order[after]) continue;
        shorter |= (list.gaps[index] < leg_before ? 1U : 0U) << 2 * index;
        shorter |= (list.gaps[index] < leg_after ? 2U : 0U) << 2 * index;
    }
    return shorter;
}

/// Moves a cut on past legs of no length, so that stops in one place stay together.
template <stop_list Stops, class Id>
__host__ __device__ cut past_twins(const timeline<Stops, Id>& line, cut at) {
    const auto here = line.time_until(at.position);
    while (at.leg() >= 1 && at.leg() <= line.last() && line.time_until(at.across()) == here) {
        if (at.across() == 0 || at.across() == line.last()) break;
        at.position = at.across();
    }
    return at;
}

/// The best of a share of the moves that give a stop a shorter leg, or a delta of 0 if none gains.
template <stop_list Stops, class Id>
__host__ __device__ priced_move<cost_of<Stops>> best_near_move(const timeline<Stops, Id>& line,
                                                               const near_list<Id>* near, int id, share own) {
    constexpr int lengths = route_tuning::segment_lengths;
    constexpr unsigned closings = 1 + lengths + 2 * route_tuning::second_neighbours;
    const auto is_inside = [&](cut at) { return at.leg() >= 1 && at.leg() <= line.last(); };
    const int at = line.position[id];
    const unsigned shorter = shorter_legs(line, near[id], at);

    priced_move<cost_of<Stops>> best{0, 0};
    for (const unsigned number : indices(0, cuda::std::popcount(shorter) * 2 * closings, own)) {
        unsigned later = shorter;
        for (unsigned skipped = 0; skipped < number / (2 * closings); ++skipped) later &= later - 1;
        const int opening = cuda::std::countr_zero(later);
        const cut a{at, opening % 2};
        const cut b = past_twins(line, {static_cast<int>(line.position[near[id].ids[opening / 2]]),
                                        static_cast<int>(number / closings % 2)});
        if (!is_inside(b)) continue;

        const int closing = static_cast<int>(number % closings) - 1;
        cut c{at + (a.side == 1 ? -closing : closing), 1 - a.side};
        if (closing >= lengths) {
            const Id neighbour = near[line.order[b.across()]].ids[(closing - lengths) / 2];
            c = past_twins(line, {static_cast<int>(line.position[neighbour]), (closing - lengths) % 2});
        }
        const auto code = closing < 0 ? close_two(a, b) : close_three(a, b, c);
        if (!code || (closing >= 0 && !is_inside(c))) continue;
        const splice<2> move = rejoined(*code);
        best = argmin_of(best, {line.delta(move) + line.doubt(move), code->pack()});
    }
    return best;
}

}  // namespace cuseek::detail::routing
