#pragma once

#include "formats/fields.hpp"
#include "formats/line_reader.hpp"
#include "options.hpp"

#include <catch2/catch_test_macros.hpp>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bench {

/// Skips the test case if the data folder lacks the file.
inline std::string data_file(const std::string& name) {
    const std::filesystem::path path = data_folder() / name;
    if (!std::filesystem::exists(path)) SKIP("the data folder has no " + name);
    return path;
}

/// The rows of a tab-separated data file, by the names in its header.
inline std::vector<std::map<std::string, std::string>> read_table(const std::string& name) {
    formats::line_reader lines(data_file(name));
    const formats::field_list fields = formats::split(lines.line(), '\t');
    const std::vector<std::string> header(fields.begin(), fields.end());
    std::vector<std::map<std::string, std::string>> rows;
    for (lines.advance(); !lines.at_end(); lines.advance()) {
        auto& row = rows.emplace_back();
        for (const std::string_view field : formats::split(lines.line(), '\t'))
            row.emplace(header.at(row.size()), field);
    }
    return rows;
}

}  // namespace bench
