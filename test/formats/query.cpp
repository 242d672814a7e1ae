#include "formats/query.hpp"

#include "sample_file.hpp"

namespace {

/// The query as "NAME:ROWS ... | RELATIONS:SELECTIVITY ... | SET:ROWS ...", or else the error after the file's name.
std::string query_in(std::string_view content) {
    return test::text_or_error(test::sample_file{content}, [](const std::string& path) {
        const formats::query query = formats::read_query(path);
        std::ostringstream text;
        for (std::size_t i = 0; i < query.names.size(); ++i) text << query.names[i] << ':' << query.rows.at(i) << ' ';
        text << '|';
        for (const auto [relations, selectivity] : query.predicates) text << ' ' << relations << ':' << selectivity;
        text << " |";
        for (const auto [set, rows] : query.cardinalities) text << ' ' << set << ':' << rows;
        return text.str();
    });
}

void check_refused(const std::string& content, const std::string& expected) {
    CHECK(query_in(content).substr(0, expected.size()) == expected);
}

}  // namespace

TEST_CASE("a query keeps its relations and joins in file order, wide and repeated joins included") {
    CHECK(query_in("relation b 5\nrelation a 0\nrelation c 1e200\njoin a b .5\njoin b a 0\njoin c a b 1\n") ==
          "b:5 a:0 c:1e+200 | 3:0.5 3:0 7:1 |");
}

TEST_CASE("a query as people type it") {
    CHECK(query_in("# note\r\n\r\n RELATION\t\"line item\" +5 # big\r\nRelation o 2.0\r\nJOIN o \"line item\" 1E-1") ==
          "line item:5 o:2 | 3:0.1 |");
}

TEST_CASE("cardinalities are sorted, listed once, and give the relations their rows") {
    CHECK(query_in("2 1 4\na b\n1 0\n3 5607347034\n2 0\n1 7\n2 0\n") == "a:7 b:0 | 3:1 | 1:7 2:0 3:5.60735e+09");
    CHECK(query_in("1 0 1\na\n\n1 7\n") == "a:7 | | 1:7");
}

TEST_CASE("a query has at most 64 relations") {
    std::string relations;
    for (int i = 0; i < 64; ++i) relations += "relation r" + std::to_string(i) + " 1\n";
    CHECK(query_in(relations + "join r0 r63 1\n").ends_with("r63:1 | 9223372036854775809:1 |"));
    check_refused(relations + "relation more 1\n", ":65: more than 64 relations");
    check_refused("65 0 0\n", ":1: a query has 1 to 64 relations, not 65");
}

TEST_CASE("errors in relations and joins name the line and the cause") {
    const std::string two = "relation a 1\nrelation b 1\n";
    check_refused("# nothing\n", ": the query has no relations");
    check_refused("table a 1\n", ":1: expected 'relation NAME ROWS' or the three counts");
    check_refused("relation a 1 000\n", ":1: expected 'relation NAME ROWS'");
    check_refused("relation a 1,000\n", ":1: the row count '1,000' is not a finite number");
    check_refused("relation a -1\n", ":1: the row count '-1' is negative");
    check_refused(two + "relation a 1\n", ":3: there is already a relation 'a'");
    check_refused(two + "join a b\n", ":3: expected 'join NAME NAME SELECTIVITY'");
    check_refused(two + "join a c 1\n", ":3: unknown relation 'c'");
    check_refused(two + "join a a 1\n", ":3: a join names 'a' twice");
    check_refused(two + "join a b 2\n", ":3: the selectivity '2' is outside 0 to 1");
    check_refused(two + "join a b nan\n", ":3: the selectivity 'nan' is not a finite number");
}

TEST_CASE("errors in cardinalities name the line and the cause") {
    const std::string two = "2 1 3\na b\n0 1\n1 5\n";
    check_refused("2 1\n", ":1: expected the counts");
    check_refused("2 1 3\n", ":1: expected 2 relation names, but the file ends");
    check_refused("2 1 3\na a\n", ":2: there is already a relation 'a'");
    check_refused("2 1 3\na b\n0\n", ":3: expected two relation numbers for each of 1 joins");
    check_refused("2 1 3\na b\n1 2\n", ":3: unknown relation 2");
    check_refused(two + "4 1\n", ":5: unknown relation 2");
    check_refused(two + "0 1\n", ":5: the set 0 has no relations");
    check_refused(two + "1 6\n", ":5: the set 1 is listed above with other rows");
    check_refused(two + "2 6\n", ":1: the header declares 3 cardinalities, but the file has 2");
    check_refused(two + "3 1\n3 1\n", ": no cardinality for the set 2, which is 'b'");
}
