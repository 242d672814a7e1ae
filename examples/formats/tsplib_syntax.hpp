// The two kinds of line in TSPLIB instances and tours: keywords, and the data of the sections that they open.
#pragma once

#include "formats/fields.hpp"
#include "formats/line_reader.hpp"

#include <optional>
#include <string>

namespace formats {

struct tsplib_entry {
    /// In upper case.
    std::string keyword;
    /// What follows the colon, less the blanks around it.
    std::string value;

    /// The first word of the value, in upper case. Files have remarks after it.
    std::string choice() const;
};

/// Moves past comments, and splits the "KEYWORD : VALUE" line there. Nothing at EOF or at the end of the file.
std::optional<tsplib_entry> find_tsplib_entry(line_reader& lines);

/// Moves past comments, and splits the line there. False if it is a keyword's, or the file has ended.
bool find_tsplib_data(line_reader& lines, field_list& fields);

}  // namespace formats
