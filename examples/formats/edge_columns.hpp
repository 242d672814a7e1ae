#pragma once

#include "formats/line_reader.hpp"

#include <optional>
#include <string>
#include <vector>

namespace formats {

/// Where the rows of an edge list keep what. Columns count from 0.
struct edge_columns {
    char separator;
    std::size_t count;
    std::size_t source = 0;
    std::size_t target = 1;
    std::optional<std::size_t> weight{};
    std::string weight_name{};  ///< Empty without a header.
};

/// Works out the columns from the header or the first row, unless `chosen` names them, and stops at the first row.
edge_columns read_edge_columns(line_reader& lines, const std::vector<std::string>& chosen);

}  // namespace formats
