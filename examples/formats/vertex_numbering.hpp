#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace formats {

/// A vertex as the library counts them: from 0, without gaps.
using vertex = std::uint32_t;

/// A vertex as its file calls it.
using vertex_id = std::uint64_t;

inline constexpr vertex most_vertices = 0x7FFF'FFFF;

/// Translates between vertices and their ids. Both rise together.
class vertex_numbering {
public:
    /// The ids 1 to `count`.
    explicit vertex_numbering(vertex count = 0) : count_(count) {}

    /// The ids that appear in `ends`, each of which is replaced by its vertex. Nothing if there are too many.
    static std::optional<vertex_numbering> compact(std::span<vertex_id> ends);

    vertex count() const { return count_; }
    vertex_id id_of(vertex v) const { return ids_.empty() ? vertex_id{v} + 1 : ids_[v]; }
    std::optional<vertex> find(vertex_id id) const;

private:
    vertex count_;
    std::vector<vertex_id> ids_;  // empty for 1 to count_
};

}  // namespace formats
