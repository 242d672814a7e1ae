#pragma once

#include "formats/vertex_numbering.hpp"

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace formats {

using whole_weights = std::vector<std::int64_t>;
using real_weights = std::vector<double>;

/// The edges of a file, in its order.
struct graph {
    std::string format;  ///< For people: how the file was understood.
    vertex_numbering vertices;
    std::vector<vertex> sources;
    std::vector<vertex> targets;
    std::variant<whole_weights, real_weights> weights;  ///< Real if any is; all 1 where the file has none.
    bool undirected = false;                            ///< Each edge stands for two arcs, and is listed once.
};

/// Makes an undirected graph directed by appending the reverse of every edge. Leaves a directed one as it is.
void add_reverse_arcs(graph& edges);

}  // namespace formats
