// A tour with the prefix sums that price any move in constant time.
//
// A tour costs the sum, over its legs, of the leg's time and the weight that waits for it. A piece that moves keeps its
// inner legs, and the weight that waits for each changes by the same amount or, if it is reversed, is mirrored. So
// prefix sums of time and of time x weight are all it takes.
#pragma once

#include <cuseek/detail/team_scan.cuh>
#include <cuseek/routing/splice.cuh>
#include <cuseek/routing/stops.cuh>

#include <concepts>
#include <cstddef>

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
        if constexpr (per_direction == 2) sums[first + 1] += time * waiting;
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

/// A view. Calls that take a team need all of it, and end with a barrier.
template <stop_list Stops, std::unsigned_integral Id>
class timeline {
public:
    using problem_type = typename Stops::problem_type;
    using cost = cost_of<Stops>;
    using weight = weight_of<problem_type>;

    /// What `memory` must hold, for stops 0 to `last`. A multiple of 16, as its address must be.
    __host__ __device__ static constexpr std::size_t bytes_for(std::size_t last) {
        const std::size_t each = sizeof(sums_type) + (is_weighted<problem_type> ? sizeof(weight) : 0) + sizeof(Id);
        return cuda::round_up((last + 1) * each, std::size_t{16});
    }

    __host__ __device__ timeline(const Stops& stops, Id* order, std::byte* memory)
        : stops(stops), order(order), sums_(reinterpret_cast<sums_type*>(memory)),
          waiting_(reinterpret_cast<weight*>(sums_ + last() + 1)) {
        position = reinterpret_cast<Id*>(waiting_ + (is_weighted<problem_type> ? last() + 1 : 0));
    }

    [[nodiscard]] __host__ __device__ int last() const { return stops.last(); }
    /// With a multiple of the length, this has that multiple of the service times too. See `tour_cost`.
    [[nodiscard]] __host__ __device__ cost cost_until(int at) const { return sums_[at].waited(); }
    [[nodiscard]] __host__ __device__ cost time_until(int at) const { return sums_[at].time(); }

    /// The weight that waits for the leg into a position.
    [[nodiscard]] __host__ __device__ weight waiting(int at) const {
        if constexpr (is_weighted<problem_type>) {
            return waiting_[at];
        } else {
            return problem_type::objective_type::counts_arrivals ? last() - at + stops.final_weight() : 1;
        }
    }

    /// A delta below this is a gain. Real sums drift, and a search that believed them would not end.
    [[nodiscard]] __host__ __device__ cost gain_threshold() const {
        if constexpr (std::integral<cost>) {
            return 0;
        } else {
            return -1e-12 * (cost_until(last()) + time_until(last()) * waiting(1));
        }
    }

    /// How a move changes the cost.
    template <int Pieces>
    [[nodiscard]] __host__ __device__ cost delta(const splice<Pieces>& move) const {
        cost change = cost_until(move.first - 1) - cost_until(move.end);
        weight behind = waiting(move.end);
        int next = move.end;
        for (int index = Pieces - 1; index >= 0; --index) {
            const piece& part = move.pieces[index];
            change += leg(stops, order[part.exit()], order[next]) * behind + inside(part, behind);
            behind += waiting(part.low) - waiting(part.high + 1);
            next = part.entry();
        }
        return change + leg(stops, order[move.first - 1], order[next]) * behind;
    }

    /// Derives everything from `order`, which the team must have written.
    __host__ __device__ void build(team auto& team) const {
        if (leads(team)) {
            sums_[0] = sums_[last()] = {};
            position[0] = 0;
            if constexpr (is_weighted<problem_type>) waiting_[last()] = stops.final_weight();
        }
        team.sync();
        add_up(team, 1, last(), {});
    }

    /// Puts the stop `stop_for(k)` at each position k from `first` up to `end`. That may read the old order.
    __host__ __device__ void rewrite(team auto& team, int first, int end, const auto& stop_for) const {
        const sums_type old_end = sums_[end];
        // The sums in the range are about to be replaced, so they have room for the new order.
        team.sync();
        for (const int at : indices(first, end, team.share())) sums_[at].sums[0] = stop_for(at);
        team.sync();
        for (const int at : indices(first, end, team.share())) order[at] = static_cast<Id>(sums_[at].sums[0]);
        team.sync();
        add_up(team, first, end, old_end);
    }

    template <int Pieces>
    __host__ __device__ void apply(team auto& team, const splice<Pieces>& move) const {
        rewrite(team, move.first, move.end, [&](int at) { return order[move.source_of(at)]; });
    }

    /// The objective's value.
    __host__ __device__ cost tour_cost([[maybe_unused]] team auto& team) const {
        cost total = cost_until(last());
        if constexpr (is_weighted<problem_type>) {
            cost service = 0;
            for (const int id : indices(0, last(), team.share())) service += stops[id].service;
            total -= scan(team, service).total * static_cast<cost>(stops.problem.objective.length_factor);
        }
        team.sync();
        return total;
    }

    Stops stops;
    /// The stop at each position, and the position of each stop.
    Id* order;
    Id* position = nullptr;

private:
    using sums_type = tally<problem_type>;

    /// The cost of a piece's inner legs, with this much weight behind it.
    __host__ __device__ cost inside(const piece& part, weight behind) const {
        const sums_type inner = sums_[part.high] - sums_[part.low];
        const weight factor = behind + (part.reversed ? waiting(part.low) : -waiting(part.high + 1));
        return inner.time(part.reversed) * factor + (part.reversed ? -inner.waited(true) : inner.waited());
    }

    __host__ __device__ void add_up_weights(team auto& team, int first, int end) const {
        const index_run run = own_run(team, first, end);
        weight own = 0;
        for (int at = run.first; at < run.end; ++at) own += stops[order[at]].weight;
        const auto [before, total] = scan(team, own);
        weight left = waiting_[end] + (total - before);
        for (int at = run.first; at < run.end; ++at) {
            waiting_[at] = left;
            left -= stops[order[at]].weight;
        }
        team.sync();
    }

    /// Recomputes the legs `first` to `end`, and shifts the sums after them.
    __host__ __device__ void add_up(team auto& team, int first, int end, const sums_type& old_end) const {
        if constexpr (is_weighted<problem_type>) add_up_weights(team, first, end);
        const index_run run = own_run(team, first, end + 1);
        sums_type own{};
        for (int at = run.first; at < run.end; ++at) {
            own.add_leg(leg(stops, order[at - 1], order[at]), waiting(at), false);
            if constexpr (sums_type::is_two_way) own.add_leg(leg(stops, order[at], order[at - 1]), waiting(at), true);
            sums_[at] = own;
            position[order[at]] = static_cast<Id>(at);
        }
        const auto [before, total] = scan(team, own);
        const sums_type base = sums_[first - 1] + before;
        for (int at = run.first; at < run.end; ++at) sums_[at] = sums_[at] + base;
        const sums_type shift = sums_[first - 1] + total - old_end;
        for (const int at : indices(end + 1, last() + 1, team.share())) sums_[at] = sums_[at] + shift;
        team.sync();
    }

    sums_type* sums_;
    weight* waiting_;
};

/// A whole tour in the executor's memory.
template <routing_problem Problem>
using whole_timeline = timeline<all_stops<Problem>, city>;

}  // namespace cuseek::detail::routing
