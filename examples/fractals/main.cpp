// fractal: every point of an iterated function system down to a depth, as a picture.
#include "common/output_file.hpp"
#include "common/percent_done.hpp"
#include "common/png.hpp"
#include "common/program.hpp"
#include "common/whole_number.hpp"
#include "fractals/shapes.hpp"
#include "fractals/solve.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>

namespace fractals {
namespace {

constexpr std::uint64_t most_points = 1'000'000'000'000;
constexpr int largest_size = 8192;

struct arguments {
    std::string shape = "sierpinski";
    std::optional<int> depth;
    int size = 1024;
    std::string png;
};

int greatest_depth(const shape& drawn) {
    int depth = 0;
    for (std::uint64_t points = drawn.maps.size(); points <= most_points; points *= drawn.maps.size()) ++depth;
    return depth;
}

std::pair<int, int> width_and_height(const rectangle& view, int longer_side) {
    const double across = view.right - view.left;
    const double up = view.top - view.bottom;
    const auto pixels = [&](double length) {
        return std::max(1, static_cast<int>(std::lround(longer_side * length / std::max(across, up))));
    };
    return {pixels(across), pixels(up)};
}

/// Ink on white. The scale is logarithmic, because a fern's counts span many powers of ten.
std::vector<app::rgb> shade(const std::vector<std::uint32_t>& hits, app::rgb ink) {
    constexpr double white = 255;
    constexpr double faintest = 0.55;
    const double log_most = std::log1p(std::ranges::max(hits));
    std::vector<app::rgb> pixels(hits.size());
    std::ranges::transform(hits, pixels.begin(), [&](std::uint32_t count) {
        const double strength = count == 0 ? 0 : std::lerp(faintest, 1.0, std::log1p(count) / log_most);
        app::rgb colour = ink;
        for (std::uint8_t& sample : colour) sample = static_cast<std::uint8_t>(std::lerp(white, sample, strength));
        return colour;
    });
    return pixels;
}

app::report run(const arguments& given, app::executor_kind on) {
    const shape drawn = shapes_by_name().at(given.shape);
    const int depth = given.depth.value_or(drawn.default_depth);
    if (depth > greatest_depth(drawn))
        throw std::runtime_error("--depth is at most " + std::to_string(greatest_depth(drawn)) + " for " + given.shape +
                                 ": past that, there are more than 10^12 points");
    if (!given.png.empty()) app::check_output_path(given.png, "");

    const auto [width, height] = width_and_height(drawn.view, given.size);
    app::progress drawing{"Drawing"};
    const solution found = solve(on, drawn.maps, depth, drawn.view, width, height, app::percent_done(drawing));
    if (!given.png.empty()) app::write_png(given.png, shade(found.hits, drawn.ink), width);

    app::report figures = app::start_report("ok", on, found.seconds);
    figures.add("shape", given.shape);
    figures.add("maps", drawn.maps.size());
    figures.add("depth", depth);
    figures.add("points", found.points);
    figures.add("view", {drawn.view.left, drawn.view.bottom, drawn.view.right, drawn.view.top});
    figures.add("width", width);
    figures.add("height", height);
    figures.add("pixels_hit", std::ranges::count_if(found.hits, [](std::uint32_t count) { return count > 0; }));
    return figures;
}

}  // namespace
}  // namespace fractals

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only a mistake in the options below can throw
    fractals::arguments given;
    app::program program{"fractal", "Every point of an iterated function system down to a depth, as a picture."};
    CLI::App& options = program.options();
    options.add_option("--shape", given.shape, "Default: sierpinski")
        ->transform(CLI::IsMember(fractals::shapes_by_name(), CLI::ignore_case));
    options.add_option("--depth", given.depth, "Apply this many maps in turn (default: enough for millions of points)")
        ->type_name("N")
        ->transform(app::whole_number(0));
    options.add_option("--size", given.size, "The longer side of the picture (default: 1024)")
        ->type_name("PIXELS")
        ->transform(app::whole_number(1, fractals::largest_size));
    program.add_output("--png", given.png, "Write the picture; - is standard output");
    return program.run(argc, argv, [&](app::executor_kind on) { return fractals::run(given, on); });
}
