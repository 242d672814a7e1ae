// A tour with its prefix sums, which a team keeps up to date.
#pragma once

#include <cuseek/detail/team_scan.cuh>
#include <cuseek/routing/delta.cuh>

#include <concepts>
#include <cstddef>

namespace cuseek::detail::routing {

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

    /// More than rounding can have taken off a move's delta. A search that believed such gains would not end.
    template <int Pieces>
    [[nodiscard]] __host__ __device__ cost doubt([[maybe_unused]] const splice<Pieces>& move) const {
        if constexpr (std::integral<cost>) {
            return 0;
        } else {
            bool reverses = false;
            for (const piece& part : move.pieces) reverses = reverses || (part.reversed && part.size() > 1);
            const sums_type all = sums_[last()];
            return 1e-12 * (all.time() + (reverses ? all.time(true) : 0)) * waiting(1);
        }
    }

    [[nodiscard]] __host__ __device__ waypoint<problem_type> waypoint_at(int at) const {
        return {destination_of(stops, order[at]), sums_[at], waiting(at)};
    }

    template <int Pieces>
    [[nodiscard]] __host__ __device__ cost delta(const splice<Pieces>& move) const {
        return delta_of(stops.problem, move, [&](int at) { return waypoint_at(at); });
    }

    /// Derives everything from `order`, after which the team must have synced.
    template <bool WritesPositions = true>
    __host__ __device__ void build(team auto& team) const {
        if (leads(team)) {
            sums_[0] = {};
            if (WritesPositions) position[0] = 0;
            if constexpr (is_weighted<problem_type>) waiting_[last()] = stops.final_weight();
        }
        add_up<WritesPositions>(team, 1, last(), {});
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
        // Real sums would keep the rounding of legs that have gone, so they are never shifted.
        add_up<true>(team, first, std::integral<cost> ? end : last(), old_end);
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

    __host__ __device__ void add_up_weights(team auto& team, int first, int end) const {
        const index_run run = own_run(team, first, end);
        weight own = 0;
        for (int at = run.first; at < run.end; ++at) own += weight_served(stops, order[at]);
        const auto [before, total] = scan(team, own);
        weight left = waiting_[end] + (total - before);
        for (int at = run.first; at < run.end; ++at) {
            waiting_[at] = left;
            left -= weight_served(stops, order[at]);
        }
        team.sync();
    }

    /// Recomputes the legs `first` to `end`, and shifts the sums after them.
    template <bool WritesPositions>
    __host__ __device__ void add_up(team auto& team, int first, int end, const sums_type& old_end) const {
        if constexpr (is_weighted<problem_type>) add_up_weights(team, first, end);
        const index_run run = own_run(team, first, end + 1);
        sums_type own{};
        // Each stop is loaded a step ahead, which the compiler would not do across the stores.
        const auto stop_at = [&](int at) { return destination_of(stops, order[smaller(at, end)]); };
        auto from = stop_at(run.first - 1);
        auto to = stop_at(run.first);
        for (int at = run.first; at < run.end; ++at) {
            const auto next = stop_at(at + 1);
            own.add_leg(leg(stops.problem, from, to), waiting(at), false);
            if constexpr (sums_type::is_two_way) own.add_leg(leg(stops.problem, to, from), waiting(at), true);
            sums_[at] = own;
            if (WritesPositions) position[order[at]] = static_cast<Id>(at);
            from = to;
            to = next;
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
