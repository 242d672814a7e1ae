// The price of any move, in constant time.
//
// A tour costs the sum, over its legs, of the leg's time times the weight that waits for it. A piece that moves keeps
// its inner legs, and the weight that waits for each changes by the same amount or, if it is reversed, is mirrored. So
// prefix sums of time and of time x weight are all it takes.
#pragma once

#include <cuseek/routing/splice.cuh>
#include <cuseek/routing/stops.cuh>

namespace cuseek::detail::routing {

/// Sums over the legs up to a position. It holds no more than the problem needs.
template <routing_problem Problem>
struct alignas(Problem::objective_type::counts_arrivals ? 16 : 8) tally {
    using cost = typename Problem::cost;
    static constexpr int per_direction = Problem::objective_type::counts_arrivals ? 2 : 1;
    static constexpr bool is_two_way = !Problem::distances_type::symmetric || is_weighted<Problem>;
    static constexpr int count = per_direction * (is_two_way ? 2 : 1);

    cost sums[count];

    [[nodiscard]] __host__ __device__ cost time(bool backward = false) const {
        return backward ? sums[count - per_direction] : sums[0];
    }
    [[nodiscard]] __host__ __device__ cost waited(bool backward = false) const {
        return backward ? sums[count - 1] : sums[per_direction - 1];
    }
    __host__ __device__ void add_leg(cost time, weight_of<Problem> waiting, bool backward) {
        const int first = backward ? per_direction : 0;
        sums[first] += time;
        if constexpr (per_direction == 2) sums[first + 1] += time * never_negative(waiting);
    }

    __host__ __device__ friend tally operator+(tally a, const tally& b) {
        for (int index = 0; index < count; ++index) a.sums[index] += b.sums[index];
        return a;
    }
    __host__ __device__ friend tally operator-(tally a, const tally& b) {
        for (int index = 0; index < count; ++index) a.sums[index] -= b.sums[index];
        return a;
    }
};

/// All that is known of a position. The compiler loads only what is used.
template <routing_problem Problem>
struct waypoint {
    destination<Problem> here;
    tally<Problem> sums;
    /// The weight that waits for the leg into it.
    weight_of<Problem> waiting;
};

/// How a move changes the cost. `at(position)` gives a `waypoint`.
template <routing_problem Problem, int Pieces>
__host__ __device__ typename Problem::cost delta_of(const Problem& problem, const splice<Pieces>& move,
                                                    const auto& at) {
    auto change = at(move.first - 1).sums.waited() - at(move.end).sums.waited();
    weight_of<Problem> behind = at(move.end).waiting;
    destination<Problem> next = at(move.end).here;
    for (int index = Pieces - 1; index >= 0; --index) {
        const piece& part = move.pieces[index];
        const tally<Problem> inner = at(part.high).sums - at(part.low).sums;
        const auto first_waiting = at(part.low).waiting;
        const auto after_waiting = at(part.high + 1).waiting;
        change += leg(problem, at(part.exit()).here, next) * never_negative(behind);
        change += inner.time(part.reversed) * (behind + (part.reversed ? first_waiting : -after_waiting));
        change += part.reversed ? -inner.waited(true) : inner.waited();
        behind += first_waiting - after_waiting;
        next = at(part.entry()).here;
    }
    return change + leg(problem, at(move.first - 1).here, next) * never_negative(behind);
}

}  // namespace cuseek::detail::routing
