#include "formats/vertex_numbering.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace formats {
namespace {

/// Replaces each end by its rank among the ids, through a table with a slot for every id up to `largest`.
std::vector<vertex_id> rank_dense(std::span<vertex_id> ends, vertex_id largest) {
    std::vector<vertex> rank(largest + 1);
    for (const vertex_id id : ends) rank[id] = 1;
    std::vector<vertex_id> ids;
    for (vertex_id id = 0; id <= largest; ++id) {
        if (!rank[id]) continue;
        rank[id] = static_cast<vertex>(ids.size());
        ids.push_back(id);
    }
    for (vertex_id& end : ends) end = rank[end];
    return ids;
}

/// The same for ids of any size: a radix sort of the ends, whose time does not depend on how the ids are spread.
std::vector<vertex_id> rank_sparse(std::span<vertex_id> ends, vertex_id largest) {
    constexpr int digit_bits = 11;
    constexpr std::size_t digit_mask = (std::size_t{1} << digit_bits) - 1;
    struct placed_id {
        vertex_id id;
        std::size_t place;
    };
    std::vector<placed_id> sorted(ends.size());
    std::vector<placed_id> spare(ends.size());
    for (std::size_t place = 0; place < ends.size(); ++place) sorted[place] = {ends[place], place};
    for (int shift = 0; std::cmp_less(shift, std::bit_width(largest)); shift += digit_bits) {
        std::vector<std::size_t> next(digit_mask + 1);
        for (const placed_id& end : sorted) ++next[end.id >> shift & digit_mask];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
        for (const placed_id& end : sorted) spare[next[end.id >> shift & digit_mask]++] = end;
        sorted.swap(spare);
    }
    std::vector<vertex_id> ids;
    for (const auto& [id, place] : sorted) {
        if (ids.empty() || ids.back() != id) ids.push_back(id);
        ends[place] = ids.size() - 1;
    }
    return ids;
}

}  // namespace

std::optional<vertex_numbering> vertex_numbering::compact(std::span<vertex_id> ends) {
    const vertex_id largest = ends.empty() ? 0 : std::ranges::max(ends);
    const bool table_is_smaller = largest / 8 < ends.size();
    vertex_numbering numbering;
    numbering.ids_ = table_is_smaller ? rank_dense(ends, largest) : rank_sparse(ends, largest);
    if (numbering.ids_.size() > most_vertices) return std::nullopt;
    numbering.count_ = static_cast<vertex>(numbering.ids_.size());
    return numbering;
}

std::optional<vertex> vertex_numbering::find(vertex_id id) const {
    const vertex_id place = ids_.empty() ? id - 1 : std::ranges::lower_bound(ids_, id) - ids_.begin();
    if (place >= count_ || id_of(static_cast<vertex>(place)) != id) return std::nullopt;
    return static_cast<vertex>(place);
}

}  // namespace formats
