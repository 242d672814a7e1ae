// Descent in rounds, each of which makes many moves. Moves that share no leg do not change each other's deltas.
//
// To choose them, think of a binary tree over the legs. A move belongs to the lowest node that spans it, and the best
// move of a node is its champion. A champion is made unless it overlaps the champion of a node above.
#pragma once

#include <cuseek/detail/atomics.cuh>
#include <cuseek/routing/moves.cuh>

#include <cuda/std/bit>

#include <cstddef>
#include <cstdint>

namespace cuseek::detail::routing {

template <routing_problem Problem>
class descent {
public:
    using cost = typename Problem::cost;

    /// A multiple of 16.
    __host__ __device__ static std::size_t bytes_for(std::size_t last) {
        return cuda::round_up(leaves_for(last) * sizeof(key) + (last + 1) * sizeof(any_splice), std::size_t{16});
    }

    __host__ __device__ descent(const whole_timeline<Problem>& line, std::byte* memory)
        : line_(line), leaves_(leaves_for(line.last())), champions_(reinterpret_cast<key*>(memory)),
          offers_(reinterpret_cast<any_splice*>(champions_ + leaves_)) {}

    /// Until no move of these kinds gains.
    __host__ __device__ void by_all_moves(team auto& team, unsigned kinds) const {
        run(team, ~std::size_t{0}, [&](const auto& offer) {
            best_of_each(team, line_, kinds, [&](int i, const route_move<cost>& move) {
                if (move.delta >= 0) return;
                const any_splice made = splice_of(move.kind, move.i, move.j);
                if (move.delta + line_.doubt(made) < 0) offer(i, move.delta, made);
            });
        });
    }

    __host__ __device__ void by_near_moves(team auto& team, const near_list<city>* near, std::size_t rounds) const {
        run(team, rounds, [&](const auto& offer) {
            const auto warp = warp_of(team);
            for (const int at : indices(0, line_.last() + 1, share_of_warp(team))) {
                const auto id = static_cast<int>(line_.order[at]);
                const auto [delta, code] = warp.argmin(best_near_move(line_, near, id, warp.share()));
                if (leads(warp) && delta < 0) offer(at, delta, widened(rejoined(move_code::unpack(code))));
            }
        });
    }

private:
    /// The delta as a float, above the number of the offer.
    using key = std::int64_t;

    __host__ __device__ static unsigned leaves_for(std::size_t last) {
        return cuda::std::bit_ceil(static_cast<unsigned>(last + 1));
    }

    __host__ __device__ void run(team auto& team, std::size_t rounds, const auto& make_offers) const {
        for (; rounds > 0; --rounds) {
            for (const unsigned node : indices(0, leaves_, team.share())) champions_[node] = infinite<key>;
            team.sync();
            bool none_offered = true;
            make_offers([&](int number, cost delta, const any_splice& move) {
                offers_[number] = move;
                const unsigned node =
                    (leaves_ + move.first) >> cuda::std::bit_width(static_cast<unsigned>(move.first ^ move.end));
                lower_to(&champions_[node], key{order_key<float>::encode(static_cast<float>(delta))} << 32 | number);
                none_offered = false;
            });
            if (holds_for_all(team, none_offered)) return;
            line_.rewrite(team, 1, line_.last(), [&](int at) { return line_.order[source_of(at)]; });
        }
    }

    /// The highest node above `node` whose champion has a leg from `first` to `end`, or 0.
    [[nodiscard]] __host__ __device__ unsigned highest_overlap(unsigned node, int first, int end) const {
        unsigned highest = 0;
        for (node /= 2; node != 0; node /= 2) {
            if (champions_[node] != infinite<key> && champion(node).first <= end && champion(node).end >= first)
                highest = node;
        }
        return highest;
    }

    [[nodiscard]] __host__ __device__ const any_splice& champion(unsigned node) const {
        return offers_[static_cast<std::uint32_t>(champions_[node])];
    }

    [[nodiscard]] __host__ __device__ int source_of(int at) const {
        const unsigned node = highest_overlap(leaves_ + at, at, at);
        if (node == 0 || highest_overlap(node, champion(node).first, champion(node).end) != 0) return at;
        return champion(node).source_of(at);
    }

    whole_timeline<Problem> line_;
    unsigned leaves_;
    key* champions_;
    any_splice* offers_;
};

}  // namespace cuseek::detail::routing
