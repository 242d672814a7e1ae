#include "formats/tsplib.hpp"

#include "formats/error.hpp"
#include "formats/numbers.hpp"
#include "formats/tsplib_geo.hpp"
#include "formats/tsplib_matrix.hpp"
#include "formats/tsplib_points.hpp"
#include "formats/tsplib_syntax.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace formats {
namespace {

struct weight_type {
    std::string_view name;
    tsp_metric metric;
    int axes;
};

constexpr weight_type weight_types[] = {{"EUC_2D", tsp_metric::euclidean, 2}, {"EUC_3D", tsp_metric::euclidean, 3},
                                        {"MAN_2D", tsp_metric::manhattan, 2}, {"MAN_3D", tsp_metric::manhattan, 3},
                                        {"MAX_2D", tsp_metric::maximum, 2},   {"MAX_3D", tsp_metric::maximum, 3},
                                        {"CEIL_2D", tsp_metric::ceiling, 2},  {"ATT", tsp_metric::att, 2},
                                        {"GEO", tsp_metric::matrix, 2},       {"EXPLICIT", tsp_metric::matrix, 2}};

class instance_reader {
public:
    explicit instance_reader(const std::string& path) : lines_(path) {}

    tsp_instance read() && {
        while (const auto entry = find_tsplib_entry(lines_)) {
            if (entry->keyword != "COMMENT" && !seen_.insert(entry->keyword).second)
                lines_.fail(entry->keyword + " is given twice");
            if (entry->keyword.ends_with("_SECTION")) {
                read_section(entry->keyword);
            } else {
                read_setting(*entry);
                lines_.advance();
            }
        }
        const std::string needed = is_explicit() ? "EDGE_WEIGHT_SECTION" : "NODE_COORD_SECTION";
        if (!seen_.contains(needed)) lines_.fail_file("there is no " + needed);
        number_cities();
        set_display();
        set_weights();
        return std::move(instance_);
    }

private:
    bool is_explicit() const { return instance_.weight_type == "EXPLICIT"; }
    bool is_geo() const { return instance_.weight_type == "GEO"; }

    /// Whatever is not known may change the problem.
    [[noreturn]] void refuse(const std::string& keyword) const {
        lines_.fail(quote(keyword) + " is not supported: only plain TSP and ATSP instances are");
    }

    void read_setting(const tsplib_entry& entry) {
        const std::string& keyword = entry.keyword;
        if (keyword == "NAME")
            instance_.name = entry.value;
        else if (keyword == "TYPE")
            check_type(entry.choice());
        else if (keyword == "DIMENSION")
            read_dimension(entry.value);
        else if (keyword == "EDGE_WEIGHT_TYPE")
            read_weight_type(entry.choice());
        else if (keyword == "EDGE_WEIGHT_FORMAT")
            read_weight_format(entry.choice());
        else if (keyword == "NODE_COORD_TYPE")
            declares_three_axes_ = entry.choice() == "THREED_COORDS";
        else if (keyword != "COMMENT" && keyword != "DISPLAY_DATA_TYPE")
            refuse(keyword);
    }

    void check_type(const std::string& type) const {
        if (type == "TOUR") lines_.fail("this is a tour, where an instance is expected");
        if (type != "TSP" && type != "ATSP") refuse("TYPE " + type);
    }

    void read_dimension(const std::string& value) {
        cities_ = read_unsigned(lines_, value, "DIMENSION");
        if (cities_ == 0 || cities_ > tsp_instance::most_cities)
            lines_.fail("DIMENSION " + std::to_string(cities_) + " is outside the limits of 1 to " +
                        std::to_string(tsp_instance::most_cities) + " cities");
    }

    void read_weight_type(const std::string& name) {
        const auto* const type = std::ranges::find(weight_types, name, &weight_type::name);
        if (type == std::end(weight_types)) {
            std::string supported;
            for (const weight_type& each : weight_types) supported += ' ' + std::string{each.name};
            lines_.fail("EDGE_WEIGHT_TYPE " + quote(name) + " is not supported; these are:" + supported);
        }
        instance_.weight_type = name;
        instance_.metric = type->metric;
        instance_.axes = type->axes;
    }

    void read_weight_format(const std::string& format) {
        layout_ = find_matrix_layout(format);
        if (!layout_ && format != "FUNCTION") lines_.fail("unknown EDGE_WEIGHT_FORMAT " + quote(format));
    }

    void read_section(const std::string& section) {
        if (section == "NODE_COORD_SECTION") {
            check_settings_for(section);
            const int axes = is_explicit() && declares_three_axes_ ? 3 : instance_.axes;
            nodes_ = is_geo() ? read_tsplib_points(lines_, cities_, axes, largest_geo_coordinate)
                              : read_tsplib_points(lines_, cities_, axes);
        } else if (section == "DISPLAY_DATA_SECTION") {
            check_settings_for(section);
            display_ = read_tsplib_points(lines_, cities_, 2);
        } else if (section == "EDGE_WEIGHT_SECTION") {
            check_settings_for(section);
            if (!is_explicit()) lines_.fail(section + " needs EDGE_WEIGHT_TYPE EXPLICIT, not " + instance_.weight_type);
            if (!layout_) lines_.fail(section + " needs an EDGE_WEIGHT_FORMAT, such as FULL_MATRIX, above it");
            instance_.matrix = read_tsplib_matrix(lines_, cities_, *layout_);
        } else {
            refuse(section);
        }
    }

    void check_settings_for(const std::string& section) const {
        for (const char* setting : {"DIMENSION", "EDGE_WEIGHT_TYPE"})
            if (!seen_.contains(setting)) lines_.fail(section + " needs " + setting + " above it");
        if (instance_.metric == tsp_metric::matrix && cities_ > tsp_instance::most_matrix_cities)
            lines_.fail("DIMENSION " + std::to_string(cities_) + " is over the limit of " +
                        std::to_string(tsp_instance::most_matrix_cities) + " cities for " + instance_.weight_type);
    }

    void number_cities() {
        if (is_explicit()) {
            instance_.numbers.resize(cities_);
            std::iota(instance_.numbers.begin(), instance_.numbers.end(), 1);
        } else {
            instance_.numbers = nodes_.numbers;
        }
    }

    void set_display() {
        const bool has_own_points = !display_.points.empty();
        const numbered_points& drawn = has_own_points ? display_ : nodes_;
        const auto stranger = std::ranges::find_if(drawn.numbers, [&](std::uint64_t number) {
            return !std::ranges::binary_search(instance_.numbers, number);
        });
        if (stranger != drawn.numbers.end())
            lines_.fail_file("there are coordinates to draw city " + std::to_string(*stranger) +
                             ", but no weights for it");
        for (const auto& point : drawn.points) {
            if (is_geo() && !has_own_points)
                instance_.display.push_back({geo_degrees(point[1]), geo_degrees(point[0])});
            else
                instance_.display.push_back({point[0], point[1]});
        }
    }

    void set_weights() {
        if (is_explicit())
            instance_.is_symmetric = is_symmetric(instance_.matrix, cities_);
        else if (is_geo())
            instance_.matrix = geo_matrix(nodes_.points);
        else
            instance_.points = std::move(nodes_.points);
    }

    line_reader lines_;
    std::set<std::string> seen_;
    std::size_t cities_ = 0;
    std::optional<matrix_layout> layout_;
    bool declares_three_axes_ = false;
    numbered_points nodes_;
    numbered_points display_;
    tsp_instance instance_;
};

}  // namespace

tsp_instance read_tsplib(const std::string& path) { return instance_reader{path}.read(); }

}  // namespace formats
