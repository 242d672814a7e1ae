#include "formats/grid_map.hpp"

#include "sample_file.hpp"

namespace {

constexpr const char* header = "type octile\nheight 2\nwidth 3\nmap\n";

/// The map as "3x2 LETTERS", or else the error.
std::string map_in(std::string_view content) {
    return test::text_or_error(test::sample_file{content}, [](const std::string& path) {
        const formats::grid_map map = formats::read_grid_map(path);
        return std::to_string(map.width) + 'x' + std::to_string(map.height) + ' ' + map.letters;
    });
}

void check_refused(const std::string& content, const std::string& expected) {
    CHECK(map_in(content).substr(0, expected.size()) == expected);
}

void check_rows_refused(const std::string& rows, const std::string& expected) {
    check_refused(header + rows, expected);
}

}  // namespace

TEST_CASE("a grid map is read row by row, however it was saved") {
    CHECK(map_in(header + std::string{".GS\nTW@"}) == "3x2 .GSTW@");
    CHECK(map_in("\xEF\xBB\xBF# mine\r\nWidth\t3\r\nHEIGHT 2\r\n\r\nmap\r\n  .O. \r\n@@.\t\r\n# end\r\n") ==
          "3x2 .O.@@.");
}

TEST_CASE("a grid map's side may be as long as the limit") {
    const std::string row(formats::grid_map::longest_side, '.');
    CHECK(map_in("height 1\nwidth 32768\nmap\n" + row) == "32768x1 " + row);
    check_refused("height 1\nwidth 32769\nmap\n" + row + '.',
                  ":2: the width is 32769, outside the limits of 1 to 32768");
}

TEST_CASE("a walker stays on the terrain that it starts on") {
    const formats::grid_map map{7, 1, ".GSTW@O"};
    using bytes = std::vector<std::uint8_t>;
    for (const char ground : {'.', 'G', 'S'}) CHECK(passable_for(map, ground) == bytes{1, 1, 1, 0, 0, 0, 0});
    CHECK(passable_for(map, 'T') == bytes{0, 0, 0, 1, 0, 0, 0});
    CHECK(passable_for(map, 'W') == bytes{0, 0, 0, 0, 1, 0, 0});
    CHECK(passable_for(map, '@') == bytes(7));
}

TEST_CASE("errors in a grid map's header name the line and the cause") {
    check_refused("", ": not a Moving AI map");
    check_refused("version 1\n", ":1: this is a scenario");
    check_refused("type hex\n", ":1: the type is 'hex'");
    check_refused("height 1\nwidth 2\n..\n", ":3: expected 'type octile'");
    check_refused("height 1\nmap\n", ":2: the height and the width must come before");
    check_refused("height 1\nheight 1\n", ":2: the height is given twice");
    check_refused("height 0\n", ":1: the height is 0, outside");
    check_refused("height 4294967297\n", ":1: the height is 4294967297, outside");
    check_refused("height -1\n", ":1: height '-1' is not a whole number");
    check_refused("height 32768\nwidth 32768\nmap\n", ":3: the file ends after 0 rows, but the height is 32768");
}

TEST_CASE("errors in a grid map's rows name the line and the cause") {
    check_rows_refused("...\n..\n", ":6: the row has 2 letters, but the width is 3");
    check_rows_refused("....\n...\n", ":5: the row has 4 letters");
    check_rows_refused("...\n.x.\n", ":6: unknown letter at x = 1, the first of 'x.'");
    check_rows_refused("...\n###\n", ":6: unknown letter at x = 0");
    check_rows_refused("...\n\n", ":5: the file ends after 1 rows");
    check_rows_refused("...\n...\n...\n", ":7: there are more rows than the height");
}
