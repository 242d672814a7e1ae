#include "formats/edge_columns.hpp"

#include "formats/error.hpp"
#include "formats/fields.hpp"
#include "formats/numbers.hpp"

#include <algorithm>
#include <cctype>
#include <span>

namespace formats {
namespace {

constexpr std::string_view separators = ";|\t,";  // the comma last: it turns up inside fields of the others
constexpr std::size_t most_title_rows = 16;
constexpr const char* advice = "choose with --columns SOURCE,TARGET[,WEIGHT], by name or by number";

constexpr std::string_view source_names[] = {"source", "src", "from", "origin", "start", "u", "node1", "vertex1"};
constexpr std::string_view target_names[] = {"target", "dst", "to",    "destination", "dest",
                                             "end",    "v",   "node2", "vertex2"};
constexpr std::string_view weight_names[] = {"weight", "weights", "w", "cost", "length", "distance", "dist"};

/// A row above the first edge, or that edge.
struct top_row {
    std::uint64_t line_number;
    char separator;
    std::vector<std::string> fields;
};

/// What follows the first number, or else the likeliest separator in a row of words.
char find_separator(std::string_view line) {
    const std::string_view rest = line.substr(std::min(line.find_first_not_of("0123456789+-.\""), line.size()));
    const std::string_view next = skip_blanks(rest);
    if (rest.size() < line.size() && !next.empty() && (is_digit(next[0]) || next[0] == '"')) return blanks;
    const auto* found =
        std::ranges::find_if(separators, [&](char c) { return rest.find(c) != std::string_view::npos; });
    return found == separators.end() ? blanks : *found;
}

top_row current_row(const line_reader& lines) {
    const char separator = find_separator(lines.line());
    const field_list fields = split(lines.line(), separator);
    return {lines.line_number(), separator, {fields.begin(), fields.end()}};
}

bool is_number(const std::string& field) { return parse_real(field).has_value(); }

/// A column's name without case, punctuation, a unit or a suffix: "FromNodeId" is "from", "Cost (EUR)" is "cost".
std::string stem(std::string_view name) {
    std::string letters = lower_case(name.substr(0, name.find_first_of("([")));
    std::erase_if(letters, [](unsigned char c) { return !std::isalnum(c); });
    for (const std::string_view suffix : {"id", "node", "vertex"})
        if (letters.ends_with(suffix)) letters.resize(letters.size() - suffix.size());
    return letters;
}

std::vector<std::size_t> columns_called(const top_row& header, std::span<const std::string_view> names) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < header.fields.size(); ++column)
        if (std::ranges::count(names, stem(header.fields[column]))) columns.push_back(column);
    return columns;
}

std::optional<std::size_t> column_named(const top_row& header, const std::string& name) {
    const auto found = std::ranges::find(header.fields, lower_case(name), lower_case);
    if (found == header.fields.end() || is_number(name)) return std::nullopt;
    return found - header.fields.begin();
}

bool names_both_ends(const top_row& row, const std::vector<std::string>& chosen) {
    if (!chosen.empty() && column_named(row, chosen[0]) && column_named(row, chosen[1])) return true;
    // In a title such as "Roads from Rome to Milan" they are just words.
    const bool may_be_prose =
        row.separator == blanks && row.fields.size() > 3 && columns_called(row, weight_names).empty();
    return !may_be_prose && !columns_called(row, source_names).empty() && !columns_called(row, target_names).empty();
}

/// Moves to the first edge. Titles are skipped only above a header that is surely one, lest they be bad edges.
std::optional<top_row> read_header(line_reader& lines, const std::vector<std::string>& chosen) {
    std::vector<top_row> rows;
    for (; !lines.at_end() && rows.size() <= most_title_rows; lines.advance()) {
        top_row row = current_row(lines);
        if (is_comment(lines.line()) || lines.line().starts_with("sep=") || row.fields.empty()) continue;
        if (names_both_ends(row, chosen)) {
            do lines.advance();
            while (is_comment(lines.line()));
            return row;
        }
        if (chosen.empty() ? is_number(row.fields[0]) : std::ranges::count_if(row.fields, is_number) >= 2) break;
        rows.push_back(std::move(row));
    }
    if (rows.empty()) return std::nullopt;
    if (rows.size() == 1 && std::ranges::none_of(rows[0].fields, is_number)) return rows[0];
    lines.fail_at(rows[0].line_number, quote(rows[0].fields[0]) + " starts neither an edge nor the header of an edge " +
                                           "list: vertices are whole numbers, and comments start with #");
}

edge_columns chosen_columns(const line_reader& lines, const top_row& row, const std::vector<std::string>& chosen) {
    const auto find = [&](const std::string& name) {
        if (const auto column = column_named(row, name)) return *column;
        const std::size_t number = parse_whole<std::size_t>(name).value_or(0);
        if (number == 0 || number > row.fields.size()) lines.fail_at(row.line_number, "no column " + quote(name));
        return number - 1;
    };
    edge_columns columns{row.separator, row.fields.size(), find(chosen[0]), find(chosen[1])};
    if (chosen.size() == 3) columns.weight = find(chosen[2]);
    return columns;
}

/// By name where the names are clear. Else by place, if no name says otherwise.
edge_columns inferred_columns(const line_reader& lines, const top_row& row) {
    const auto sources = columns_called(row, source_names);
    const auto targets = columns_called(row, target_names);
    const auto weights = columns_called(row, weight_names);
    const std::size_t count = row.fields.size();
    const std::size_t unnamed = std::ranges::count(row.fields, "");  // such as the index of a data frame
    edge_columns columns{row.separator, count};

    if (sources.size() == 1 && targets.size() == 1 && (weights.size() == 1 || count - unnamed == 2)) {
        columns.source = sources[0];
        columns.target = targets[0];
        if (!weights.empty()) columns.weight = weights[0];
        return columns;
    }
    if (count < 2)
        lines.fail_at(row.line_number, "expected a source and a target, but found only " + quote(row.fields[0]) +
                                           ": start a title with #");
    const auto only_at = [](const auto& found, std::size_t place) {
        return found.empty() || found == std::vector{place};
    };
    if (count > 3 || unnamed > 0 || !only_at(sources, 0) || !only_at(targets, 1) || !only_at(weights, 2))
        lines.fail_at(row.line_number, "cannot tell which of the " + std::to_string(count) +
                                           " columns are the source, target and weight: " + advice);
    if (count == 3) columns.weight = 2;
    return columns;
}

/// A column of labels may stand where weights would.
void require_weights(const line_reader& lines, char separator, std::size_t column) {
    const field_list fields = split(lines.line(), separator);
    if (column < fields.size() && std::ranges::none_of(fields[column], is_digit))
        lines.fail("weight " + quote(fields[column]) + " is not a number: if that column holds no weights, " + advice);
}

}  // namespace

edge_columns read_edge_columns(line_reader& lines, const std::vector<std::string>& chosen) {
    if (chosen.size() == 1 || chosen.size() > 3)
        lines.fail_file(std::string{"two or three columns are needed: "} + advice);
    const std::optional<top_row> header = read_header(lines, chosen);
    if (lines.at_end()) lines.fail_file("holds no edges");
    const top_row row = header ? *header : current_row(lines);
    edge_columns columns = chosen.empty() ? inferred_columns(lines, row) : chosen_columns(lines, row, chosen);
    if (header && columns.weight) columns.weight_name = row.fields[*columns.weight];
    if (chosen.empty() && columns.weight) require_weights(lines, columns.separator, *columns.weight);
    return columns;
}

}  // namespace formats
