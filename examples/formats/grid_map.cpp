#include "formats/grid_map.hpp"

#include "formats/error.hpp"
#include "formats/fields.hpp"
#include "formats/line_reader.hpp"
#include "formats/numbers.hpp"

#include <algorithm>
#include <utility>

namespace formats {
namespace {

void read_side(const line_reader& lines, const std::string& keyword, std::string_view field, int& side) {
    if (side != 0) lines.fail("the " + keyword + " is given twice");
    const std::uint64_t cells = read_unsigned(lines, field, keyword);
    if (cells < 1 || cells > grid_map::longest_side)
        lines.fail("the " + keyword + " is " + std::to_string(cells) + ", outside the limits of 1 to " +
                   std::to_string(grid_map::longest_side));
    side = static_cast<int>(cells);
}

/// Stops at the line "map".
grid_map read_header(line_reader& lines) {
    grid_map map;
    for (; !lines.at_end(); lines.advance()) {
        const field_list fields = split(lines.line());
        if (is_comment(lines.line()) || fields.empty()) continue;
        const std::string keyword = lower_case(fields[0]);
        if (keyword == "map" && fields.size() == 1) {
            if (map.height == 0 || map.width == 0) lines.fail("the height and the width must come before 'map'");
            return map;
        }
        if (keyword == "version") lines.fail("this is a scenario, where a map was expected");
        if (fields.size() != 2 || (keyword != "type" && keyword != "height" && keyword != "width"))
            lines.fail("expected 'type octile', 'height H', 'width W' or 'map', but found " + quote(lines.line()));
        if (keyword != "type")
            read_side(lines, keyword, fields[1], keyword == "height" ? map.height : map.width);
        else if (lower_case(fields[1]) != "octile")
            lines.fail("the type is " + quote(fields[1]) + ", but only octile maps are read");
    }
    lines.fail_file("not a Moving AI map: there is no line 'map'");
}

std::string_view read_row(const line_reader& lines, int width) {
    std::string_view row = lines.line();
    while (is_blank(row.back())) row.remove_suffix(1);
    const auto x = std::ranges::find_if(row, [](char letter) { return !terrain_of(letter); }) - row.begin();
    if (x != std::ssize(row))
        lines.fail("unknown letter at x = " + std::to_string(x) + ", the first of " + quote(row.substr(x)) +
                   ": a map's letters are . G S T W @ O");
    if (std::ssize(row) != width)
        lines.fail("the row has " + std::to_string(row.size()) + " letters, but the width is " + std::to_string(width));
    return row;
}

}  // namespace

grid_map read_grid_map(const std::string& path) {
    line_reader lines{path};
    grid_map map = read_header(lines);
    // The letters grow with the rows that are really there, so a header alone allocates nothing.
    for (int y = 0; y < map.height; ++y) {
        const std::uint64_t last_line = lines.line_number();
        lines.advance();
        if (lines.at_end())
            lines.fail_at(last_line, "the file ends after " + std::to_string(y) + " rows, but the height is " +
                                         std::to_string(map.height));
        map.letters += read_row(lines, map.width);
    }
    for (lines.advance(); !lines.at_end(); lines.advance())
        if (!is_comment(lines.line()))
            lines.fail("there are more rows than the height, which is " + std::to_string(map.height));
    return map;
}

std::vector<std::uint8_t> passable_for(const grid_map& map, char letter) {
    const std::optional<terrain> home = terrain_of(letter);
    std::vector<std::uint8_t> passable(map.letters.size());
    if (home != terrain::wall)
        std::ranges::transform(map.letters, passable.begin(), [&](char each) { return terrain_of(each) == home; });
    return passable;
}

std::optional<std::string> endpoint_fault(const grid_map& map, std::uint64_t x, std::uint64_t y) {
    const auto name = [&] { return std::to_string(x) + ',' + std::to_string(y); };
    if (std::cmp_greater_equal(x, map.width) || std::cmp_greater_equal(y, map.height))
        return name() + " is off the map, which goes from 0,0 to " + to_string({map.width - 1, map.height - 1});
    const char letter = map.letter_at({static_cast<int>(x), static_cast<int>(y)});
    if (terrain_of(letter) == terrain::wall) return name() + " is a wall ('" + letter + "')";
    return std::nullopt;
}

}  // namespace formats
