// Grid maps in the format of the Moving AI benchmarks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace formats {

/// x is the column and y the row, from 0 at the top left.
struct grid_cell {
    int x;
    int y;

    bool operator==(const grid_cell&) const = default;
};

/// As "X,Y".
inline std::string to_string(grid_cell cell) { return std::to_string(cell.x) + ',' + std::to_string(cell.y); }

/// A walker stays on the terrain that it starts on, and none stands on a wall.
enum class terrain : std::uint8_t { ground, trees, water, wall };

/// Nothing for a letter that no map holds.
constexpr std::optional<terrain> terrain_of(char letter) {
    switch (letter) {
    case '.':
    case 'G':
    case 'S': return terrain::ground;
    case 'T': return terrain::trees;
    case 'W': return terrain::water;
    case '@':
    case 'O': return terrain::wall;
    default: return std::nullopt;
    }
}

struct grid_map {
    static constexpr int longest_side = 32'768;

    int width = 0;
    int height = 0;
    /// Row by row, from the top.
    std::string letters;

    std::size_t index_of(grid_cell cell) const { return static_cast<std::size_t>(cell.y) * width + cell.x; }
    char letter_at(grid_cell cell) const { return letters[index_of(cell)]; }
};

/// Throws formats::error.
grid_map read_grid_map(const std::string& path);

/// A byte for each letter: 1 where a walker that starts on `letter` can stand, else 0.
std::vector<std::uint8_t> passable_for(const grid_map& map, char letter);

/// Why no path can start or end at (x, y), or nothing if one can.
std::optional<std::string> endpoint_fault(const grid_map& map, std::uint64_t x, std::uint64_t y);

}  // namespace formats
