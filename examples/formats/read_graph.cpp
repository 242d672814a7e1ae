#include "formats/read_graph.hpp"

#include "formats/fields.hpp"
#include "formats/graph_readers.hpp"

namespace formats {

graph read_graph(const std::string& path, const edge_list_options& options) {
    line_reader lines{path};
    while (is_comment(lines.line()) && !starts_matrix_market(lines.line())) lines.advance();
    if (lines.at_end()) lines.fail_file("holds no graph: it is empty, or all comments");

    const bool is_matrix_market = starts_matrix_market(lines.line());
    if (is_matrix_market || starts_dimacs(lines.line())) {
        if (!options.columns.empty() || options.decimal_comma)
            lines.fail_file("--columns and --decimal-comma are for edge lists, and this is not one");
        return is_matrix_market ? read_matrix_market(lines) : read_dimacs(lines);
    }
    // Without its banner a matrix passes for an edge list, but its size would be an edge and its symmetry lost.
    if (const std::string name = lower_case(path); name.ends_with(".mtx") || name.ends_with(".mtx.gz"))
        lines.fail("expected a banner such as '%%MatrixMarket matrix coordinate real general' before this line");
    return read_edge_list(lines, options);
}

}  // namespace formats
