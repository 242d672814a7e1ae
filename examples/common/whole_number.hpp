#pragma once

#include "formats/error.hpp"
#include "formats/numbers.hpp"

#include <CLI/CLI.hpp>

#include <concepts>
#include <limits>
#include <string>

namespace app {

/// Reads the number as a file's are read: CLI11 would take 010 for octal.
template <std::integral Integer>
CLI::Validator whole_number(Integer least, Integer most = std::numeric_limits<Integer>::max()) {
    return {[=](std::string& text) -> std::string {
                const auto number = formats::parse_whole<Integer>(text);
                if (!number || *number < least || *number > most)
                    return formats::quote(text) + " is not a whole number from " + std::to_string(least) + " to " +
                           std::to_string(most);
                text = std::to_string(*number);
                return {};
            },
            ""};
}

}  // namespace app
