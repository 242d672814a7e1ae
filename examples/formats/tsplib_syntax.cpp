#include "formats/tsplib_syntax.hpp"

#include "formats/error.hpp"

#include <algorithm>
#include <cctype>

namespace formats {
namespace {

constexpr bool is_letter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }

std::string upper_case(std::string_view text) {
    std::string upper{text};
    for (char& c : upper) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    return upper;
}

void skip_comments(line_reader& lines) {
    while (is_comment(lines.line())) lines.advance();
}

/// The colon may be left out.
tsplib_entry split_entry(std::string_view line) {
    const std::size_t keyword_end = std::min(line.find_first_of(": \t"), line.size());
    std::string_view value = skip_blanks(line.substr(keyword_end));
    if (value.starts_with(':')) value = skip_blanks(value.substr(1));
    while (!value.empty() && is_blank(value.back())) value.remove_suffix(1);
    return {upper_case(line.substr(0, keyword_end)), std::string{value}};
}

/// A letter is not enough: "inf" or "x" in a section is better reported as the number that it should be.
bool ends_section(std::string_view line) {
    if (!is_letter(line.front())) return false;
    const std::string keyword = split_entry(line).keyword;
    return keyword == "EOF" || keyword.ends_with("_SECTION") || line.find(':') != std::string_view::npos;
}

}  // namespace

std::string tsplib_entry::choice() const { return upper_case(value.substr(0, value.find_first_of(" \t"))); }

std::optional<tsplib_entry> find_tsplib_entry(line_reader& lines) {
    skip_comments(lines);
    if (lines.at_end()) return std::nullopt;
    if (!is_letter(lines.line().front()))
        lines.fail("expected a TSPLIB keyword, as in 'DIMENSION : 52', but found " + quote(lines.line()));
    tsplib_entry entry = split_entry(lines.line());
    if (entry.keyword == "EOF") return std::nullopt;
    if (std::ranges::any_of(entry.keyword, [](unsigned char c) { return c > '~'; }))
        lines.fail("the keyword " + quote(entry.keyword) + " has a character outside ASCII, perhaps a no-break space");
    if (entry.keyword.ends_with("_SECTION") && !split(entry.value).empty())
        lines.fail("the data of " + quote(entry.keyword) + " must start on the next line");
    return entry;
}

bool find_tsplib_data(line_reader& lines, field_list& fields) {
    skip_comments(lines);
    if (lines.at_end() || ends_section(lines.line())) return false;
    split(lines.line(), blanks, fields);
    return true;
}

}  // namespace formats
