#include "formats/tsplib_tour.hpp"

#include "formats/error.hpp"
#include "formats/numbers.hpp"
#include "formats/tsplib_syntax.hpp"

#include <algorithm>

namespace formats {
namespace {

/// Stops at the line of TOUR_SECTION.
void read_header(line_reader& lines, std::size_t cities) {
    for (; const auto entry = find_tsplib_entry(lines); lines.advance()) {
        const std::string& keyword = entry->keyword;
        if (keyword == "TOUR_SECTION") return;
        if (keyword == "TYPE") {
            if (entry->choice() != "TOUR") lines.fail("expected TYPE TOUR, but found " + quote(entry->value));
        } else if (keyword == "DIMENSION") {
            if (read_unsigned(lines, entry->value, keyword) != cities)
                lines.fail("DIMENSION is " + quote(entry->value) + ", but the instance has " + std::to_string(cities));
        } else if (keyword != "NAME" && keyword != "COMMENT") {
            lines.fail(quote(keyword) + " does not belong in a tour");
        }
    }
    lines.fail_file("there is no TOUR_SECTION");
}

int read_city(const line_reader& lines, std::string_view field, const std::vector<std::uint64_t>& numbers) {
    const std::uint64_t number = read_unsigned(lines, field, "city");
    const auto found = std::ranges::lower_bound(numbers, number);
    if (found == numbers.end() || *found != number)
        lines.fail("city " + std::to_string(number) + " is not in the instance, whose numbers go from " +
                   std::to_string(numbers.front()) + " to " + std::to_string(numbers.back()));
    return static_cast<int>(found - numbers.begin());
}

std::vector<int> read_cities(line_reader& lines, const std::vector<std::uint64_t>& numbers) {
    std::vector<int> tour;
    std::vector<bool> is_visited(numbers.size());
    bool has_ended = false;
    field_list fields;
    for (lines.advance(); find_tsplib_data(lines, fields); lines.advance()) {
        for (const std::string_view field : fields) {
            if (parse_whole<int>(field) == -1) {
                has_ended = true;
                continue;
            }
            if (has_ended) lines.fail(quote(field) + " follows the -1 that ends the tour: a file may hold only one");
            const int city = read_city(lines, field, numbers);
            if (is_visited[city]) lines.fail("city " + std::to_string(numbers[city]) + " is visited twice");
            is_visited[city] = true;
            tour.push_back(city);
        }
    }
    if (tour.size() < numbers.size()) {
        const auto missed = std::find(is_visited.begin(), is_visited.end(), false) - is_visited.begin();
        lines.fail_file("the tour visits " + std::to_string(tour.size()) + " of " + std::to_string(numbers.size()) +
                        " cities, and not city " + std::to_string(numbers[missed]));
    }
    return tour;
}

}  // namespace

std::vector<int> read_tour(const std::string& path, const tsp_instance& instance, bool is_open) {
    line_reader lines{path};
    read_header(lines, instance.size());
    std::vector<int> tour = read_cities(lines, instance.numbers);
    if (find_tsplib_entry(lines)) lines.fail("expected EOF after the tour, but found " + quote(lines.line()));
    if (is_open && tour.front() != 0)
        lines.fail_file("an open route must start at the depot, city " + std::to_string(instance.numbers.front()) +
                        ", but this one starts at " + std::to_string(instance.numbers[tour.front()]));
    std::ranges::rotate(tour, std::ranges::find(tour, 0));
    return tour;
}

void write_tour(std::ostream& out, const tsp_instance& instance, const std::vector<int>& tour,
                const std::string& comment) {
    if (!instance.name.empty()) out << "NAME : " << instance.name << ".tour\n";
    out << "COMMENT : " << comment << "\nTYPE : TOUR\nDIMENSION : " << tour.size() << "\nTOUR_SECTION\n";
    for (const int city : tour) out << instance.numbers[city] << '\n';
    out << "-1\nEOF\n";
}

}  // namespace formats
