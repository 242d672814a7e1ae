// A plan as JSON, and as a tree for people. `nodes` is not empty, and `names` are the relations'.
#pragma once

#include "joins/solve.hpp"

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace joins {

/// A relation's name, or the pair of a join's inputs.
nlohmann::json nested_pairs(const std::vector<node>& nodes, const std::vector<std::string>& names);

/// A heading, then a line for each node, left inputs first. Each line has its line end before it.
std::string draw_tree(const std::vector<node>& nodes, const std::vector<std::string>& names);

}  // namespace joins
