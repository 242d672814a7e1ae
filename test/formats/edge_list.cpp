#include "sample_file.hpp"

#include <random>
#include <set>

using test::graph_in;
using test::reading;

TEST_CASE("an edge list without weights has unit weights") {
    CHECK(reading("# comment\n% another\n0 1\n1\t2 # why\n") == "0>1:1 1>2:1");
}

TEST_CASE("the vertices of an edge list are its ids in rising order, however sparse") {
    for (const std::uint64_t id_mask : {0x3FFULL, 0xF0F0'0000'0000'000FULL, ~0ULL}) {
        std::mt19937_64 random{id_mask};
        std::set<formats::vertex_id> ids;
        std::ostringstream content;
        std::ostringstream edges;
        for (int edge = 0; edge < 1000; ++edge) {
            const formats::vertex_id source = random() & id_mask;
            const formats::vertex_id target = random() & id_mask;
            ids.insert({source, target});
            content << source << ' ' << target << '\n';
            edges << (edge > 0 ? " " : "") << source << '>' << target << ":1";
        }
        const auto graph = graph_in(content.str());
        CHECK(test::edges_of(graph) == edges.str());
        CHECK(graph.vertices.count() == ids.size());
        for (formats::vertex v = 0; const formats::vertex_id id : ids) REQUIRE(graph.vertices.find(id) == v++);
        CHECK_FALSE(graph.vertices.find(0x400));
    }
}

TEST_CASE("weights stay exact whole numbers until one is real") {
    const auto whole = graph_in("1 2 9223372036854775807\n2 3 9007199254740993.0\n");
    CHECK(std::get<formats::whole_weights>(whole.weights) ==
          formats::whole_weights{9223372036854775807, 9007199254740993});
    const auto real = graph_in("1 2 3\n2 3 1e-3\n3 4 5\n");
    CHECK(std::get<formats::real_weights>(real.weights) == formats::real_weights{3, 1e-3, 5});
}

TEST_CASE("edge lists as people and spreadsheets save them") {
    for (const std::string content : {
             "1,2,0.5\n2,3,4",
             "1, 2, 0.5,\n,,\n2 , 3 , 4,\n",
             "sep=;\n1;2;0.5\n2;3;4\n",
             "1.000e+00 2.000e+00 5.000e-01\n2.000e+00 3.000e+00 4.000e+00\n",
             "1|2|0.5\n2|3|4\n",
             "  1   2\t0.5\n  2   3\t4  \n",
             "1.0 2.0 .5\n002 +3 4.\n",
             "\xEF\xBB\xBFsource,target,weight\r\n1,2,0.5\r\n\r\n2,3,4\r\n",
             "\"source\",\"target\",\"weight\"\n\"1\",\"2\",\"0.5\"\n\"2\",\"3\",\"4\"\n",
             "sep=;\nRoads from Rome to Milan;;\n;;\nFrom;To;Cost (EUR, net)\n1;2;0.5\n2;3;4\n",
             "source node\ttarget node\tkm\n1\t2\t0.5\n2\t3\t4\n",
             "a b w\n1 2 0.5\n2 3 4\n",
             "source,target,weight\n# junction,junction,km\n1,2,0.5\n2,3,4\n",
             "u v w\n% in km\n1 2 0.5\n2 3 4\n",
             "weight,target,source\n0.5,2,1\n4,3,2\n",
             ",source,target,weight\n0,1,2,0.5\n1,2,3,4\n",
             "#,source,target,weight\n0,1,2,0.5\n1,2,3,4\n",
             "Label,Source,Target,Weight,Note\n\"a, \"\"b\"\", c\",1,2,0.5,x\nd,2,3,4\n",
         }) {
        CAPTURE(content);
        CHECK(reading(content) == "1>2:0.5 2>3:4");
    }
    CHECK(reading(",source,target\n0,5,6\n") == "5>6:1");
}

TEST_CASE("columns that are unclear must be chosen") {
    CHECK_REFUSED("1 2 3 4\n", ":1: cannot tell which of the 4 columns");
    CHECK_REFUSED("id,source,target\n0,1,2\n", ":1: cannot tell which of the 3 columns");
    CHECK_REFUSED("weight,a,b\n0,1,2\n", ":1: cannot tell which of the 3 columns");
    CHECK_REFUSED("from,to,cost,length\n1,2,3,4\n", ":1: cannot tell which of the 4 columns");
    CHECK(reading("1 2 3 4\n", {.columns = {"2", "1", "4"}}) == "2>1:4");
    CHECK(reading("1 2 {}\n", {.columns = {"1", "2"}}) == "1>2:1");
    CHECK(reading("x,y,cost,Length\n1,2,3,4\n", {.columns = {"x", "y", "length"}}) == "1>2:4");
    CHECK(reading("1 2 3\n", {.columns = {"1", "4"}}) == ":1: no column '4'");
    CHECK(reading("1 2 3\n", {.columns = {"1"}}).starts_with(": two or three columns are needed"));
}

TEST_CASE("a comma in a weight is never guessed at") {
    CHECK_REFUSED("1;2;1,250\n", ":1: weight '1,250' has a comma");
    CHECK_REFUSED("1 2 1,250\n", ":1: weight '1,250' has a comma");
    CHECK_REFUSED("1,2,\"1,250\"\n", ":1: weight '1,250' has a comma");
    CHECK_REFUSED("from,to,cost\n1,2,1,250\n", ":2: expected 3 columns");
    CHECK(reading("1;2;1,250\n", {.decimal_comma = true}) == "1>2:1.25");
    CHECK(reading("1;2;1.250\n", {.decimal_comma = true}).starts_with(":1: weight '1.250' has a point"));
}

TEST_CASE("edge list errors name the line and the cause") {
    for (const std::string weight : {"nan", "inf", "1e999", "0x10", "3km", "+-1"})
        CHECK_REFUSED("0 1 1.5\n1 2 " + weight, ":2: weight '" + weight + "' is not a finite number");
    CHECK_REFUSED("1 2 9223372036854775808\n", ":1: weight '9223372036854775808' is too large");
    CHECK_REFUSED("1,2,3\n2,3,\n", ":2: the weight is missing");
    CHECK_REFUSED("1,2,3\n2,,3\n", ":2: the target vertex is missing");
    CHECK_REFUSED("1 2 3\n2 3\n", ":2: expected 3 columns");
    CHECK_REFUSED("3 1\n1 2 3\n", ":2: expected 2 columns");
    CHECK_REFUSED("9E+11,2\n", ":1: source vertex '9E+11' may have been rounded");
    CHECK_REFUSED("1.5e0,2\n", ":1: source vertex '1.5e0' is not a whole number");
    CHECK_REFUSED("1,2\n#REF!,3\n", ":2: source vertex '#REF!' is not a whole number");
    CHECK_REFUSED("1 2 #N/A\n", ":1: weight '#N/A' is not a number");
    CHECK_REFUSED("from,to,state\n1,2,open\n", ":2: weight 'open' is not a number: if that column holds no weights");
    CHECK_REFUSED("1 18446744073709551616\n", ":1: target vertex '18446744073709551616' is not a whole number");
    CHECK_REFUSED("l 2 3\n2 3 4\n", ":1: 'l' starts neither an edge nor the header");
    CHECK_REFUSED("rome milan\nmilan turin\n", ":1: 'rome' starts neither an edge nor the header");
    CHECK_REFUSED("7\n1 2\n", ":1: expected a source and a target");
    CHECK_REFUSED("source,target\n", ": holds no edges");
}
