#include "formats/numbers.hpp"

#include "formats/error.hpp"

#include <algorithm>
#include <cmath>

namespace formats {

std::optional<double> parse_real(std::string_view field) {
    field = without_plus(field);
    double value = 0;
    const char* end = field.data() + field.size();
    const auto [stop, fault] = std::from_chars(field.data(), field.data() + field.size(), value);
    if (fault != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::uint64_t read_unsigned_with_exponent(const line_reader& lines, std::string_view field, std::string_view what) {
    if (field.empty()) lines.fail("the " + std::string{what} + " is missing");
    const auto fail = [&](const char* cause) { lines.fail(std::string{what} + ' ' + quote(field) + cause); };
    const std::size_t exponent = field.find_first_of("eE");
    const double value = exponent == std::string_view::npos ? -1 : parse_real(field).value_or(-1);
    if (value < 0 || value != std::floor(value)) fail(" is not a whole number from 0 to 2^64 - 1");
    // A spreadsheet saves 900000000001 and 900000000002 alike as 9E+11.
    const auto digits = std::ranges::count_if(field.substr(0, exponent), is_digit);
    if (value >= std::min(std::pow(10.0, digits), 0x1p53)) fail(" may have been rounded: write all its digits");
    return static_cast<std::uint64_t>(value);
}

}  // namespace formats
