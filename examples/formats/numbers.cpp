#include "formats/numbers.hpp"

#include "formats/error.hpp"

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

void fail_unsigned(const line_reader& lines, std::string_view field, std::string_view what) {
    if (field.empty()) lines.fail("the " + std::string{what} + " is missing");
    lines.fail(std::string{what} + ' ' + quote(field) + " is not a whole number from 0 to 2^64 - 1 in plain digits");
}

}  // namespace formats
