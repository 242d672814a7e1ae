#include "formats/graph.hpp"

#include <algorithm>

namespace formats {

void add_reverse_arcs(graph& edges) {
    if (!edges.undirected) return;
    const auto append = [count = edges.sources.size()](auto& to, const auto& from) {
        to.resize(2 * count);
        std::copy_n(from.data(), count, to.data() + count);
    };
    append(edges.sources, edges.targets);
    append(edges.targets, edges.sources);
    std::visit([&](auto& weights) { append(weights, weights); }, edges.weights);
    edges.undirected = false;
}

}  // namespace formats
