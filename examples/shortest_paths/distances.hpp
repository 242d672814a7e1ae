// Presenting the distances of an answer.
#pragma once

#include "common/report.hpp"
#include "shortest_paths/solve.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <ostream>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace app {

template <class Number>
    requires std::is_arithmetic_v<Number>
void append_number(std::string& text, Number number) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

inline void add_sum(report& figures, __int128 sum) {
    std::string digits;
    for (__int128 rest = sum < 0 ? -sum : sum; rest > 0 || digits.empty(); rest /= 10)
        digits.insert(digits.begin(), static_cast<char>('0' + rest % 10));
    figures.add_number("sum_of_distances", (sum < 0 ? "-" : "") + digits);
}

inline void add_sum(report& figures, long double sum) {
    if (std::abs(sum) > std::numeric_limits<double>::max())
        throw std::overflow_error("the sum of the distances overflows a double");
    figures.add("sum_of_distances", static_cast<double>(sum));
}

/// Adds the count, sum and maximum of the distances of the reached vertices.
template <file_weight Distance>
void add_summary(report& figures, const sssp_answer<Distance>& answer) {
    std::size_t reached = 0;
    std::conditional_t<std::integral<Distance>, __int128, long double> sum = 0;
    Distance largest = std::numeric_limits<Distance>::lowest();
    for (const Distance distance : answer.distances) {
        if (distance == answer.unreached) continue;
        ++reached;
        sum += distance;
        largest = std::max(largest, distance);
    }
    figures.add("reached", reached);
    add_sum(figures, sum);
    figures.add("max_distance", largest);
}

/// One "vertex:distance" line a vertex.
template <file_weight Distance>
void write_distances(std::ostream& out, const formats::vertex_numbering& vertices,
                     const sssp_answer<Distance>& answer) {
    std::string line;
    for (formats::vertex v = 0; v < vertices.count(); ++v) {
        line.clear();
        append_number(line, vertices.id_of(v));
        line += ':';
        if (answer.distances[v] == answer.unreached)
            line += "INF";
        else
            append_number(line, answer.distances[v]);
        out << (line += '\n');
    }
}

}  // namespace app
