// A k-d tree of the cities, so that a search for near ones need not look at all of them.
//
// It has no pointers: a subtree is a range of the array, and its middle city splits the rest along one axis.
#pragma once

#include <cuseek/core/span.cuh>
#include <cuseek/routing/distances.cuh>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

namespace cuseek::detail::routing {

template <class Site>
struct tree_node {
    Site site;
    city id;
    std::uint8_t axis = 0;
    /// All cities of its subtree are in one place.
    bool is_one_place = false;
    /// No later search wants any city of its subtree.
    bool is_spent = false;
};

template <std::size_t Axes>
void arrange_subtree(span<tree_node<point<Axes>>> nodes) {
    using node = tree_node<point<Axes>>;
    while (nodes.size() > 1) {
        std::uint8_t axis = 0;
        double widest = -1;
        for (std::size_t tried = 0; tried < Axes; ++tried) {
            const auto [low, high] = std::ranges::minmax(nodes, {}, [&](const node& at) { return at.site[tried]; });
            if (high.site[tried] - low.site[tried] <= widest) continue;
            widest = high.site[tried] - low.site[tried];
            axis = static_cast<std::uint8_t>(tried);
        }
        const std::size_t middle = nodes.size() / 2;
        std::nth_element(
            nodes.data(), nodes.data() + middle, nodes.data() + nodes.size(),
            [&](const node& a, const node& b) { return std::tie(a.site[axis], a.id) < std::tie(b.site[axis], b.id); });
        nodes[middle].axis = axis;
        nodes[middle].is_one_place = widest == 0;
        arrange_subtree(nodes.first(middle));
        nodes = nodes.subspan(middle + 1);
    }
}

template <std::size_t Axes>
std::vector<tree_node<point<Axes>>> make_tree(const std::vector<point<Axes>>& points) {
    std::vector<tree_node<point<Axes>>> nodes;
    nodes.reserve(points.size());
    for (const point<Axes>& site : points) nodes.push_back({site, static_cast<city>(nodes.size())});
    arrange_subtree(span_of(nodes));
    return nodes;
}

template <cost Length>
struct subtree {
    int first;
    int end;
    /// None of its cities is nearer to the point of the search.
    Length gap;

    [[nodiscard]] __host__ __device__ int middle() const { return (first + end) / 2; }
};

/// The two sides of a subtree's middle `node`, with the further one first.
template <has_points Distances, class Site, class Subtree>
__host__ __device__ cuda::std::array<Subtree, 2> sides_of(const Distances& distances, Subtree whole,
                                                          const tree_node<Site>& node, const Site& from) {
    Site shadow = from;
    bool is_below = false;
    for (std::size_t axis = 0; axis < from.size(); ++axis) {
        if (axis == node.axis) is_below = from[axis] < node.site[axis];
        if (axis == node.axis || node.is_one_place) shadow[axis] = node.site[axis];
    }
    const Subtree below{whole.first, whole.middle(), whole.gap};
    const Subtree above{whole.middle() + 1, whole.end, whole.gap};
    cuda::std::array<Subtree, 2> sides{is_below ? above : below, is_below ? below : above};
    sides[0].gap = larger(whole.gap, distances.between(from, shadow));
    return sides;
}

/// What a search makes of a city.
enum class verdict : std::uint8_t {
    passed,
    /// It stands for all cities in its place.
    taken,
    /// No later search wants it. Only for searches that run one at a time.
    spent,
};

/// Calls `visit(id)` for at most `most_visits` cities, and leaves out only those that are no nearer to `from` than
/// `reach()`, or that one taken stands for.
template <has_points Distances, class Site = typename Distances::site>
__host__ __device__ void search_tree(const Distances& distances, span<tree_node<Site>> nodes, const Site& from,
                                     const auto& reach, const auto& visit, int most_visits) {
    // One waits for each level, and there are fewer than 2^20 cities.
    subtree<typename Distances::cost> waiting[22] = {{0, static_cast<int>(nodes.size()), 0}};
    for (int count = 1; count > 0 && most_visits > 0;) {
        const auto whole = waiting[--count];
        if (whole.gap >= reach()) continue;
        const tree_node<Site> node = nodes[whole.middle()];
        --most_visits;
        const verdict judged = visit(static_cast<int>(node.id));
        if (judged == verdict::taken && node.is_one_place) continue;

        const int before = count;
        for (const auto& part : sides_of(distances, whole, node, from)) {
            if (part.first != part.end && !nodes[part.middle()].is_spent) waiting[count++] = part;
        }
        if (judged == verdict::spent && count == before) nodes[whole.middle()].is_spent = true;
    }
}

}  // namespace cuseek::detail::routing
