#include "formats/scenario.hpp"

#include "sample_file.hpp"

namespace {

/// The queries on a map of 3 by 2 cells, as "0,0>2,1:2.5 ", or else the error.
std::string queries_in(std::string_view content) {
    return test::text_or_error(test::sample_file{content}, [](const std::string& path) {
        const formats::scenario read = formats::read_scenario(path, {3, 2, ".TO@W."});
        std::ostringstream text;
        for (std::size_t index = 0; index < read.queries.size(); ++index)
            text << to_string(read.queries[index].start) << '>' << to_string(read.queries[index].goal) << ':'
                 << read.stated_lengths.at(index) << ' ';
        return text.str();
    });
}

void check_refused(const std::string& line, const std::string& expected) {
    CHECK(queries_in("version 1\n" + line).substr(0, expected.size()) == expected);
}

}  // namespace

TEST_CASE("a scenario keeps its order, and may start in trees or water") {
    CHECK(queries_in("version 1.0\r\n7 m 3 2 1 0 1 1 0\r\n\r\n# next\r\n0 m 3 2 0 0 2 1 2.5") ==
          "1,0>1,1:0 0,0>2,1:2.5 ");
}

TEST_CASE("a scenario's separators and the name of its map do not matter") {
    for (const char* content :
         {"0\tlevel 2\t3\t2\t0\t0\t2\t1\t2.5", "0 my maps/a,b.map 3 2 0 0 2 1 2.5", "0 \"level 2\" 3 2 0 0 2 1 2.5",
          "0\t\tm\t\t3\t2\t\t0\t0\t\t2\t1\t2.5", "version 1,,,,,,,,\n0,m,3,2,0,0,2,1,2.5\n,,,,,,,,",
          "Version;1\n0;;3;2;0;0;2;1;2.5", "0;m;3;2;;0;0;2;1;2.5"})
        CHECK(queries_in(content) == "0,0>2,1:2.5 ");
}

TEST_CASE("errors in a scenario name the line and the cause") {
    check_refused("", ": holds no queries");
    check_refused("version 2", ":2: expected 'version 1'");
    check_refused("0 m 3 2 0 0 2 1", ":2: expected 'BUCKET MAP");
    check_refused("0 m 3 3 2 0 0 2 1 2.5", ":2: expected 'BUCKET MAP");
    check_refused("0 m 2 3 0 0 1 1 1", ":2: the query is for a map of width 2 and height 3, but this one has 3 and 2");
    check_refused("0 m 3 2 3 0 0 0 1", ":2: the start 3,0 is off the map, which goes from 0,0 to 2,1");
    check_refused("0 m 3 2 0 0 0 4294967296 1", ":2: the goal 0,4294967296 is off the map");
    check_refused("0 m 3 2 -1 0 0 0 1", ":2: start x '-1' is not a whole number");
    check_refused("0 m 3 2 0 1 0 0 1", ":2: the start 0,1 is a wall ('@')");
    check_refused("0 m 3 2 0 0 2 0 1", ":2: the goal 2,0 is a wall ('O')");
    check_refused("0 m 3 2 0 0 2 1 2,5", ":2: length '2,5' is not a number");
}
