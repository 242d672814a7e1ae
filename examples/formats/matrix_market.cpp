#include "formats/fields.hpp"
#include "formats/graph_builder.hpp"
#include "formats/graph_readers.hpp"
#include "formats/numbers.hpp"

#include <algorithm>

namespace formats {
namespace {

struct banner {
    bool has_values;
    bool symmetric;
};

/// The line in lower case from its first word on. Public collections have banners with one % as well as two.
std::string banner_text(std::string_view line) {
    return lower_case(line.substr(std::min(line.find_first_not_of("% "), line.size())));
}

banner read_banner(const line_reader& lines) {
    const std::string text = banner_text(lines.line());
    const field_list words = split(text);
    if (words.size() != 5) lines.fail("expected '%%MatrixMarket matrix coordinate FIELD SYMMETRY'");
    const std::string_view layout = words[2];
    const std::string_view field = words[3];
    const std::string_view symmetry = words[4];
    if (layout != "coordinate") lines.fail("a graph needs the layout coordinate, not " + quote(layout));
    if (field != "real" && field != "double" && field != "integer" && field != "pattern")
        lines.fail("a graph needs the field real, integer or pattern, not " + quote(field));
    if (symmetry != "general" && symmetry != "symmetric")
        lines.fail("a graph needs the symmetry general or symmetric, not " + quote(symmetry));
    return {.has_values = field != "pattern", .symmetric = symmetry == "symmetric"};
}

bool next_record(line_reader& lines, field_list& fields) {
    do lines.advance();
    while (is_comment(lines.line()));
    split(lines.line(), blanks, fields);
    return !lines.at_end();
}

}  // namespace

bool starts_matrix_market(std::string_view line) {
    const std::string text = banner_text(line);
    const field_list words = split(text);
    return line.starts_with('%') && words.size() >= 2 && words[0] == "matrixmarket" && words[1] == "matrix";
}

graph read_matrix_market(line_reader& lines) {
    const auto [has_values, symmetric] = read_banner(lines);
    field_list fields;
    if (!next_record(lines, fields)) lines.fail_file("ends before the line 'ROWS COLUMNS ENTRIES'");
    if (fields.size() != 3) lines.fail("expected 'ROWS COLUMNS ENTRIES', but found " + quote(lines.line()));
    const std::uint64_t rows = read_unsigned(lines, fields[0], "row count");
    const std::uint64_t columns = read_unsigned(lines, fields[1], "column count");
    if (rows != columns)
        lines.fail("a graph needs a square matrix, not " + std::to_string(rows) + " by " + std::to_string(columns));

    graph_builder builder{lines, fields[0], fields[2]};
    while (next_record(lines, fields)) {
        if (has_values && fields.size() == 3)
            builder.add(fields[0], fields[1], fields[2]);
        else if (has_values)
            lines.fail("expected 'ROW COLUMN VALUE', but found " + quote(lines.line()));
        else if (fields.size() == 2)
            builder.add(fields[0], fields[1]);
        else
            lines.fail("expected 'ROW COLUMN' in a pattern matrix, but found " + quote(lines.line()));
    }
    return std::move(builder).finish("Matrix Market", symmetric);
}

}  // namespace formats
