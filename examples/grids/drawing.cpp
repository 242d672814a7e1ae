#include "grids/drawing.hpp"

#include "common/png.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace grids {
namespace {

using app::rgb;

constexpr int usual_side = 1024;
constexpr int longest_side = 2048;
constexpr int most_pixels_a_cell = 32;
/// More marks would hide the paths.
constexpr std::size_t most_marked_queries = 20;

constexpr rgb start_colour{22, 150, 90};
constexpr rgb goal_colour{110, 60, 200};
constexpr rgb white{255, 255, 255};
/// From the least used cells to the most. Few colours keep the file small.
constexpr std::array<rgb, 6> traffic_colours{
    {{246, 200, 130}, {244, 165, 80}, {238, 125, 50}, {224, 82, 42}, {196, 40, 48}, {150, 16, 60}}};
constexpr std::size_t lone_path_shade = 4;

rgb colour_of(char letter) {
    if (letter == 'S') return {214, 218, 178};
    const auto terrain = formats::terrain_of(letter);
    if (terrain == formats::terrain::ground) return {250, 247, 240};
    if (terrain == formats::terrain::trees) return {116, 156, 120};
    if (terrain == formats::terrain::water) return {140, 184, 214};
    return {58, 66, 82};
}

struct pixel {
    int x;
    int y;
};

/// A picture of a map, in which a cell is a whole number of pixels wide, or a pixel a whole number of cells.
class canvas {
public:
    explicit canvas(const formats::grid_map& map)
        : zoom_(std::clamp(usual_side / std::max(map.width, map.height), 1, most_pixels_a_cell)),
          shrink_((std::max(map.width, map.height) - 1) / longest_side + 1),
          width_((map.width * zoom_ - 1) / shrink_ + 1), height_((map.height * zoom_ - 1) / shrink_ + 1) {
        pixels_.reserve(size());
        for (int y = 0; y < height_; ++y)
            for (int x = 0; x < width_; ++x)
                pixels_.push_back(colour_of(map.letter_at({x * shrink_ / zoom_, y * shrink_ / zoom_})));
    }

    int zoom() const { return zoom_; }
    std::size_t size() const { return static_cast<std::size_t>(width_) * height_; }
    rgb& operator[](std::size_t index) { return pixels_[index]; }
    void save(const std::string& file) const { app::write_png(file, pixels_, width_); }

    /// Calls `visit` with the index of each pixel of a disc around the middle of `centre`.
    void for_disc(cell centre, int diameter, auto visit) const { for_disc(middle_of(centre), diameter, visit); }

    /// The same along a path. A pixel may come more than once.
    void for_line(std::span<const cell> path, int thickness, auto visit) const {
        for (std::size_t step = 1; step < path.size(); ++step) {
            const pixel from = middle_of(path[step - 1]);
            const pixel to = middle_of(path[step]);
            for (int part = 0; part <= zoom_; ++part)
                for_disc(pixel{from.x + (to.x - from.x) * part / zoom_, from.y + (to.y - from.y) * part / zoom_},
                         thickness, visit);
        }
    }

private:
    pixel middle_of(cell at) const { return {at.x * zoom_ / shrink_ + zoom_ / 2, at.y * zoom_ / shrink_ + zoom_ / 2}; }

    void for_disc(pixel centre, int diameter, auto visit) const {
        for (int row = 0; row < diameter; ++row) {
            for (int column = 0; column < diameter; ++column) {
                const int across = 2 * column + 1 - diameter;
                const int down = 2 * row + 1 - diameter;
                const int x = centre.x - diameter / 2 + column;
                const int y = centre.y - diameter / 2 + row;
                if (across * across + down * down <= diameter * diameter && x >= 0 && x < width_ && y >= 0 &&
                    y < height_)
                    visit(static_cast<std::size_t>(y) * width_ + x);
            }
        }
    }

    int zoom_;
    int shrink_;
    int width_;
    int height_;
    std::vector<rgb> pixels_;
};

/// How many paths cover each pixel.
std::vector<std::size_t> count_traffic(const canvas& picture, const solution& found, int thickness) {
    std::vector<std::size_t> traffic(picture.size());
    std::vector<std::size_t> last_path(picture.size(), SIZE_MAX);
    for (std::size_t path = 0; path < found.costs.size(); ++path) {
        picture.for_line(found.path(path), thickness, [&](std::size_t index) {
            traffic[index] += last_path[index] != path;
            last_path[index] = path;
        });
    }
    return traffic;
}

std::size_t shade_of(std::size_t traffic, std::size_t busiest) {
    return static_cast<std::size_t>(traffic_colours.size() * std::log(traffic) / std::log(busiest + 1));
}

}  // namespace

void draw_paths(const std::string& file, const formats::grid_map& map, std::span<const query> queries,
                const solution& found) {
    canvas picture{map};
    const bool are_few = queries.size() <= most_marked_queries;
    const int thickness = std::max(picture.zoom() / 4, are_few ? 3 : 2);
    const std::vector<std::size_t> traffic = count_traffic(picture, found, thickness);
    const std::size_t busiest = std::ranges::max(traffic);
    for (std::size_t index = 0; index < traffic.size(); ++index)
        if (traffic[index] > 0)
            picture[index] = traffic_colours[are_few ? lone_path_shade : shade_of(traffic[index], busiest)];

    const auto mark = [&](cell at, rgb colour) {
        const int diameter = std::max(picture.zoom() / 2, 12);
        picture.for_disc(at, diameter + 4, [&](std::size_t index) { picture[index] = white; });
        picture.for_disc(at, diameter, [&](std::size_t index) { picture[index] = colour; });
    };
    if (are_few) {
        for (const query& each : queries) {
            mark(each.start, start_colour);
            mark(each.goal, goal_colour);
        }
    }
    picture.save(file);
}

}  // namespace grids
