// Turning a whole field into a number.
#pragma once

#include "formats/fields.hpp"
#include "formats/line_reader.hpp"

#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

namespace formats {

/// std::from_chars takes no plus sign.
constexpr std::string_view without_plus(std::string_view field) {
    return field.starts_with('+') && !field.starts_with("+-") ? field.substr(1) : field;
}

/// Nothing unless the field is a whole number that fits. "+7" and "7.0" are whole numbers too.
template <std::integral Integer>
std::optional<Integer> parse_whole(std::string_view field) {
    field = without_plus(field);
    Integer value{};
    const auto [stop, fault] = std::from_chars(field.data(), field.data() + field.size(), value);
    if (fault != std::errc{}) return std::nullopt;
    field.remove_prefix(stop - field.data());
    if (field.empty() || (field[0] == '.' && field.find_first_not_of('0', 1) == std::string_view::npos)) return value;
    return std::nullopt;
}

/// Nothing unless the field is a finite number in the range of a double.
std::optional<double> parse_real(std::string_view field);

/// The rare half of read_unsigned: a number such as 1.200e+03, or a failure.
std::uint64_t read_unsigned_with_exponent(const line_reader& lines, std::string_view field, std::string_view what);

/// The unsigned 64-bit number in `field`, which is the file's `what`. Fails at the current line if it is none.
inline std::uint64_t read_unsigned(const line_reader& lines, std::string_view field, std::string_view what) {
    if (const auto value = parse_whole<std::uint64_t>(field)) return *value;
    return read_unsigned_with_exponent(lines, field, what);
}

}  // namespace formats
