#include "formats/fields.hpp"

#include <algorithm>
#include <cctype>

namespace formats {
namespace {

/// Past the quoted text that starts at `at`, in which a doubled quote stands for one.
const char* skip_quoted(const char* at, const char* end) {
    while (at != end && *at == '"') {
        const char* closing = std::find(at + 1, end, '"');
        if (closing == end) break;
        at = closing + 1;
    }
    return at;
}

void add_trimmed(field_list& fields, const char* begin, const char* end) {
    while (begin != end && is_blank(end[-1])) --end;
    const bool quoted = end - begin >= 2 && *begin == '"' && end[-1] == '"';
    fields.emplace_back(begin + quoted, end - quoted);
}

void split_at_blanks(const char* at, const char* end, field_list& fields) {
    while (true) {
        while (at != end && is_blank(*at)) ++at;
        if (at == end || (*at == '#' && !starts_with_cell({at, end}))) return;
        const char* begin = at;
        at = skip_quoted(at, end);
        while (at != end && !is_blank(*at)) ++at;
        add_trimmed(fields, begin, at);
    }
}

void split_at(char separator, const char* at, const char* end, field_list& fields) {
    while (at != end) {
        while (at != end && is_blank(*at) && *at != separator) ++at;
        const char* begin = at;
        at = skip_quoted(at, end);
        while (at != end && *at != separator) ++at;
        add_trimmed(fields, begin, at);
        if (at != end) ++at;
    }
}

}  // namespace

bool starts_with_cell(std::string_view line) {
    constexpr std::string_view cells[] = {"#,",     "#;",    "#DIV/0!", "#N/A",   "#NAME?",
                                          "#NULL!", "#NUM!", "#REF!",   "#VALUE!"};
    return std::ranges::any_of(cells, [&](std::string_view cell) { return line.starts_with(cell); });
}

void split(std::string_view line, char separator, field_list& fields) {
    fields.clear();
    if (separator == blanks)
        split_at_blanks(line.data(), line.data() + line.size(), fields);
    else
        split_at(separator, line.data(), line.data() + line.size(), fields);
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

}  // namespace formats
