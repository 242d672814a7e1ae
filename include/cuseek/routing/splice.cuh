// Every move, in one form: a range of a tour is cut into pieces, which go back in another order or direction.
#pragma once

#include <cuda/std/array>
#include <cuda/std/cstdint>

namespace cuseek::detail::routing {

/// The positions from `low` to `high`, both included.
struct piece {
    int low;
    int high;
    bool reversed = false;

    [[nodiscard]] __host__ __device__ int entry() const { return reversed ? high : low; }
    [[nodiscard]] __host__ __device__ int exit() const { return reversed ? low : high; }
    [[nodiscard]] __host__ __device__ int size() const { return high - low + 1; }
};

/// The pieces, in their new order, replace the positions from `first` up to `end`. Leg k leads into position k, so the
/// legs `first` to `end` change.
template <int Pieces>
struct splice {
    int first;
    int end;
    piece pieces[Pieces];

    /// The old position of what is at `position` afterwards.
    [[nodiscard]] __host__ __device__ int source_of(int position) const {
        int source = position;
        int offset = position - first;
        for (const piece& part : pieces) {
            if (offset >= 0 && offset < part.size()) source = part.entry() + (part.reversed ? -offset : offset);
            offset -= part.size();
        }
        return source;
    }
};

/// For storing and applying any move. Its spare pieces are empty, so it cannot be priced.
using any_splice = splice<3>;

template <int Pieces>
__host__ __device__ any_splice widened(const splice<Pieces>& narrow) {
    any_splice wide{narrow.first, narrow.end, {{1, 0}, {1, 0}, {1, 0}}};
    for (int index = 0; index < Pieces; ++index) wide.pieces[index] = narrow.pieces[index];
    return wide;
}

/// A few bits and three positions or cities, in one word by which a minimum settles ties.
struct packed_fields {
    static constexpr int field_bits = 20;

    int variant;
    int first;
    int second;
    int third;

    [[nodiscard]] __host__ __device__ cuda::std::uint64_t pack() const {
        cuda::std::uint64_t word = variant;
        for (const unsigned field : cuda::std::array{first, second, third}) word = word << field_bits | field;
        return word;
    }

    __host__ __device__ static packed_fields unpack(cuda::std::uint64_t word) {
        const auto field = [=](int index) {
            return static_cast<int>(word >> index * field_bits & ((1 << field_bits) - 1));
        };
        return {field(3), field(2), field(1), field(0)};
    }
};

using move_code = packed_fields;

}  // namespace cuseek::detail::routing
