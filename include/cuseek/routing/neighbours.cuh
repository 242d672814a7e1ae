// The stops that are nearest to each, and tours that follow them.
#pragma once

#include <cuseek/components/k_best.cuh>
#include <cuseek/detail/hash.cuh>
#include <cuseek/routing/timeline.cuh>
#include <cuseek/routing/tuning.cuh>

#include <cuda/std/bit>

#include <concepts>
#include <cstdint>

namespace cuseek::detail::routing {

/// The high word of a distance as a double: enough to compare by, at any scale.
__host__ __device__ inline int coarse(double gap) {
    return static_cast<int>(cuda::std::bit_cast<std::int64_t>(gap) >> 32);
}

/// Nearest first, and only one stop of any one place. Where there are too few, the rest name the owner, infinitely far
/// away.
template <std::unsigned_integral Id>
struct alignas(16) near_list {
    Id ids[route_tuning::neighbours];
    int gaps[route_tuning::neighbours];
};

/// The cities in the order of one coordinate. Without it, a sweep looks at every city.
struct sorted_axis {
    const city* sorted = nullptr;
    const city* rank = nullptr;
    int axis = 0;
};

/// Calls `visit(other)` for a share of the stops before the last, outward from `from`, as long as they could be nearer
/// than `reach()`. On a sorted axis, it stops after `most_steps` each way.
template <stop_list Stops>
__host__ __device__ void sweep(const Stops& stops, const sorted_axis& along, int from, share own, const auto& reach,
                               const auto& visit, int most_steps = infinite<int>) {
    const auto& distances = stops.problem.distances;
    const auto try_rank = [&](int rank) {
        if (rank < 0 || rank >= stops.last()) return false;
        const int other = along.sorted == nullptr ? rank : static_cast<int>(along.sorted[rank]);
        if constexpr (has_points<decltype(distances)>) {
            if (along.sorted != nullptr) {
                auto shadow = stops[from].site;
                shadow[along.axis] = stops[other].site[along.axis];
                if (distances.between(stops[from].site, shadow) >= reach()) return false;
            }
        }
        if (other != from) visit(other);
        return true;
    };
    const int home = from == stops.last() ? 0 : from;
    const int centre = along.sorted == nullptr ? home : static_cast<int>(along.rank[home]);
    bool goes_up = true;
    bool goes_down = true;
    for (int step = static_cast<int>(own.first); goes_up || goes_down; step += static_cast<int>(own.stride)) {
        if (along.sorted != nullptr && step >= most_steps) return;
        goes_up = goes_up && try_rank(centre + step);
        goes_down = goes_down && try_rank(centre - 1 - step);
    }
}

template <std::unsigned_integral Id, stop_list Stops>
__host__ __device__ near_list<Id> nearest_to(const Stops& stops, const sorted_axis& along, int from) {
    using distances = typename Stops::problem_type::distances_type;
    using length = typename distances::cost;
    // Ties go to the stop that was met first.
    struct by_gap {
        __host__ __device__ bool operator()(const indexed<length>& a, const indexed<length>& b) const {
            return a.value < b.value;
        }
    };
    basic_k_best<inline_entries<indexed<length>, route_tuning::neighbours>, by_gap> kept;
    length reach = infinite<length>;
    const auto offer = [&](int other) {
        length gap = distance(stops, from, other);
        if constexpr (!distances::symmetric) gap = smaller(gap, distance(stops, other, from));
        if (gap >= reach) return;
        for (int index = 0; index < kept.size() && other != stops.last(); ++index) {
            const auto [kept_gap, twin] = kept[index];
            if (kept_gap == gap && twin != stops.last() && distance(stops, twin, other) == 0) return;
        }
        kept.offer({gap, other});
        if (kept.size() == route_tuning::neighbours) reach = kept.worst()->value;
    };
    if (from != stops.last()) offer(stops.last());
    const auto most_steps =
        static_cast<int>(route_tuning::sweep_roots * cuda::std::sqrt(static_cast<float>(stops.last())));
    sweep(stops, along, from, {}, [&] { return reach; }, offer, most_steps);

    near_list<Id> list;
    auto in_order = kept.best_first();
    for (int index = 0; index < route_tuning::neighbours; ++index) {
        const auto next = in_order.pop();
        list.ids[index] = static_cast<Id>(next ? next->index : from);
        list.gaps[index] = next ? coarse(next->value) : infinite<int>;
    }
    return list;
}

/// Writes the order and positions of a tour that always goes to the nearest unvisited stop. With a seed other than 0,
/// it now and then passes one over.
template <stop_list Stops, class Id>
__host__ __device__ void go_to_nearest(team auto& team, const timeline<Stops, Id>& line, const near_list<Id>* near,
                                       const sorted_axis& along, std::uint64_t seed) {
    using length = typename Stops::problem_type::distances_type::cost;
    const int last = line.last();
    for (const int id : indices(0, last + 1, team.share())) line.order[id] = line.position[id] = static_cast<Id>(id);
    team.sync();
    int from = 0;
    for (int at = 1; at < last - 1; ++at) {
        const auto is_unvisited = [&](int id) { return id != last && static_cast<int>(line.position[id]) >= at; };
        bool skips = seed != 0 && mix(seed + at) % route_tuning::start_noise == 0;
        int next = -1;
        for (int index = 0; index < route_tuning::neighbours; ++index) {
            const int id = near[from].ids[index];
            // The list names one of the stops in this very place, so it cannot tell that none of them is left.
            if (near[from].gaps[index] == 0 && id != last && next < 0 && !is_unvisited(id)) break;
            if ((next < 0 || skips) && is_unvisited(id)) {
                skips = skips && next < 0 && near[from].gaps[index] != 0;
                next = id;
            }
        }
        if (next < 0) {
            indexed<length> best{infinite<length>, last};
            sweep(
                line.stops, along, from, team.share(), [&] { return best.value; },
                [&](int id) {
                    if (is_unvisited(id)) best = argmin_of(best, {distance(line.stops, from, id), id});
                });
            next = team.argmin(best).index;
        }
        team.sync();
        if (leads(team)) {
            const Id displaced = line.order[at];
            line.position[displaced] = line.position[next];
            line.order[line.position[next]] = displaced;
            line.order[at] = static_cast<Id>(next);
            line.position[next] = static_cast<Id>(at);
        }
        team.sync();
        from = next;
    }
}

}  // namespace cuseek::detail::routing
