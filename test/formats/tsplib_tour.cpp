#include "formats/tsplib_tour.hpp"

#include "sample_file.hpp"

namespace {

formats::tsp_instance three_cities() {
    formats::tsp_instance instance;
    instance.name = "three";
    instance.numbers = {10, 20, 30};
    return instance;
}

/// The indices of the cities, as "021", or else the error.
std::string tour_in(std::string_view content, bool is_open = false) {
    return test::text_or_error(test::sample_file{content}, [&](const std::string& path) {
        std::string text;
        for (const int city : formats::read_tour(path, three_cities(), is_open)) text += std::to_string(city);
        return text;
    });
}

void check_refused(const std::string& content, const std::string& expected) {
    CHECK(tour_in(content).substr(0, expected.size()) == expected);
}

}  // namespace

TEST_CASE("a tour is written with the cities' numbers, and read back") {
    std::ostringstream written;
    write_tour(written, three_cities(), {0, 2, 1}, "length 7");
    CHECK(written.str() ==
          "NAME : three.tour\nCOMMENT : length 7\nTYPE : TOUR\nDIMENSION : 3\nTOUR_SECTION\n10\n30\n20\n-1\nEOF\n");
    CHECK(tour_in(written.str()) == "021");
}

TEST_CASE("a tour may end in any of TSPLIB's ways") {
    for (const std::string end : {"", " -1", "\r\n-1\r\n-1\r\n", "\nEOF"})
        CHECK(tour_in("tour_section:\n10 30\n\n020" + end) == "021");
}

TEST_CASE("only a closed tour may start away from the depot") {
    CHECK(tour_in("TOUR_SECTION\n20 10 30") == "021");
    CHECK(tour_in("TOUR_SECTION\n10 30 20", true) == "021");
    CHECK(tour_in("TOUR_SECTION\n20 10 30", true) ==
          ": an open route must start at the depot, city 10, but this one starts at 20");
}

TEST_CASE("errors in a tour name the line and the cause") {
    check_refused("NAME: t\n", ": there is no TOUR_SECTION");
    check_refused("TYPE: TSP\n", ":1: expected TYPE TOUR, but found 'TSP'");
    check_refused("DIMENSION: 4\n", ":1: DIMENSION is '4', but the instance has 3");
    check_refused("NODE_COORD_SECTION\n", ":1: 'NODE_COORD_SECTION' does not belong in a tour");
    check_refused("TOUR_SECTION\n10 15", ":2: city 15 is not in the instance");
    check_refused("TOUR_SECTION\n10 31", ":2: city 31 is not in the instance");
    check_refused("TOUR_SECTION\n10,20,30", ":2: city '10,20,30' is not a whole number");
    check_refused("TOUR_SECTION\n10 20 30\n10", ":3: city 10 is visited twice");
    check_refused("TOUR_SECTION\n10 30 -1", ": the tour visits 2 of 3 cities, and not city 20");
    check_refused("TOUR_SECTION\n10 20 30 -1\n10 30 20 -1", ":3: '10' follows the -1 that ends the tour");
    check_refused("TOUR_SECTION\n10 20 30\nTOUR_SECTION\n", ":3: expected EOF after the tour");
}
