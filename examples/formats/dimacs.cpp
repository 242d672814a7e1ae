#include "formats/fields.hpp"
#include "formats/graph_builder.hpp"
#include "formats/graph_readers.hpp"

namespace formats {
namespace {

constexpr bool is_letter(std::string_view field, char lower) {
    return field.size() == 1 && (field[0] == lower || field[0] == lower - 'a' + 'A');
}

/// Moves to the next line that is no comment, which may be the current one, and splits it.
bool find_record(line_reader& lines, field_list& fields) {
    while (is_letter(lines.line().substr(0, 1), 'c') || is_comment(lines.line())) lines.advance();
    split(lines.line(), blanks, fields);
    return !lines.at_end();
}

}  // namespace

bool starts_dimacs(std::string_view line) {
    const field_list fields = split(line);
    if (fields.empty()) return false;
    if (is_letter(fields[0], 'c') || line.starts_with("c-")) return true;
    // The number tells these from an edge list's header, such as "a b w".
    return (is_letter(fields[0], 'p') || is_letter(fields[0], 'a')) && is_digit(fields.back().back());
}

graph read_dimacs(line_reader& lines) {
    const std::string expected_header = "expected 'p sp VERTICES ARCS' or 'p tw VERTICES EDGES'";
    field_list fields;
    if (!find_record(lines, fields)) lines.fail_file(expected_header + ", but found only comments");
    const std::string problem = fields.size() == 4 && is_letter(fields[0], 'p') ? lower_case(fields[1]) : "";
    const bool is_pace = problem == "tw";
    if (!is_pace && problem != "sp") lines.fail(expected_header + ", but found " + quote(lines.line()));

    graph_builder builder{lines, fields[2], fields[3]};
    for (lines.advance(); find_record(lines, fields); lines.advance()) {
        if (is_pace && fields.size() == 2)
            builder.add(fields[0], fields[1]);
        else if (is_pace)
            lines.fail("expected 'VERTEX VERTEX', but found " + quote(lines.line()));
        else if (fields.size() == 4 && is_letter(fields[0], 'a'))
            builder.add(fields[1], fields[2], fields[3]);
        else
            lines.fail("expected 'a SOURCE TARGET WEIGHT', but found " + quote(lines.line()));
    }
    return std::move(builder).finish(is_pace ? "PACE" : "DIMACS", is_pace);
}

}  // namespace formats
