#include "formats/scenario.hpp"

#include "formats/error.hpp"
#include "formats/fields.hpp"
#include "formats/line_reader.hpp"
#include "formats/numbers.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace formats {
namespace {

/// The fields after the map's name, which are counted from the end because the name may hold blanks.
constexpr std::size_t number_count = 7;
constexpr std::size_t field_count = 2 + number_count;

field_list split_query(std::string_view line) {
    for (const char separator : {'\t', ';', '|', ','}) {
        if (std::cmp_less(std::ranges::count(line, separator), field_count - 1)) continue;
        field_list fields = split(line, separator);
        if (fields.size() > field_count) std::erase(fields, "");
        return fields;
    }
    return split(line);
}

/// Fails if the line names a version other than 1, whose columns would be others.
bool is_version(const line_reader& lines) {
    constexpr std::string_view keyword = "version";
    constexpr std::string_view punctuation = " \t,;|\"";
    std::string line = lower_case(lines.line());
    line.erase(0, line.find_first_not_of(punctuation));
    if (!line.starts_with(keyword)) return false;
    line.erase(0, line.find_first_not_of(punctuation, keyword.size()));
    if (parse_whole<int>(line.substr(0, line.find_first_of(punctuation))) != 1)
        lines.fail("expected 'version 1', but found " + quote(lines.line()));
    return true;
}

grid_cell read_endpoint(const line_reader& lines, const grid_map& map, const std::string& role,
                        std::span<const std::string_view> fields) {
    const std::uint64_t x = read_unsigned(lines, fields[0], role + " x");
    const std::uint64_t y = read_unsigned(lines, fields[1], role + " y");
    if (const auto fault = endpoint_fault(map, x, y)) lines.fail("the " + role + ' ' + *fault);
    return {static_cast<int>(x), static_cast<int>(y)};
}

void add_query(const line_reader& lines, const grid_map& map, const field_list& fields, scenario& read) {
    // A number before the width could be part of the name, or an extra column that shifts all the others.
    const bool is_ambiguous = fields.size() > field_count && parse_real(fields[fields.size() - number_count - 1]);
    if (fields.size() < field_count || is_ambiguous || !parse_real(fields[0]))
        lines.fail("expected 'BUCKET MAP WIDTH HEIGHT START_X START_Y GOAL_X GOAL_Y LENGTH', but found " +
                   quote(lines.line()));
    const auto numbers = std::span{fields}.last(number_count);
    const std::uint64_t width = read_unsigned(lines, numbers[0], "width");
    const std::uint64_t height = read_unsigned(lines, numbers[1], "height");
    if (std::cmp_not_equal(width, map.width) || std::cmp_not_equal(height, map.height))
        lines.fail("the query is for a map of width " + std::to_string(width) + " and height " +
                   std::to_string(height) + ", but this one has " + std::to_string(map.width) + " and " +
                   std::to_string(map.height));
    read.queries.push_back({read_endpoint(lines, map, "start", numbers.subspan(2)),
                            read_endpoint(lines, map, "goal", numbers.subspan(4))});
    const std::optional<double> length = parse_real(numbers.back());
    if (!length) lines.fail("length " + quote(numbers.back()) + " is not a number such as 12.5");
    read.stated_lengths.push_back(*length);
}

}  // namespace

scenario read_scenario(const std::string& path, const grid_map& map) {
    scenario read;
    line_reader lines{path};
    for (; !lines.at_end(); lines.advance()) {
        if (is_comment(lines.line()) || lines.line().starts_with("sep=") || is_version(lines)) continue;
        if (const field_list fields = split_query(lines.line()); !fields.empty()) add_query(lines, map, fields, read);
    }
    if (read.queries.empty()) lines.fail_file("holds no queries");
    return read;
}

}  // namespace formats
