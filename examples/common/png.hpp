#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace app {

using rgb = std::array<std::uint8_t, 3>;

/// Writes one or more whole rows of `width` pixels, the top one first, by way of write_file.
void write_png(const std::string& path, std::span<const rgb> pixels, std::size_t width);

}  // namespace app
