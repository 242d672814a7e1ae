#include "support/timing.cuh"

#include <cuseek/bulk/level_fill.cuh>
#include <cuseek/core/buffer.cuh>

#include <cstdint>
#include <string>

using namespace bench;
using namespace cuseek;

namespace {

/// The baseline, and the check: a division and a remainder for each cell.
template <class Cell>
struct divide_each {
    std::uint64_t rows;
    unsigned width;
    unsigned radix;
    bool by_rows;
    Cell* table;
    /// If given, the table is compared rather than written.
    int* differs;

    __device__ void operator()(std::size_t cell) const {
        std::uint64_t run = 1;
        for (auto level = static_cast<unsigned>(by_rows ? cell % width : cell / rows) + 1; level < width; ++level)
            run *= radix;
        const auto digit = static_cast<Cell>((by_rows ? cell / width : cell % rows) / run % radix);
        if (differs == nullptr) {
            table[cell] = digit;
        } else if (table[cell] != digit) {
            *differs = 1;
        }
    }
};

template <class Cell>
void fill(const device& gpu, unsigned radix, unsigned width) {
    const levels space = make_levels(width, radix);
    buffer<Cell> table(gpu, space.size() * width);
    for (const bool by_rows : {false, true}) {
        const std::string work = "Fill " + std::to_string(radix) + "^" + std::to_string(width) + ", " +
                                 std::to_string(8 * sizeof(Cell)) + "-bit, " + (by_rows ? "row-major" : "level-major");
        const divide_each<Cell> plain{space.size(), width, radix, by_rows, table.data(), nullptr};
        measure(gpu, work + " | dividing each cell", [&] { detail::for_each(gpu, table.size(), plain); });
        measure(gpu, work + " | memset", [&] { gpu.fill_bytes(table.data(), 0xFF, span_of(table).size_bytes()); });
        measure(gpu, work, [&] {
            fill_levels(gpu, space, table, {by_rows ? table_layout::row_major : table_layout::level_major});
        });
        auto differs = copy_to(gpu, std::vector{0});
        detail::for_each(gpu, table.size(),
                         divide_each<Cell>{space.size(), width, radix, by_rows, table.data(), differs.data()});
        CHECK(read(gpu, differs.data()) == 0);
    }
}

}  // namespace

TEST_CASE("level fill", "[level_fill]") {
    const device gpu = gpu_or_skip();
    fill<std::int16_t>(gpu, 3, 17);
    fill<std::int16_t>(gpu, 3, 10);
    fill<std::uint8_t>(gpu, 2, 26);
    fill<std::int64_t>(gpu, 101, 4);
}
