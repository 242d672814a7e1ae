#include "routes/drawing.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>
#include <span>

namespace routes {
namespace {

// In pixels. The route has whole coordinates, for a short file, on a grid that is finer than they are.
constexpr int page_width = 900;
constexpr int margin = 24;
constexpr int map_side = page_width - 2 * margin;
constexpr int caption_height = 32;

constexpr std::size_t most_colours = 64;
constexpr std::size_t most_dotted_cities = 5000;
constexpr const char* ink = "#24292f";

struct grid_point {
    long x;
    long y;
};

struct map {
    /// In the order of the tour.
    std::vector<grid_point> stops;
    int cells_per_pixel;
    int height;
};

map lay_out(const std::vector<std::array<double, 2>>& places, const std::vector<int>& tour) {
    // Halved, so that no difference of finite coordinates overflows.
    const auto half_range = [&](int axis) {
        const auto [low, high] = std::ranges::minmax(places, {}, [&](const auto& place) { return place[axis]; });
        return std::pair{low[axis] / 2, high[axis] / 2};
    };
    const auto [left, right] = half_range(0);
    const auto [bottom, top] = half_range(1);
    const double extent = std::max(right - left, top - bottom);
    const auto pixels = [&](double length) { return extent > 0 ? length / extent * map_side : 0; };
    const double indent = (map_side - pixels(right - left)) / 2;

    map laid{{}, tour.size() > most_dotted_cities ? 16 : 4, static_cast<int>(std::ceil(pixels(top - bottom)))};
    for (const int city : tour)
        laid.stops.push_back(
            {std::lround((margin + indent + pixels(places[city][0] / 2 - left)) * laid.cells_per_pixel),
             std::lround((margin + pixels(top - places[city][1] / 2)) * laid.cells_per_pixel)});
    return laid;
}

/// From orange at 0 through magenta and blue to green at 1.
std::string colour_at(double share) {
    constexpr std::array<std::array<double, 3>, 5> shades{
        {{245, 158, 11}, {225, 45, 90}, {135, 55, 200}, {30, 115, 225}, {15, 175, 145}}};
    const double place = share * (shades.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), shades.size() - 2);
    std::string colour = "#";
    for (int channel = 0; channel < 3; ++channel) {
        const long level = std::lround(
            std::lerp(shades[before][channel], shades[before + 1][channel], place - static_cast<double>(before)));
        for (const long digit : {level / 16, level % 16}) colour += "0123456789abcdef"[digit];
    }
    return colour;
}

/// XML takes neither malformed UTF-8, nor control characters, nor U+FFFE and U+FFFF.
std::string as_xml_text(const std::string& bytes) {
    const std::string as_json = nlohmann::json(bytes).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    std::string text = nlohmann::json::parse(as_json).get<std::string>();
    for (const auto& [pattern, replacement] :
         {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"[\x01-\x1F]|\xEF\xBF[\xBE\xBF]", " "}})
        text = std::regex_replace(text, std::regex{pattern}, replacement);
    return text;
}

/// The path data that goes from each stop to the next by `command`, and adds `suffix` there.
void write_steps(std::ostream& out, std::span<const grid_point> stops, const char* command, const char* suffix) {
    out << " d=\"M" << stops.front().x << ' ' << stops.front().y;
    for (std::size_t stop = 1; stop < stops.size(); ++stop)
        out << command << stops[stop].x - stops[stop - 1].x << ' ' << stops[stop].y - stops[stop - 1].y << suffix;
    out << '"';
}

void draw_legs(std::ostream& out, const map& laid, bool is_open) {
    const std::span stops{laid.stops};
    const std::size_t legs = stops.size() - 1;
    const double line_width = laid.cells_per_pixel * std::clamp(60 / std::sqrt(stops.size()), 0.15, 2.0);
    out << R"(<g fill="none" stroke-linecap="round" stroke-linejoin="round" transform="scale()"
        << 1.0 / laid.cells_per_pixel << ")\" stroke-width=\"" << line_width << "\">\n";
    if (!is_open) {
        out << R"(<path stroke="#8c959f" stroke-dasharray=")" << 3 * line_width << '"';
        write_steps(out, std::array{stops.back(), stops.front()}, "l", "");
        out << "/>\n";
    }
    const std::size_t colours = std::min(legs, most_colours);
    for (std::size_t band = 0; band < colours; ++band) {
        const std::size_t first = band * legs / colours;
        const auto stretch = stops.subspan(first, (band + 1) * legs / colours - first + 1);
        out << "<g stroke=\"" << colour_at(static_cast<double>(first) / static_cast<double>(legs)) << "\"><path";
        write_steps(out, stretch, "l", "");
        if (stops.size() <= most_dotted_cities) {
            out << "/><path stroke-width=\"" << 2.75 * line_width << '"';
            write_steps(out, stretch, "m", "h.1");
        }
        out << "/></g>\n";
    }
    out << "</g>\n";
}

void draw_depot(std::ostream& out, long x, long y) {
    out << "<rect x=\"" << x - 6 << "\" y=\"" << y - 6 << R"(" width="12" height="12" rx="2" fill=")" << ink
        << R"(" stroke="#fff" stroke-width="2"/>)" << '\n';
}

void draw_legend(std::ostream& out, int baseline) {
    constexpr int width = 256;
    constexpr int gradient_stops = 4;
    out << "<linearGradient id=\"order\">";
    for (int stop = 0; stop <= gradient_stops; ++stop) {
        const double share = static_cast<double>(stop) / gradient_stops;
        out << "<stop offset=\"" << share << "\" stop-color=\"" << colour_at(share) << "\"/>";
    }
    out << "</linearGradient>\n<g transform=\"translate(" << page_width - margin - width << ' ' << baseline << ")\">\n";
    draw_depot(out, 6, -5);
    out << R"svg(<text x="17">depot</text><text x="108" text-anchor="end">first</text>)svg"
        << R"svg(<rect x="114" y="-8" width="110" height="6" rx="3" fill="url(#order)"/><text x="230">last</text>)svg"
        << "\n</g>\n";
}

}  // namespace

void draw_route(std::ostream& out, const formats::tsp_instance& instance, const std::vector<int>& tour, bool is_open,
                const std::string& summary) {
    constexpr std::size_t longest_name = 32;
    const map laid = lay_out(instance.display, tour);
    const int page_height = laid.height + 2 * margin + caption_height;
    const int baseline = page_height - caption_height / 2;
    const std::string caption =
        as_xml_text(instance.name.empty() ? summary : instance.name.substr(0, longest_name) + ": " + summary);

    out << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << page_width << "\" height=\"" << page_height
        << "\" viewBox=\"0 0 " << page_width << ' ' << page_height
        << R"(" font-family="sans-serif" font-size="14" fill=")" << ink << "\">\n<title>" << caption << "</title>\n"
        << R"(<rect width="100%" height="100%" fill="#fff"/>)" << '\n';
    draw_legs(out, laid, is_open);
    draw_depot(out, laid.stops.front().x / laid.cells_per_pixel, laid.stops.front().y / laid.cells_per_pixel);
    out << "<text x=\"" << margin << "\" y=\"" << baseline << "\">" << caption << "</text>\n";
    draw_legend(out, baseline);
    out << "</svg>\n";
}

}  // namespace routes
