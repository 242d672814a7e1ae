#include "formats/tsplib.hpp"

#include "sample_file.hpp"

namespace {

using formats::tsp_metric;

std::string with_points(const std::string& type, const std::string& cities, const std::string& points) {
    return "DIMENSION: " + cities + "\nEDGE_WEIGHT_TYPE: " + type + "\nNODE_COORD_SECTION\n" + points;
}

std::string with_matrix(const std::string& format, const std::string& cities, const std::string& weights) {
    return "DIMENSION: " + cities + "\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: " + format +
           "\nEDGE_WEIGHT_SECTION\n" + weights;
}

formats::tsp_instance instance_in(std::string_view content) {
    return formats::read_tsplib(test::sample_file{content}.path());
}

/// The cities as "NUMBER:X,Y,Z ", or else the error.
std::string points_in(std::string_view content) {
    return test::text_or_error(test::sample_file{content}, [](const std::string& path) {
        const formats::tsp_instance instance = formats::read_tsplib(path);
        std::ostringstream text;
        for (std::size_t city = 0; const auto [x, y, z] : instance.points)
            text << instance.numbers.at(city++) << ':' << x << ',' << y << ',' << z << ' ';
        return text.str();
    });
}

void check_refused(const std::string& content, const std::string& expected) {
    CHECK(points_in(content).substr(0, expected.size()) == expected);
}

}  // namespace

TEST_CASE("every TSPLIB weight type with coordinates gives its metric") {
    const std::pair<std::string, tsp_metric> types[] = {
        {"EUC_2D", tsp_metric::euclidean}, {"EUC_3D", tsp_metric::euclidean}, {"MAN_2D", tsp_metric::manhattan},
        {"MAN_3D", tsp_metric::manhattan}, {"MAX_2D", tsp_metric::maximum},   {"MAX_3D", tsp_metric::maximum},
        {"CEIL_2D", tsp_metric::ceiling},  {"ATT", tsp_metric::att}};
    for (const auto& [type, metric] : types) {
        const bool has_depth = type.ends_with("3D");
        const auto instance = instance_in(with_points(type, "1", has_depth ? "1 4 5 6" : "1 4 5"));
        CHECK(instance.metric == metric);
        CHECK(instance.axes == 2 + has_depth);
        CHECK(instance.points == std::vector<std::array<double, 3>>{{4, 5, has_depth ? 6.0 : 0.0}});
        CHECK(instance.display == std::vector<std::array<double, 2>>{{4, 5}});
    }
}

TEST_CASE("a TSPLIB instance as people type it") {
    const std::string typed = "\xEF\xBB\xBFname : Main St: #2 \r\nCOMMENT: a\r\ncomment: b\r\nTYPE : tsp (two)\r\n\r\n"
                              "Dimension 2\r\n# note\r\nEDGE_WEIGHT_TYPE\t:\teuc_2d \r\nNODE_COORD_SECTION:\r\n"
                              " 002\t+1.5e+02\t-.5\r\n\r\n1 0 7 # depot";
    CHECK(points_in(typed) == "1:0,7,0 2:150,-0.5,0 ");
    CHECK(instance_in(typed).name == "Main St: #2");
    CHECK(points_in(with_points("ATT", "1", "1 2 3\n eof \nanything")) == "1:2,3,0 ");
}

TEST_CASE("TSPLIB cities keep their numbers, and are sorted by them") {
    CHECK(points_in(with_points("EUC_2D", "3", "70 1 1\n0 2 2\n5000000000 3 3\n")) ==
          "0:2,2,0 70:1,1,0 5000000000:3,3,0 ");
}

TEST_CASE("the nine TSPLIB matrix formats give the same matrix") {
    const std::pair<std::string, std::string> layouts[] = {{"FULL_MATRIX", "9 1 2 3 1 9\n4 5 2 4 9 6 3 5 6 9"},
                                                           {"UPPER_ROW", "1 2 3\n4 5\n6"},
                                                           {"LOWER_ROW", "1\n2 4\n3 5 6"},
                                                           {"UPPER_DIAG_ROW", "9 1 2 3\n9 4 5\n9 6\n9"},
                                                           {"LOWER_DIAG_ROW", "9\n1 9\n2 4 9\n3 5 6 9"},
                                                           {"UPPER_COL", "1\n2 4\n3 5 6"},
                                                           {"LOWER_COL", "1 2 3\n4 5\n6"},
                                                           {"UPPER_DIAG_COL", "9\n1 9\n2 4 9\n3 5 6 9"},
                                                           {"LOWER_DIAG_COL", "9 1 2 3\n9 4 5\n9 6\n9"}};
    for (const auto& [format, weights] : layouts) {
        const auto instance = instance_in(with_matrix(format, "4", weights));
        CHECK(instance.matrix == std::vector{0, 1, 2, 3, 1, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0});
        CHECK(instance.numbers == std::vector<std::uint64_t>{1, 2, 3, 4});
        CHECK(instance.is_symmetric);
        CHECK(instance.display.empty());
        CHECK(instance_in(with_matrix(format, "1", weights.starts_with('9') ? "9" : "")).matrix == std::vector{0});
    }
}

TEST_CASE("a TSPLIB matrix is symmetric by its values, and its diagonal may hold anything") {
    const auto instance = instance_in("TYPE: TSP\n" + with_matrix("FULL_MATRIX", "2", "inf 2147483646\n1.2e1 -1"));
    CHECK(instance.matrix == std::vector{0, 2147483646, 12, 0});
    CHECK_FALSE(instance.is_symmetric);
    CHECK(instance_in("TYPE: ATSP\n" + with_matrix("FULL_MATRIX", "2", "0 3 3 0")).is_symmetric);
}

TEST_CASE("GEO becomes a matrix, and is drawn as longitude and latitude") {
    // 30 minutes of latitude are 55.7 km, and TSPLIB adds 1 before it truncates.
    const auto instance = instance_in(with_points("GEO", "3", "1 -0.30 20.45\n2 0 20.45\n3 0 20.45\n"));
    CHECK(instance.matrix == std::vector{0, 56, 56, 56, 0, 1, 56, 1, 0});
    CHECK(instance.points.empty());
    CHECK(instance.display[0][0] == doctest::Approx(20.75));
    CHECK(instance.display[0][1] == doctest::Approx(-0.5));
}

TEST_CASE("a TSPLIB matrix is drawn by either section of points") {
    const std::string matrix = with_matrix("UPPER_ROW", "2", "7\n");
    const std::vector<std::array<double, 2>> drawn{{1, 2}, {3, 4}};
    CHECK(instance_in(matrix + "DISPLAY_DATA_SECTION\n2 3 4\n1 1 2\n").display == drawn);
    CHECK(instance_in(matrix + "NODE_COORD_TYPE: THREED_COORDS\nNODE_COORD_SECTION\n1 1 2 9\n2 3 4 9").display ==
          drawn);
    check_refused(matrix + "DISPLAY_DATA_SECTION\n0 3 4\n1 1 2\n", ": there are coordinates to draw city 0");
}

TEST_CASE("what changes the TSPLIB problem is refused by name") {
    for (const std::string type : {"CVRP", "SOP", "HCP"})
        check_refused("TYPE: " + type, ":1: 'TYPE " + type + "' is not supported");
    for (const std::string type : {"XRAY1", "XRAY2", "SPECIAL"})
        check_refused("EDGE_WEIGHT_TYPE: " + type, ":1: EDGE_WEIGHT_TYPE '" + type + "' is not supported");
    for (const std::string section : {"FIXED_EDGES_SECTION", "EDGE_DATA_SECTION", "DEMAND_SECTION", "DEPOT_SECTION"})
        check_refused(with_points("ATT", "1", "1 0 0\n" + section), ":5: '" + section + "' is not supported");
    check_refused("CAPACITY: 5", ":1: 'CAPACITY' is not supported");
    check_refused("TYPE: TOUR", ":1: this is a tour");
}

TEST_CASE("errors in a TSPLIB header name the line and the cause") {
    check_refused("", ": there is no NODE_COORD_SECTION");
    check_refused("EDGE_WEIGHT_TYPE: EXPLICIT\nEOF", ": there is no EDGE_WEIGHT_SECTION");
    check_refused("1 0 0\n", ":1: expected a TSPLIB keyword");
    check_refused("DIMENSION: 1\nDIMENSION: 2", ":2: DIMENSION is given twice");
    check_refused("DIMENSION: 1 000", ":1: DIMENSION '1 000' is not a whole number");
    check_refused("NAME\u00A0: t", ":1: the keyword 'NAME\u00A0' has a character outside ASCII");
    check_refused("DIMENSION: 0", ":1: DIMENSION 0 is outside the limits");
    check_refused("DIMENSION: 1000001", ":1: DIMENSION 1000001 is outside the limits");
    check_refused("NODE_COORD_SECTION", ":1: NODE_COORD_SECTION needs DIMENSION above it");
    check_refused("DIMENSION: 1\nNODE_COORD_SECTION", ":2: NODE_COORD_SECTION needs EDGE_WEIGHT_TYPE above it");
    check_refused("NODE_COORD_SECTION 1 0 0", ":1: the data of 'NODE_COORD_SECTION' must start on the next line");
    check_refused(with_points("GEO", "30001", ""), ":3: DIMENSION 30001 is over the limit of 30000 cities for GEO");
    check_refused(with_matrix("SQUARE", "2", ""), ":3: unknown EDGE_WEIGHT_FORMAT 'SQUARE'");
    check_refused(with_matrix("FUNCTION", "2", ""), ":4: EDGE_WEIGHT_SECTION needs an EDGE_WEIGHT_FORMAT");
    check_refused(with_points("ATT", "1", "1 0 0\nEDGE_WEIGHT_SECTION"),
                  ":5: EDGE_WEIGHT_SECTION needs EDGE_WEIGHT_TYPE");
}

TEST_CASE("errors in TSPLIB coordinates name the line and the cause") {
    check_refused(with_points("ATT", "1000000", "1 0 0\nEOF"), ":3: DIMENSION is 1000000, but the section has only 1");
    check_refused(with_points("ATT", "1", "1 0 0\n2 0 0"), ":5: DIMENSION is 1, but the section has more");
    check_refused(with_points("ATT", "3", "2 0 0\n2 0 0\n1 0 0"), ":5: city 2 is listed twice");
    check_refused(with_points("ATT", "1", "one 0 0"), ":4: city 'one' is not a whole number");
    check_refused(with_points("ATT", "1", "1 0 0 0"), ":4: expected 'CITY X Y'");
    check_refused(with_points("EUC_3D", "1", "1 0 0"), ":4: expected 'CITY X Y Z'");
    check_refused(with_points("GEO", "1", "1 4823 1053"), ":4: the coordinate '4823' is out of range");
    for (const std::string bad : {"nan", "inf", "1e999", "0,5"})
        check_refused(with_points("ATT", "1", "1 0 " + bad), ":4: the coordinate '" + bad + "' is not a finite number");
}

TEST_CASE("errors in a TSPLIB matrix name the line and the cause") {
    const std::string call_for = "DIMENSION and EDGE_WEIGHT_FORMAT call for ";
    check_refused(with_matrix("FULL_MATRIX", "30000", "0 1"), ":4: " + call_for + "900000000 weights, but the section");
    check_refused(with_matrix("UPPER_ROW", "2", "1\n2"), ":6: " + call_for + "1 weights, but '2' follows them");
    for (const std::string bad : {"-1", "2147483647", "0.5", "inf"})
        check_refused(with_matrix("UPPER_ROW", "3", "1 1\n" + bad), ":6: the weight '" + bad + "' is not a whole");
}
