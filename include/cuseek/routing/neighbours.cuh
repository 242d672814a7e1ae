// The stops that are nearest to each, and tours that follow them.
#pragma once

#include <cuseek/components/k_best.cuh>
#include <cuseek/detail/hash.cuh>
#include <cuseek/routing/point_tree.cuh>
#include <cuseek/routing/timeline.cuh>
#include <cuseek/routing/tuning.cuh>

#include <cuda/std/bit>

#include <concepts>
#include <cstdint>

namespace cuseek::detail::routing {

/// The high word of a distance as a double: enough to compare by, at any scale. Adding zero turns -0 into +0.
__host__ __device__ inline int coarse(double gap) {
    return static_cast<int>(cuda::std::bit_cast<std::int64_t>(gap + 0.0) >> 32);
}

/// Nearest first, and only one stop of any one place. Where there are too few, the rest name the owner, infinitely far
/// away.
template <std::unsigned_integral Id>
struct alignas(16) near_list {
    Id ids[route_tuning::neighbours];
    int gaps[route_tuning::neighbours];
};

/// Empty unless the cities are many, and have points.
template <routing_problem Problem>
using tree_of = span<tree_node<typename Problem::distances_type::site>>;

/// Calls `visit(other)` for a share of the stops before the last, but for `from`. With a tree, it is `search_tree`, and
/// the share must be the whole.
template <stop_list Stops>
__host__ __device__ void look_around(const Stops& stops, [[maybe_unused]] tree_of<typename Stops::problem_type> tree,
                                     int from, share own, [[maybe_unused]] const auto& reach, const auto& visit,
                                     [[maybe_unused]] int most_visits = infinite<int>) {
    const auto visit_other = [&](int other) { return other == from ? verdict::passed : visit(other); };
    if constexpr (has_points<typename Stops::problem_type::distances_type>) {
        if (!tree.empty())
            return search_tree(stops.problem.distances, tree, stops[from].site, reach, visit_other, most_visits);
    }
    // Outward from the stop itself, so that ties favour no one stop.
    const int home = from == stops.last() ? 0 : from;
    for (const int step : indices(0, larger(stops.last() - home, home), own)) {
        if (home + step < stops.last()) visit_other(home + step);
        if (step < home) visit_other(home - 1 - step);
    }
}

template <std::unsigned_integral Id, stop_list Stops>
__host__ __device__ near_list<Id> nearest_to(const Stops& stops, tree_of<typename Stops::problem_type> tree, int from) {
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
    const auto take = [&](int other) {
        offer(other);
        return verdict::taken;
    };
    look_around(stops, tree, from, {}, [&] { return reach; }, take, route_tuning::most_tree_visits);

    near_list<Id> list;
    auto in_order = kept.best_first();
    for (int index = 0; index < route_tuning::neighbours; ++index) {
        const auto next = in_order.pop();
        list.ids[index] = static_cast<Id>(next ? next->index : from);
        list.gaps[index] = next ? coarse(next->value) : infinite<int>;
    }
    return list;
}

/// The first unvisited stop of a list or, if it `skips`, the second; -1 if the list cannot tell.
template <class Id>
__host__ __device__ int next_in_list(const near_list<Id> list, int last, const auto& is_unvisited, bool skips) {
    // All are asked first, so that the loads overlap.
    bool is_open[route_tuning::neighbours];
    for (int index = 0; index < route_tuning::neighbours; ++index) is_open[index] = is_unvisited(list.ids[index]);
    int next = -1;
    for (int index = 0; index < route_tuning::neighbours; ++index) {
        const int id = list.ids[index];
        // The list names one of the stops in this very place, so it cannot tell that none of them is left.
        if (list.gaps[index] == 0 && id != last && next < 0 && !is_open[index]) break;
        if ((next < 0 || skips) && is_open[index]) {
            skips = skips && next < 0 && list.gaps[index] != 0;
            next = id;
        }
    }
    return next;
}

/// Writes the order and positions of a tour that always goes to the nearest unvisited stop. With a seed other than 0,
/// it now and then passes one over. A tree needs a team of one, and is used up.
template <stop_list Stops, class Id>
__host__ __device__ void go_to_nearest(team auto& team, const timeline<Stops, Id>& line, const near_list<Id>* near,
                                       tree_of<typename Stops::problem_type> tree, std::uint64_t seed) {
    using length = typename Stops::problem_type::distances_type::cost;
    const int last = line.last();
    for (const int id : indices(0, last + 1, team.share())) line.order[id] = line.position[id] = static_cast<Id>(id);
    team.sync();
    int from = 0;
    for (int at = 1; at < last - 1; ++at) {
        const auto is_unvisited = [&](int id) { return id != last && static_cast<int>(line.position[id]) >= at; };
        int next =
            next_in_list(near[from], last, is_unvisited, seed != 0 && mix(seed + at) % route_tuning::start_noise == 0);
        if (next < 0) {
            indexed<length> best{infinite<length>, last};
            const auto consider = [&](int id) {
                if (!is_unvisited(id)) return verdict::spent;
                best = argmin_of(best, {distance(line.stops, from, id), id});
                return verdict::taken;
            };
            look_around(line.stops, tree, from, team.share(), [&] { return best.value; }, consider);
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
