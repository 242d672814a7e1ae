#pragma once

#include <nlohmann/json.hpp>

#include <ostream>
#include <string>
#include <vector>

namespace app {

/// A program's answer: named values, printed in order as one JSON object or as lines for people.
class report {
public:
    void add(const std::string& key, const nlohmann::json& value);

    /// A number that is too wide for nlohmann::json.
    void add_number(const std::string& key, const std::string& digits);

    void print_json(std::ostream& out) const;
    void print_text(std::ostream& out) const;

private:
    struct entry {
        std::string key;
        std::string json;
        std::string text;
    };
    std::vector<entry> entries_;
};

}  // namespace app
