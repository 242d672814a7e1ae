// Tours in the TSPLIB 95 format. In memory, a tour holds the index of every city once, from city 0.
#pragma once

#include "formats/tsplib.hpp"

#include <ostream>
#include <string>
#include <vector>

namespace formats {

/// Reads the file's one tour. A closed tour may start anywhere, and is rotated. Throws formats::error.
std::vector<int> read_tour(const std::string& path, const tsp_instance& instance, bool is_open);

/// `comment` is one line.
void write_tour(std::ostream& out, const tsp_instance& instance, const std::vector<int>& tour,
                const std::string& comment);

}  // namespace formats
