#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace formats {

/// Bad input. The message starts with "FILE:LINE: ", or with "FILE: " where the whole file is at fault.
struct error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A piece of the input, made fit for a one-line message: quoted, short and free of control characters.
inline std::string quote(std::string_view text) {
    constexpr std::size_t longest = 48;
    std::string shown = "'";
    for (const char c : text.substr(0, longest)) shown += static_cast<unsigned char>(c) < ' ' && c != '\t' ? '?' : c;
    return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace formats
