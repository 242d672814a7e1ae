// The reader of each graph format, for read_graph to choose from. Each starts at the current line.
#pragma once

#include "formats/line_reader.hpp"
#include "formats/read_graph.hpp"

namespace formats {

bool starts_matrix_market(std::string_view line);
graph read_matrix_market(line_reader& lines);

/// DIMACS `p sp`, and PACE `p tw`, which is derived from it.
bool starts_dimacs(std::string_view line);
graph read_dimacs(line_reader& lines);

graph read_edge_list(line_reader& lines, const edge_list_options& options);

}  // namespace formats
