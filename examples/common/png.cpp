#include "common/png.hpp"

#include "common/output_file.hpp"

#include <zlib.h>

#include <new>
#include <stdexcept>
#include <string_view>

namespace app {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
/// 8 bits a sample, RGB, deflate, the standard filters, no interlacing.
constexpr std::string_view pixel_format{"\x08\x02\0\0\0", 5};
constexpr std::size_t largest_chunk = std::size_t{1} << 20;

std::string big_endian(std::size_t value) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
    return bytes;
}

void write_chunk(std::ostream& out, const char* type, const std::string& content) {
    const std::string checked = type + content;
    out << big_endian(content.size()) << checked
        << big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(checked.data()), checked.size()));
}

std::string compressed_rows(std::span<const rgb> pixels, std::size_t width) {
    constexpr char no_filter = 0;
    std::string rows;
    rows.reserve(pixels.size_bytes() + pixels.size() / width);
    for (std::size_t first = 0; first < pixels.size(); first += width) {
        rows += no_filter;
        rows.append(reinterpret_cast<const char*>(&pixels[first]), width * sizeof(rgb));
    }
    uLongf size = compressBound(rows.size());
    std::string packed(size, '\0');
    const int outcome = compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                                 reinterpret_cast<const Bytef*>(rows.data()), rows.size());
    if (outcome != Z_OK) throw std::bad_alloc{};  // all that can fail, with room for the bound
    packed.resize(size);
    return packed;
}

}  // namespace

void write_png(const std::string& path, std::span<const rgb> pixels, std::size_t width) {
    if (width == 0 || pixels.empty() || pixels.size() % width != 0)
        throw std::invalid_argument(path + ": an image needs one or more whole rows");
    const std::string packed = compressed_rows(pixels, width);
    write_file(path, [&](std::ostream& out) {
        out << signature;
        write_chunk(out, "IHDR", big_endian(width) + big_endian(pixels.size() / width) + std::string{pixel_format});
        for (std::size_t first = 0; first < packed.size(); first += largest_chunk)
            write_chunk(out, "IDAT", packed.substr(first, largest_chunk));
        write_chunk(out, "IEND", "");
    });
}

}  // namespace app
