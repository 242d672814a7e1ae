#include "formats/qubo.hpp"

#include "formats/error.hpp"
#include "formats/fields.hpp"
#include "formats/line_reader.hpp"
#include "formats/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace formats {
namespace {

constexpr std::uint64_t past_whole_limit = qubo_model::most_whole_magnitude + 1;
constexpr std::string_view coefficient_names[] = {"bias", "coefficient", "coeff", "coef", "value",
                                                  "val",  "weight",      "data",  "q",    "w"};

/// The magnitude of a valid real number, if it is whole, and at most past_whole_limit.
/// It comes from the digits, because a double would round it from 2^53 up.
std::optional<std::uint64_t> whole_magnitude(std::string_view number) {
    const std::size_t exponent_at = std::min(number.find_first_of("eE"), number.size());
    std::string digits{number.substr(0, exponent_at)};
    auto places = static_cast<std::int64_t>(std::ranges::count_if(digits.substr(0, digits.find('.')), is_digit));
    std::erase_if(digits, [](char c) { return !is_digit(c); });
    const std::size_t last_nonzero = digits.find_last_not_of('0');
    if (last_nonzero == std::string::npos) return 0;
    if (exponent_at < number.size()) places += parse_whole<int>(number.substr(exponent_at + 1)).value_or(0);
    if (std::cmp_greater_equal(last_nonzero, places)) return std::nullopt;
    digits.resize(places, '0');
    return std::min(parse_whole<std::uint64_t>(digits).value_or(past_whole_limit), past_whole_limit);
}

/// Sums the terms both as integers and as reals, since the last line may be the first with a fraction.
class term_sums {
public:
    explicit term_sums(const line_reader& lines) : lines_(lines) {}

    bool empty() const { return sums_.empty(); }

    void add(const field_list& fields) {
        const std::uint64_t first = read_variable(fields[0]);
        const std::uint64_t second = read_variable(fields[1]);
        add_coefficient(sums_[std::minmax(first, second)], fields[2]);
    }

    qubo_model finish(bool is_spin) const {
        if (empty()) lines_.fail_file("holds no terms");
        if (all_whole_ && whole_magnitude_ == past_whole_limit)
            lines_.fail_file("the magnitudes of the coefficients add up to more than 2^59, the limit for whole "
                             "numbers: scale them down");
        if (real_magnitude_ >= qubo_model::real_magnitude_limit)
            lines_.fail_file("the magnitudes of the coefficients add up to 1e300 or more: scale them down");
        qubo_model model{is_spin, {numbers_.begin(), numbers_.end()}, {}};
        if (all_whole_)
            model.coefficients = matrix_of(&sum::whole);
        else
            model.coefficients = matrix_of(&sum::real);
        return model;
    }

private:
    struct sum {
        std::int64_t whole = 0;
        double real = 0;
    };

    std::uint64_t read_variable(std::string_view field) {
        const std::uint64_t number = read_unsigned(lines_, field, "variable");
        numbers_.insert(number);
        if (numbers_.size() > qubo_model::most_variables)
            lines_.fail("too many variables: an exhaustive search takes at most " +
                        std::to_string(qubo_model::most_variables));
        return number;
    }

    void add_coefficient(sum& term, std::string_view field) {
        const std::optional<double> real = parse_real(field);
        if (!real)
            lines_.fail("coefficient " + quote(field) + " is not a number in the range of a double" +
                        (field.find(',') == std::string_view::npos ? "" : ": use a decimal point, and no commas"));
        term.real += *real;
        real_magnitude_ += std::abs(*real);

        const std::optional<std::uint64_t> magnitude = whole_magnitude(field);
        all_whole_ = all_whole_ && magnitude;
        if (!magnitude) return;
        whole_magnitude_ = std::min(whole_magnitude_ + *magnitude, past_whole_limit);
        if (whole_magnitude_ < past_whole_limit)
            term.whole += static_cast<std::int64_t>(*magnitude) * (*real < 0 ? -1 : 1);
    }

    template <class Number>
    std::vector<Number> matrix_of(Number sum::* part) const {
        const auto index = [&](std::uint64_t number) { return std::distance(numbers_.begin(), numbers_.find(number)); };
        std::vector<Number> matrix(numbers_.size() * numbers_.size());
        for (const auto& [pair, term] : sums_)
            matrix[index(pair.first) * numbers_.size() + index(pair.second)] = term.*part;
        return matrix;
    }

    const line_reader& lines_;
    std::set<std::uint64_t> numbers_;
    std::map<std::pair<std::uint64_t, std::uint64_t>, sum> sums_;
    bool all_whole_ = true;
    std::uint64_t whole_magnitude_ = 0;  // stops at past_whole_limit
    double real_magnitude_ = 0;
};

/// Whether the line declares spins, or nothing if it has no "vartype". A misspelt type must not pass for BINARY.
std::optional<bool> declares_spins(const line_reader& lines) {
    constexpr std::string_view keyword = "vartype";
    constexpr std::string_view punctuation = " \t=:.,;|\"'";
    const std::string line = lower_case(lines.line());
    const std::size_t keyword_at = line.rfind(keyword);
    if (keyword_at == std::string::npos) return std::nullopt;
    if (!is_comment(line) && std::ranges::any_of(line.substr(0, keyword_at), is_digit))
        lines.fail("the vartype needs a line of its own");
    const std::size_t begin = std::min(line.find_first_not_of(punctuation, keyword_at + keyword.size()), line.size());
    const std::string type = line.substr(begin, line.find_first_of(punctuation, begin) - begin);
    if (type != "spin" && type != "binary")
        lines.fail("expected '# vartype=BINARY' or '# vartype=SPIN', but found " + quote(lines.line()));
    return type == "spin";
}

/// A separator must stand twice, so that a lone decimal comma stays in its field.
field_list split_term(std::string_view line) {
    line = line.substr(0, line.find('#', 1));
    for (const char separator : {';', '|', ','})
        if (std::ranges::count(line, separator) >= 2) return split(line, separator);
    return split(line);
}

/// Only the last name shows that the columns are in the order of a term.
bool is_header(const field_list& fields) {
    return fields.size() >= 3 && std::ranges::count(coefficient_names, lower_case(fields.back())) &&
           !parse_real(fields[0]);
}

}  // namespace

qubo_model read_qubo(const std::string& path) {
    line_reader lines{path};
    term_sums terms{lines};
    std::optional<bool> is_spin;
    for (; !lines.at_end(); lines.advance()) {
        if (const std::optional<bool> declared = declares_spins(lines)) {
            if (is_spin && is_spin != declared) lines.fail("this vartype contradicts the one above");
            is_spin = declared;
            continue;
        }
        if (is_comment(lines.line()) || lines.line().starts_with("sep=")) continue;
        const field_list fields = split_term(lines.line());
        if (fields.empty() || (terms.empty() && is_header(fields))) continue;
        if (terms.empty() && !parse_real(fields[0]))
            lines.fail(quote(lines.line()) + " is neither a term nor a header with just 'i j bias' in that order: " +
                       "variables are whole numbers, and comments start with #");
        if (fields.size() != 3)
            lines.fail("expected 'VARIABLE VARIABLE COEFFICIENT', but found " + quote(lines.line()));
        terms.add(fields);
    }
    return terms.finish(is_spin.value_or(false));
}

}  // namespace formats
