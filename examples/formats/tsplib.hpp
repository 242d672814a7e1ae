// Instances in the TSPLIB 95 format.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace formats {

/// EUC_*, CEIL_2D, ATT, MAN_* and MAX_*. Both EXPLICIT and GEO are a matrix.
enum class tsp_metric : std::uint8_t { euclidean, ceiling, att, manhattan, maximum, matrix };

/// Cities are indexed from 0 in the order of their numbers, so city 0, the depot, is the lowest numbered.
struct tsp_instance {
    static constexpr std::size_t most_cities = 1'000'000;
    /// For EXPLICIT and GEO. Such a matrix takes 3.6 GB.
    static constexpr std::size_t most_matrix_cities = 30'000;
    static constexpr std::int32_t largest_weight = 2'147'483'646;

    std::string name;
    /// As TSPLIB spells it, such as "EUC_2D".
    std::string weight_type;
    tsp_metric metric = tsp_metric::euclidean;
    /// The number that the file gives each city, rising.
    std::vector<std::uint64_t> numbers;

    /// 2 or 3. With 2, the last coordinate of every point is 0.
    int axes = 2;
    /// Finite. Empty where the metric is a matrix.
    std::vector<std::array<double, 3>> points;

    /// The weight from i to j is matrix[i * size() + j]: from 0 to largest_weight, and 0 on the diagonal.
    std::vector<std::int32_t> matrix;
    /// By the values, whatever the file's TYPE says.
    bool is_symmetric = true;

    /// Where to draw each city, with y upwards. Empty if the file does not say.
    std::vector<std::array<double, 2>> display;

    std::size_t size() const { return numbers.size(); }
};

/// Reads a TSP or ATSP file of at least one city. Throws formats::error.
tsp_instance read_tsplib(const std::string& path);

}  // namespace formats
