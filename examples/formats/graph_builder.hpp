// What the graph readers share: checking weights, and checking edges against a header.
#pragma once

#include "formats/graph.hpp"
#include "formats/line_reader.hpp"

#include <string_view>

namespace formats {

/// Appends the weight in `field`. The first real one turns the whole ones before it into doubles.
void add_weight(graph& edges, const line_reader& lines, std::string_view field);

/// Gives every edge the weight 1 if the file gave none.
void default_to_unit_weights(graph& edges);

/// Builds a graph whose header declares how many vertices, numbered from 1, and edges it has.
class graph_builder {
public:
    /// Vertices that no edge can touch cost memory that the size of the file does not account for.
    static constexpr std::uint64_t most_isolated_vertices = std::uint64_t{1} << 26;

    /// `lines` is at the header, which holds the two fields.
    graph_builder(const line_reader& lines, std::string_view vertex_count, std::string_view edge_count);

    void add(std::string_view source, std::string_view target);
    void add(std::string_view source, std::string_view target, std::string_view weight);

    /// Fails if the file held less than its header declares.
    graph finish(std::string format, bool undirected) &&;

private:
    vertex read_vertex(std::string_view field) const;

    const line_reader& lines_;
    std::uint64_t header_line_;
    std::uint64_t declared_edges_;
    graph edges_;
};

}  // namespace formats
