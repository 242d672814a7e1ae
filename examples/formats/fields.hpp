// Splitting a line into fields.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace formats {

using field_list = std::vector<std::string_view>;

/// As a separator: any run of spaces and tabs.
inline constexpr char blanks = ' ';

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr std::string_view skip_blanks(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    return text;
}

/// Whether a line that starts with # is a table's row all the same: a column called "#", or a spreadsheet's error.
bool starts_with_cell(std::string_view line);

inline bool is_comment(std::string_view line) {
    return line.starts_with('%') || (line.starts_with('#') && !starts_with_cell(line));
}

/// Replaces `fields` with those of `line`, less the blanks and double quotes around them.
/// Empty fields at the end are dropped, and so is a trailing # comment where the separator is `blanks`.
void split(std::string_view line, char separator, field_list& fields);

inline field_list split(std::string_view line, char separator = blanks) {
    field_list fields;
    split(line, separator, fields);
    return fields;
}

std::string lower_case(std::string_view text);

}  // namespace formats
