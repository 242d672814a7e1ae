#include "formats/tsplib_matrix.hpp"

#include "formats/error.hpp"
#include "formats/numbers.hpp"
#include "formats/tsplib.hpp"
#include "formats/tsplib_syntax.hpp"

#include <algorithm>
#include <cmath>

namespace formats {
namespace {

/// Visits the cells of a matrix in the order in which a file lists them.
class cell_cursor {
public:
    cell_cursor(std::size_t cities, matrix_layout layout) : cities_(cities), layout_(layout), column_(row_begin()) {
        skip_finished_rows();
    }

    bool at_end() const { return row_ == cities_; }
    std::size_t row() const { return row_; }
    std::size_t column() const { return column_; }

    void advance() {
        ++column_;
        skip_finished_rows();
    }

private:
    std::size_t row_begin() const { return layout_.has_lower ? 0 : row_ + !layout_.has_diagonal; }
    std::size_t row_end() const { return layout_.has_upper ? cities_ : row_ + layout_.has_diagonal; }

    void skip_finished_rows() {
        while (!at_end() && column_ == row_end()) {
            ++row_;
            column_ = row_begin();
        }
    }

    std::size_t cities_;
    matrix_layout layout_;
    std::size_t row_ = 0;
    std::size_t column_;
};

std::size_t count_cells(std::size_t cities, matrix_layout layout) {
    return (layout.has_lower + layout.has_upper) * (cities * (cities - 1) / 2) + layout.has_diagonal * cities;
}

std::int32_t read_weight(const line_reader& lines, std::string_view field) {
    const auto weight = parse_real(field);
    if (!weight || *weight < 0 || *weight > tsp_instance::largest_weight || *weight != std::floor(*weight))
        lines.fail("the weight " + quote(field) + " is not a whole number from 0 to 2^31 - 2");
    return static_cast<std::int32_t>(*weight);
}

std::vector<std::int32_t> read_listed_weights(line_reader& lines, std::size_t cities, matrix_layout layout) {
    const std::uint64_t section_line = lines.line_number();
    const std::size_t count = count_cells(cities, layout);
    const std::string needed = "DIMENSION and EDGE_WEIGHT_FORMAT call for " + std::to_string(count) + " weights";
    constexpr std::size_t shortest_weight = std::string_view{"1 "}.size();
    std::vector<std::int32_t> weights;
    weights.reserve(std::min<std::size_t>(count, lines.stored_bytes() / shortest_weight));

    cell_cursor cell{cities, layout};
    field_list fields;
    for (lines.advance(); find_tsplib_data(lines, fields); lines.advance()) {
        for (const std::string_view field : fields) {
            if (cell.at_end()) lines.fail(needed + ", but " + quote(field) + " follows them");
            // No tour uses the diagonal, where files put anything: 0, -1, 9999999, inf.
            weights.push_back(cell.row() == cell.column() ? 0 : read_weight(lines, field));
            cell.advance();
        }
    }
    if (!cell.at_end())
        lines.fail_at(section_line, needed + ", but the section has only " + std::to_string(weights.size()));
    return weights;
}

}  // namespace

std::optional<matrix_layout> find_matrix_layout(std::string_view format) {
    // In a symmetric matrix, one triangle by columns is the other by rows.
    if (format == "FULL_MATRIX") return matrix_layout{true, true, true};
    if (format == "LOWER_ROW" || format == "UPPER_COL") return matrix_layout{true, false, false};
    if (format == "UPPER_ROW" || format == "LOWER_COL") return matrix_layout{false, false, true};
    if (format == "LOWER_DIAG_ROW" || format == "UPPER_DIAG_COL") return matrix_layout{true, true, false};
    if (format == "UPPER_DIAG_ROW" || format == "LOWER_DIAG_COL") return matrix_layout{false, true, true};
    return std::nullopt;
}

std::vector<std::int32_t> read_tsplib_matrix(line_reader& lines, std::size_t cities, matrix_layout layout) {
    std::vector<std::int32_t> listed = read_listed_weights(lines, cities, layout);
    if (layout.has_lower && layout.has_upper) return listed;

    std::vector<std::int32_t> matrix(cities * cities);
    cell_cursor cell{cities, layout};
    for (const std::int32_t weight : listed) {
        matrix[cell.row() * cities + cell.column()] = matrix[cell.column() * cities + cell.row()] = weight;
        cell.advance();
    }
    return matrix;
}

bool is_symmetric(const std::vector<std::int32_t>& matrix, std::size_t cities) {
    for (std::size_t row = 0; row < cities; ++row)
        for (std::size_t column = 0; column < row; ++column)
            if (matrix[row * cities + column] != matrix[column * cities + row]) return false;
    return true;
}

}  // namespace formats
