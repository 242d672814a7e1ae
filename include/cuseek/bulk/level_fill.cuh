// Writes a table of combinations. See docs/level_fill.md.
#pragma once

#include <cuseek/components/level_fill.cuh>
#include <cuseek/core/launch.cuh>
#include <cuseek/core/setting.cuh>
#include <cuseek/core/span.cuh>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace cuseek {

/// Throws where `basic_levels::make` would give nothing.
template <rank_type Rank = std::uint64_t, std::invocable<int> RadixOf>
basic_levels<Rank> make_levels(std::int64_t count, const RadixOf& radix_of) {
    constexpr int most = basic_levels<Rank>::most_levels;
    detail::require(count >= 0 && count <= most, "a product space has 0 to ", most, " levels, not ", count);
    std::vector<unsigned> radices;
    for (int level = 0; level < count; ++level) {
        const auto radix = radix_of(level);
        detail::require(std::in_range<unsigned>(radix), "level ", level, " has a radix of ", +radix,
                        ", not 0 to 2^32 - 1");
        radices.push_back(static_cast<unsigned>(radix));
    }
    const auto made = basic_levels<Rank>::make(radices.data(), static_cast<int>(count));
    if (!made) throw error(fault::overflow, "the number of combinations would overflow ", most, " bits");
    return *made;
}

inline levels make_levels(std::int64_t count, std::int64_t radix) {
    return make_levels(count, [=](int /*level*/) { return radix; });
}

template <std::integral Radix = std::int64_t>
levels make_levels(const std::vector<Radix>& radices) {
    return make_levels(std::ssize(radices), [&](int level) { return radices[level]; });
}

template <table_cell Cell>
struct fill_options {
    table_layout layout = table_layout::level_major;
    /// The rank of the first row. If it is given, the table may hold fewer rows than there are combinations.
    setting<std::uint64_t> first = {};
    /// What to write for each digit: one list for all levels, as long as the largest radix, or one for each, end to
    /// end.
    array_view<const Cell> values = {};
};

namespace detail {

template <table_cell Cell>
struct listed_values {
    const Cell* values;
    std::size_t starts[levels::most_levels];

    __host__ __device__ Cell operator()(int level, unsigned digit) const { return values[starts[level] + digit]; }
};

template <table_layout Layout, table_cell Cell, class CellOf>
static __global__ void __launch_bounds__(plain_block_threads)
    fill_kernel(const __grid_constant__ levels space, std::uint64_t first, std::uint64_t rows, Cell* table,
                const __grid_constant__ CellOf cell_of) {
    fill_share<Layout>(space, first, rows, table, grid_share(), cell_of);
}

template <table_layout Layout, table_cell Cell, class CellOf>
void fill_table(const device& gpu, const levels& space, std::uint64_t first, std::uint64_t rows, Cell* table,
                const CellOf& cell_of) {
    const std::size_t threads = rows * sizeof(Cell) / 16 * (Layout == table_layout::level_major ? 1 : space.count());
    launch(gpu, fill_kernel<Layout, Cell, CellOf>, {plain_block_threads, threads}, space, first, rows, table, cell_of);
}

template <table_layout Layout, table_cell Cell, class CellOf>
void fill_table(const host& /*cpu*/, const levels& space, std::uint64_t first, std::uint64_t rows, Cell* table,
                const CellOf& cell_of) {
    // One thread makes several passes over rows, so it takes as many as stay in its cache.
    const std::uint64_t at_once = Layout == table_layout::row_major ? 4096 : rows;
    for (std::uint64_t done = 0; done < rows; done += at_once)
        fill_share<Layout>(space, first + done, std::min(at_once, rows - done), table + done * space.count(), {},
                           cell_of);
}

template <table_cell Cell>
listed_values<Cell> list_values(const levels& space, span<const Cell> values) {
    listed_values<Cell> listed{values.data(), {}};
    std::size_t sum = 0;
    std::size_t largest = 0;
    for (int level = 0; level < space.count(); ++level) {
        listed.starts[level] = std::exchange(sum, sum + space.radix(level));
        largest = std::max<std::size_t>(largest, space.radix(level));
    }
    require(values.size() == sum || values.size() == largest, "there are ", values.size(), " values, not ", largest,
            " for all levels or ", sum, " for each in turn");
    if (values.size() != sum) std::ranges::fill(listed.starts, 0);
    return listed;
}

}  // namespace detail

/// Fills `table` with as many whole rows as it holds. Does not block, and can be captured in a CUDA graph.
template <contiguous Table, table_cell Cell = element_of<Table>>
void fill_levels(const executor auto& on, const levels& space, Table&& table,
                 const fill_options<element_of<Table>>& options = {}) {
    const detail::trace range("cuseek::fill_levels");
    const span<Cell> cells = span_of(table);
    const auto width = static_cast<std::size_t>(space.count());
    const std::uint64_t first = options.first.value_or(0);
    const std::uint64_t rows = width == 0 ? 0 : cells.size() / width;
    detail::require(rows * width == cells.size(), cells.size(), " cells are not whole rows of ", width, " levels");
    detail::require(first <= space.size() && rows <= space.size() - first, rows, " rows from rank ", first,
                    " pass the ", space.size(), " combinations");
    detail::require(options.first || width == 0 || rows == space.size(), "the table has ", rows, " rows for ",
                    space.size(), " combinations");
    on.require_accessible(cells.data(), "table");
    on.require_accessible(options.values.data(), "values");
    const auto fill = [&](const auto& cell_of) {
        if (rows == 0) return;
        if (options.layout == table_layout::row_major)
            return detail::fill_table<table_layout::row_major>(on, space, first, rows, cells.data(), cell_of);
        detail::fill_table<table_layout::level_major>(on, space, first, rows, cells.data(), cell_of);
    };
    if (!options.values.empty()) return fill(detail::list_values<Cell>(space, options.values));
    if constexpr (std::is_arithmetic_v<Cell>) {
        constexpr int bits = std::numeric_limits<Cell>::digits;
        for (int level = 0; level < space.count(); ++level) {
            if (bits < 32 && space.radix(level) > std::uint64_t{1} << bits % 64) {
                throw error(fault::overflow, "level ", level, "'s radix of ", space.radix(level),
                            " is too large for cells of ", bits, " value bits");
            }
        }
        fill(plain_digits<Cell>{});
    } else {
        detail::require(rows == 0, "cells that are not numbers need values");
    }
}

}  // namespace cuseek
