#include "formats/query.hpp"

#include "formats/error.hpp"
#include "formats/numbers.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <span>
#include <utility>

namespace formats {
namespace {

constexpr std::size_t max_relations = 64;

constexpr std::uint64_t only(std::size_t relation) { return std::uint64_t{1} << relation; }

class query_reader {
public:
    explicit query_reader(const std::string& path) : lines_(path) { find_record(); }

    query read() && {
        if (lines_.at_end()) lines_.fail_file("the query has no relations");
        if (parse_real(fields_[0]))
            read_counted();
        else
            for (; !lines_.at_end(); next_record()) read_statement();
        return std::move(query_);
    }

private:
    /// Moves to the next line with fields, which may be the current one.
    void find_record() {
        for (; !lines_.at_end(); lines_.advance()) {
            split(lines_.line(), blanks, fields_);
            if (!fields_.empty() && !is_comment(lines_.line())) return;
        }
        fields_.clear();
    }

    void next_record() {
        lines_.advance();
        find_record();
    }

    void expect(bool holds, const std::string& form) const {
        if (holds) return;
        if (lines_.at_end()) lines_.fail("expected " + form + ", but the file ends");
        lines_.fail("expected " + form + ", but found " + quote(lines_.line()));
    }

    double read_real(std::string_view field, const std::string& what) const {
        if (const auto value = parse_real(field)) return *value + 0.0;  // -0 is 0
        lines_.fail(what + ' ' + quote(field) + " is not a finite number such as 1200, 0.5 or 1e-6");
    }

    double read_rows(std::string_view field) const {
        const double rows = read_real(field, "the row count");
        if (rows < 0) lines_.fail("the row count " + quote(field) + " is negative");
        return rows;
    }

    std::size_t index_of(std::string_view name) const {
        return std::ranges::find(query_.names, name) - query_.names.begin();
    }

    void add_name(std::string_view name) {
        if (index_of(name) < query_.names.size()) lines_.fail("there is already a relation " + quote(name));
        if (query_.names.size() == max_relations) lines_.fail("more than 64 relations, which is the limit");
        query_.names.emplace_back(name);
    }

    void add_to_join(std::uint64_t& relations, std::size_t relation) const {
        if ((relations & only(relation)) != 0)
            lines_.fail("a join names " + quote(query_.names[relation]) + " twice: a self-join needs two relations");
        relations |= only(relation);
    }

    void read_statement() {
        const std::string keyword = lower_case(fields_[0]);
        if (keyword == "join") {
            read_join();
            return;
        }
        const std::string other =
            query_.names.empty() ? "the three counts of a header" : "'join NAME NAME SELECTIVITY'";
        expect(keyword == "relation", "'relation NAME ROWS' or " + other + ", with blanks between the fields");
        expect(fields_.size() == 3, "'relation NAME ROWS'");
        add_name(fields_[1]);
        query_.rows.push_back(read_rows(fields_[2]));
    }

    void read_join() {
        expect(fields_.size() >= 4, "'join NAME NAME SELECTIVITY'");
        query_predicate predicate{0, read_real(fields_.back(), "the selectivity")};
        if (predicate.selectivity < 0 || predicate.selectivity > 1)
            lines_.fail("the selectivity " + quote(fields_.back()) + " is outside 0 to 1");
        for (const std::string_view name : std::span(fields_).subspan(1, fields_.size() - 2)) {
            const std::size_t relation = index_of(name);
            if (relation == query_.names.size())
                lines_.fail("unknown relation " + quote(name) + ": no 'relation' line above has that name");
            add_to_join(predicate.relations, relation);
        }
        query_.predicates.push_back(predicate);
    }

    void read_counted() {
        expect(fields_.size() == 3 && parse_real(fields_[2]),
               "the counts 'RELATIONS JOINS CARDINALITIES' and nothing else");
        const std::uint64_t header_line = lines_.line_number();
        const std::uint64_t relations = read_unsigned(lines_, fields_[0], "number of relations");
        const std::uint64_t joins = read_unsigned(lines_, fields_[1], "number of joins");
        const std::uint64_t declared = read_unsigned(lines_, fields_[2], "number of cardinalities");
        if (relations == 0 || relations > max_relations)
            lines_.fail("a query has 1 to 64 relations, not " + std::to_string(relations));

        next_record();
        expect(fields_.size() == relations, std::to_string(relations) + " relation names");
        for (const std::string_view name : fields_) add_name(name);
        if (joins > 0) read_numbered_joins(joins);
        if (const std::uint64_t found = read_cardinalities(); found != declared) {
            lines_.fail_at(header_line, "the header declares " + std::to_string(declared) +
                                            " cardinalities, but the file has " + std::to_string(found));
        }
        take_rows_from_cardinalities();
    }

    void read_numbered_joins(std::uint64_t joins) {
        next_record();
        expect(fields_.size() % 2 == 0 && fields_.size() / 2 == joins,
               "two relation numbers for each of " + std::to_string(joins) + " joins");
        query_.predicates.resize(joins, {0, 1});
        for (std::size_t at = 0; at < fields_.size(); ++at) {
            const std::uint64_t relation = read_unsigned(lines_, fields_[at], "relation number");
            if (relation >= query_.names.size()) fail_unknown_number(relation);
            add_to_join(query_.predicates[at / 2].relations, relation);
        }
    }

    /// Returns the number of lines, repeats included.
    std::uint64_t read_cardinalities() {
        std::map<std::uint64_t, double> rows_by_set;
        std::uint64_t count = 0;
        for (next_record(); !lines_.at_end(); next_record(), ++count) {
            expect(fields_.size() == 2, "'SET ROWS'");
            const std::uint64_t set = read_unsigned(lines_, fields_[0], "set");
            if (set == 0) lines_.fail("the set 0 has no relations");
            const std::size_t highest = std::bit_width(set) - 1;
            if (highest >= query_.names.size()) fail_unknown_number(highest);
            const double rows = read_rows(fields_[1]);
            if (rows_by_set.emplace(set, rows).first->second != rows)
                lines_.fail("the set " + std::to_string(set) + " is listed above with other rows");
        }
        for (const auto& [set, rows] : rows_by_set) query_.cardinalities.push_back({set, rows});
        return count;
    }

    void take_rows_from_cardinalities() {
        for (const std::string& name : query_.names) {
            const std::uint64_t set = only(query_.rows.size());
            const auto found = std::ranges::find(query_.cardinalities, set, &query_cardinality::set);
            if (found == query_.cardinalities.end())
                lines_.fail_file("no cardinality for the set " + std::to_string(set) + ", which is " + quote(name));
            query_.rows.push_back(found->rows);
        }
    }

    [[noreturn]] void fail_unknown_number(std::uint64_t relation) const {
        lines_.fail("unknown relation " + std::to_string(relation) + ": they are numbered from 0 to " +
                    std::to_string(query_.names.size() - 1));
    }

    line_reader lines_;
    field_list fields_;
    query query_;
};

}  // namespace

query read_query(const std::string& path) { return query_reader{path}.read(); }

}  // namespace formats
