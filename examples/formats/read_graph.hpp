#pragma once

#include "formats/error.hpp"
#include "formats/graph.hpp"

#include <string>
#include <vector>

namespace formats {

/// What an edge list may not say about itself.
struct edge_list_options {
    std::vector<std::string> columns{};  ///< Source, target and maybe weight, each by name or by number from 1.
    bool decimal_comma = false;          ///< Weights are written as 0,5.
};

/// Reads DIMACS, PACE, Matrix Market or an edge list, told apart by content. Throws formats::error.
/// The file may be gzipped, and "-" is standard input. docs/programs.md has the formats and the limits.
graph read_graph(const std::string& path, const edge_list_options& options = {});

}  // namespace formats
