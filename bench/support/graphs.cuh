// The benchmarks' graphs, generated on the GPU. Every edge is a pure function of a seed and its number.
#pragma once

#include <cuseek/bulk/csr.cuh>

#include <cstdint>
#include <vector>

namespace bench {

/// Rows are sorted by target, with no self loops, and parallel arcs are merged to the lightest.
using graph = cuseek::csr<std::uint32_t, std::uint32_t>;

enum class direction : std::uint8_t { both_ways, one_way };

/// R-MAT (0.57, 0.19, 0.19, 0.05) with 16 edges a vertex, permuted ids and weights 1 to 255.
graph rmat(const cuseek::device& gpu, int scale = 22, direction arcs = direction::both_ways);
/// Edges with uniformly random ends and weights 1 to 255.
graph uniform(const cuseek::device& gpu, std::uint32_t vertices = 1U << 22, std::uint32_t edges_per_vertex = 16,
              direction arcs = direction::both_ways);
/// A square lattice that keeps 70% of its edges, with weights 1 to 1,000.
graph lattice(const cuseek::device& gpu, std::uint32_t side = 2048);
/// A full cubic lattice with weights 1 to 1,000.
graph cube(const cuseek::device& gpu, std::uint32_t side);
/// A square grid whose cells are joined to all others in their 5 x 5 neighbourhood, with weights 1 to 1,000.
graph stencil(const cuseek::device& gpu, std::uint32_t side);
graph chain(const cuseek::device& gpu, std::uint32_t vertices);
graph star(const cuseek::device& gpu, std::uint32_t vertices);
/// The given edges with weights 1 to 1,000.
graph weighted(const cuseek::device& gpu, std::uint32_t vertices, const std::vector<cuseek::vertex>& from,
               const std::vector<cuseek::vertex>& to);

/// Four scattered vertices, with at least three arcs each if the graph has many such.
std::vector<cuseek::vertex> sources_in(const cuseek::device& gpu, const graph& of);

}  // namespace bench
