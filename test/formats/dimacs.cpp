#include "sample_file.hpp"

using test::graph_in;
using test::reading;

TEST_CASE("DIMACS keeps arcs in file order, with loops, parallel arcs and isolated vertices") {
    const auto graph = graph_in("c roads\np sp 5 4\nc arcs\na 2 1 7\na 1 1 0\na 2 1 -3\na 1 4 +2\n");
    CHECK(test::edges_of(graph) == "2>1:7 1>1:0 2>1:-3 1>4:2");
    CHECK(graph.sources == std::vector<formats::vertex>{1, 0, 1, 0});
    CHECK(graph.vertices.count() == 5);
    CHECK(graph.vertices.find(5) == 4);
    CHECK_FALSE(graph.vertices.find(0));
    CHECK_FALSE(graph.vertices.find(6));
    CHECK(graph_in("p sp 1 0\n").vertices.count() == 1);
}

TEST_CASE("DIMACS as people type it") { CHECK(reading("c-----\n\n  P  SP 2 1 \n# note\n\tA\t1\t2\t7") == "1>2:7"); }

TEST_CASE("PACE lists each edge once, until the reverse arcs are added") {
    auto graph = graph_in("p tw 3 2\n1 2\n3 2\n");
    CHECK(test::edges_of(graph) == "1-2:1 3-2:1");
    formats::add_reverse_arcs(graph);
    formats::add_reverse_arcs(graph);
    CHECK(test::edges_of(graph) == "1>2:1 3>2:1 2>1:1 2>3:1");
}

TEST_CASE("DIMACS errors name the line and the cause") {
    CHECK_REFUSED("p sp 2 1\n\na 1 3 1\n", ":3: vertex 3 is out of range");
    CHECK_REFUSED("p sp 2 1\na 0 1 1\n", ":2: vertex 0 is out of range");
    CHECK_REFUSED("p sp 2 1\na -1 1 1\n", ":2: vertex '-1' is not a whole number");
    CHECK_REFUSED("p sp 2 1\na 1 2\n", ":2: expected 'a SOURCE TARGET WEIGHT'");
    CHECK_REFUSED("p sp 2 1\na 1 2 1 000\n", ":2: expected 'a SOURCE TARGET WEIGHT'");
    CHECK_REFUSED("p tw 2 1\n1 2 5\n", ":2: expected 'VERTEX VERTEX'");
    CHECK_REFUSED("p sp 2 1\na 1 2 1\na 2 1 1\n", ":3: more edges than the 1");
    CHECK_REFUSED("a 1 2 1\n", ":1: expected 'p sp");
    CHECK_REFUSED("p max 2 1\n", ":1: expected 'p sp");
    CHECK_REFUSED("c nothing\n", ": expected 'p sp");
}

TEST_CASE("a header cannot promise more than its file holds") {
    CHECK_REFUSED("p sp 3 2\na 1 2 1\n", ":1: the header declares 2 edges, but the file ends after 1");
    CHECK_REFUSED("p sp 3 18446744073709551615\na 1 2 1\n", ":1: the header declares 18446744073709551615 edges");
    CHECK_REFUSED("p sp 2147483648 1\na 1 2 1\n", ":1: 2147483648 vertices are more than the limit");
    CHECK_REFUSED("p sp 67108867 1\na 1 2 1\n", ":1: the header declares 67108867 vertices for 1 edges");
    CHECK(reading("p sp 67108866 1\na 1 2 1\n") == "1>2:1");
    CHECK_REFUSED("p sp 0 0\n", ":1: the graph has no vertices");
}
