// EDGE_WEIGHT_SECTION.
#pragma once

#include "formats/line_reader.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace formats {

/// The parts of each row that a file lists.
struct matrix_layout {
    bool has_lower;
    bool has_diagonal;
    bool has_upper;
};

/// Nothing unless `format`, in upper case, is one of TSPLIB's nine.
std::optional<matrix_layout> find_matrix_layout(std::string_view format);

/// Reads from the section's keyword to the next one. Gives the full matrix, row by row, with 0 on the diagonal.
std::vector<std::int32_t> read_tsplib_matrix(line_reader& lines, std::size_t cities, matrix_layout layout);

bool is_symmetric(const std::vector<std::int32_t>& matrix, std::size_t cities);

}  // namespace formats
