#include "common/report.hpp"

#include <algorithm>
#include <cctype>

namespace app {
namespace {

/// Names come from files and paths, which need not be UTF-8.
std::string as_json(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string as_text(const nlohmann::json& value) {
    if (value.is_string()) return value.get<std::string>();
    if (!value.is_array()) return as_json(value);

    constexpr std::size_t shown_at_each_end = 8;
    const bool abridged = value.size() > 4 * shown_at_each_end;
    std::string text;
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (abridged && i == shown_at_each_end) {
            text += " ...";
            i = value.size() - shown_at_each_end;
        }
        if (i > 0) text += ' ';
        text += as_json(value[i]);
    }
    return abridged ? text + " (--json lists all " + std::to_string(value.size()) + ")" : text;
}

}  // namespace

void report::add(const std::string& key, const nlohmann::json& value) {
    entries_.push_back({key, as_json(value), as_text(value)});
}

void report::add_number(const std::string& key, const std::string& digits) {
    entries_.push_back({key, digits, digits});
}

void report::print_json(std::ostream& out) const {
    out << '{';
    for (const entry& item : entries_)
        out << (&item == entries_.data() ? "" : ",") << as_json(item.key) << ':' << item.json;
    out << "}\n";
}

void report::print_text(std::ostream& out) const {
    std::size_t width = 0;
    for (const entry& item : entries_) width = std::max(width, item.key.size());
    for (const entry& item : entries_) {
        std::string label = item.key;
        std::ranges::replace(label, '_', ' ');
        label.resize(width + 2, ' ');
        // A name from a file must not steer the terminal.
        std::string text = item.text;
        std::ranges::replace_if(text, [](unsigned char byte) { return byte != '\n' && std::iscntrl(byte) != 0; }, '?');
        out << label << text << '\n';
    }
}

}  // namespace app
