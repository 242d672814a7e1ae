#include "formats/edge_columns.hpp"
#include "formats/fields.hpp"
#include "formats/graph_builder.hpp"
#include "formats/graph_readers.hpp"
#include "formats/numbers.hpp"

#include <algorithm>

namespace formats {
namespace {

std::string with_decimal_point(const line_reader& lines, std::string_view field) {
    if (field.find('.') != std::string_view::npos)
        lines.fail("weight " + quote(field) + " has a point, despite --decimal-comma: remove thousands separators");
    std::string number{field};
    std::ranges::replace(number, ',', '.');
    return number;
}

/// Pads a row whose last cells are empty. Between blanks a missing field could be any of them, so that fails.
void fit_to_columns(const line_reader& lines, const edge_columns& columns, field_list& fields) {
    if (fields.size() > columns.count || columns.separator == blanks)
        lines.fail("expected " + std::to_string(columns.count) + " columns, as at the top of the file, but found " +
                   std::to_string(fields.size()) + " in " + quote(lines.line()));
    fields.resize(columns.count);
}

}  // namespace

graph read_edge_list(line_reader& lines, const edge_list_options& options) {
    const edge_columns columns = read_edge_columns(lines, options.columns);
    graph edges;
    edges.format = "edge list";
    if (!columns.weight_name.empty()) edges.format += " weighted by " + quote(columns.weight_name);

    std::vector<vertex_id> ends;
    for (field_list fields; !lines.at_end(); lines.advance()) {
        if (is_comment(lines.line())) continue;
        split(lines.line(), columns.separator, fields);
        if (fields.empty()) continue;
        if (fields.size() != columns.count) fit_to_columns(lines, columns, fields);
        ends.push_back(read_unsigned(lines, fields[columns.source], "source vertex"));
        ends.push_back(read_unsigned(lines, fields[columns.target], "target vertex"));
        if (!columns.weight) continue;
        if (options.decimal_comma)
            add_weight(edges, lines, with_decimal_point(lines, fields[*columns.weight]));
        else
            add_weight(edges, lines, fields[*columns.weight]);
    }
    if (ends.empty()) lines.fail_file("holds no edges");

    auto vertices = vertex_numbering::compact(ends);
    if (!vertices) lines.fail_file("has more vertices than the limit of 2^31 - 1");
    edges.vertices = std::move(*vertices);
    edges.sources.resize(ends.size() / 2);
    edges.targets.resize(ends.size() / 2);
    for (std::size_t edge = 0; edge < edges.sources.size(); ++edge) {
        edges.sources[edge] = static_cast<vertex>(ends[2 * edge]);
        edges.targets[edge] = static_cast<vertex>(ends[2 * edge + 1]);
    }
    default_to_unit_weights(edges);
    return edges;
}

}  // namespace formats
