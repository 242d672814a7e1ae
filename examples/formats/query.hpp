// Join queries, in either of the formats of docs/programs.md. In a set of relations, bit i is relation i.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace formats {

struct query_predicate {
    std::uint64_t relations;
    double selectivity;
};

struct query_cardinality {
    std::uint64_t set;
    double rows;
};

struct query {
    std::vector<std::string> names;
    std::vector<double> rows;
    /// Where there are cardinalities, every selectivity is 1.
    std::vector<query_predicate> predicates;
    /// Sorted by set. Empty for a file of `relation` and `join` lines.
    std::vector<query_cardinality> cardinalities;
};

/// The content tells the format. Throws formats::error.
query read_query(const std::string& path);

}  // namespace formats
