#include "sample_file.hpp"

using test::reading;

namespace {

std::string matrix(const std::string& kind, const std::string& body) {
    return "%%MatrixMarket matrix coordinate " + kind + '\n' + body;
}

}  // namespace

TEST_CASE("Matrix Market entries are arcs, explicit zeros too") {
    CHECK(reading(matrix("real general", "% note\n\n3 3 3\n1 2 .5\n2 3 0\n3 1 -2.5E+01\n")) == "1>2:0.5 2>3:0 3>1:-25");
    CHECK(reading(matrix("Integer SYMMETRIC", "3 3 2\n2 1 4\n3 3 5\n")) == "2-1:4 3-3:5");
    CHECK(reading(matrix("pattern symmetric", "2 2 1\n2 1\n")) == "2-1:1");
}

TEST_CASE("a Matrix Market banner may follow a comment or have one percent sign") {
    CHECK(reading("% MatrixMarket export\n%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n") == "2-1:1");
}

TEST_CASE("matrices that are no graphs are refused") {
    CHECK_REFUSED("%%MatrixMarket matrix array real general\n1 1\n5\n", ":1: a graph needs the layout coordinate");
    CHECK_REFUSED(matrix("complex general", "1 1 0\n"), ":1: a graph needs the field");
    CHECK_REFUSED(matrix("real skew-symmetric", "1 1 0\n"), ":1: a graph needs the symmetry");
    CHECK_REFUSED(matrix("real general", "2 3 0\n"), ":2: a graph needs a square matrix, not 2 by 3");
    CHECK_REFUSED(matrix("real general", "0002 3.000 0\n"), ":2: a graph needs a square matrix, not 2 by 3");
}

TEST_CASE("Matrix Market errors name the line and the cause") {
    CHECK_REFUSED(matrix("real", "1 1 0\n"), ":1: expected '%%MatrixMarket");
    CHECK_REFUSED(matrix("real general", "% nothing\n"), ": ends before the line");
    CHECK_REFUSED(matrix("real general", "2 2\n"), ":2: expected 'ROWS COLUMNS ENTRIES'");
    CHECK_REFUSED(matrix("real general", "2 2 1\n1 2\n"), ":3: expected 'ROW COLUMN VALUE'");
    CHECK_REFUSED(matrix("pattern general", "2 2 1\n1 2 3\n"), ":3: expected 'ROW COLUMN'");
    CHECK_REFUSED(matrix("real general", "2 2 2\n1 2 3\n"), ":2: the header declares 2 edges");
    CHECK_REFUSED(test::sample_file("2 2 1\n1 2 3\n", "g.mtx"), ":1: expected a banner");
}
