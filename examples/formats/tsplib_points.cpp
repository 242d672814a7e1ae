#include "formats/tsplib_points.hpp"

#include "formats/error.hpp"
#include "formats/numbers.hpp"
#include "formats/tsplib_syntax.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace formats {
namespace {

struct listed_city {
    std::uint64_t number;
    std::uint64_t line_number;
    std::array<double, 3> point;
};

listed_city read_city(const line_reader& lines, const field_list& fields, int axes, double largest_coordinate) {
    if (std::cmp_not_equal(fields.size(), 1 + axes))
        lines.fail(std::string{"expected 'CITY X Y"} + (axes == 3 ? " Z" : "") + "', but found " + quote(lines.line()));
    listed_city city{read_unsigned(lines, fields[0], "city"), lines.line_number(), {}};
    for (int axis = 0; axis < axes; ++axis) {
        const std::string_view field = fields[1 + axis];
        const auto coordinate = parse_real(field);
        if (!coordinate) lines.fail("the coordinate " + quote(field) + " is not a finite number, such as -1234.5");
        if (std::abs(*coordinate) > largest_coordinate)
            lines.fail("the coordinate " + quote(field) + " is out of range for the EDGE_WEIGHT_TYPE");
        city.point[axis] = *coordinate;
    }
    return city;
}

}  // namespace

numbered_points read_tsplib_points(line_reader& lines, std::size_t count, int axes, double largest_coordinate) {
    const std::uint64_t section_line = lines.line_number();
    const std::string declared = "DIMENSION is " + std::to_string(count);
    std::vector<listed_city> cities;
    field_list fields;
    for (lines.advance(); find_tsplib_data(lines, fields); lines.advance()) {
        cities.push_back(read_city(lines, fields, axes, largest_coordinate));
        if (cities.size() > count) lines.fail(declared + ", but the section has more cities");
    }
    if (cities.size() < count)
        lines.fail_at(section_line, declared + ", but the section has only " + std::to_string(cities.size()));

    std::ranges::sort(cities, {}, [](const listed_city& city) { return std::pair{city.number, city.line_number}; });
    numbered_points sorted;
    for (const listed_city& city : cities) {
        if (!sorted.numbers.empty() && sorted.numbers.back() == city.number)
            lines.fail_at(city.line_number, "city " + std::to_string(city.number) + " is listed twice");
        sorted.numbers.push_back(city.number);
        sorted.points.push_back(city.point);
    }
    return sorted;
}

}  // namespace formats
