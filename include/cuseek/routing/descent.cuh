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
        return cuda::round_up(leaves_for(last) * sizeof(key) + (last + 1) * (sizeof(any_splice) + sizeof(bool)),
                              std::size_t{16});
    }

    __host__ __device__ descent(const whole_timeline<Problem>& line, std::byte* memory)
        : line_(line), leaves_(leaves_for(line.last())), champions_(reinterpret_cast<key*>(memory)),
          offers_(reinterpret_cast<any_splice*>(champions_ + leaves_)),
          is_asleep_(reinterpret_cast<bool*>(offers_ + line.last() + 1)) {}

    /// Until no move of these kinds gains. Near moves, if there are lists for them, do most of the work far sooner.
    template <team Team>
    __host__ __device__ void to_the_end(Team& team, unsigned kinds, const near_list<city>* near) const {
        // A round makes few of a poor tour's moves, which only pays if many threads price them.
        constexpr bool is_eager = std::same_as<Team, solo_team>;
        const auto any_move = [&](auto part, int at) -> offer {
            if (at == 0 || at == line_.last()) return {};
            const auto move = to_route_move(part.argmin(best_move_from(line_, kinds, at, part.share())));
            if (move.delta >= 0) return {};
            const any_splice made = splice_of(move.kind, move.i, move.j);
            return {move.delta + line_.doubt(made), made};
        };
        for (bool has_moved = true; has_moved;) {
            while (near != nullptr && run<is_eager>(team, warp_of(team), share_of_warp(team), infinite<std::size_t>,
                                                    near_move{line_, near})) {
            }
            has_moved = run<is_eager>(team, team.part(), team.share_of_part(), infinite<std::size_t>, any_move);
        }
    }

    /// With few rounds, each should look at every stop.
    __host__ __device__ void by_near_moves(team auto& team, const near_list<city>* near, std::size_t rounds) const {
        while (rounds > 0 && run<false>(team, warp_of(team), share_of_warp(team), 1, near_move{line_, near})) --rounds;
    }

private:
    /// The delta as a float, above the number of the offer.
    using key = std::int64_t;

    struct offer {
        cost delta = 0;
        any_splice move = {};
    };

    struct near_move {
        const whole_timeline<Problem>& line;
        const near_list<city>* near;

        __host__ __device__ offer operator()(team auto warp, int at) const {
            const auto id = static_cast<int>(line.order[at]);
            const auto [delta, code] = warp.argmin(best_near_move(line, near, id, warp.share()));
            return {delta, widened(rejoined(move_code::unpack(code)))};
        }
    };

    __host__ __device__ static unsigned leaves_for(std::size_t last) {
        return cuda::std::bit_ceil(static_cast<unsigned>(last + 1));
    }

    /// Wakes all stops, and makes rounds until each has had nothing to offer, or `rounds` of them. `part` is the
    /// caller's part of the team, and has this share of the positions. Returns whether any move was made.
    template <bool IsEager>
    __host__ __device__ bool run(team auto& team, auto part, share positions, std::size_t rounds,
                                 const auto& best_at) const {
        for (const int id : indices(0, line_.last() + 1, team.share())) is_asleep_[id] = false;
        for (std::size_t round = 0; round < rounds; ++round) {
            for (const unsigned node : indices(0, leaves_, team.share())) champions_[node] = infinite<key>;
            team.sync();
            bool none_offered = true;
            for (const int at : indices(0, line_.last() + 1, positions)) {
                if (is_asleep_[line_.order[at]]) continue;
                const offer best = best_at(part, at);
                part.sync();
                if (!leads(part)) continue;
                is_asleep_[line_.order[at]] = best.delta >= 0;
                if (best.delta >= 0) continue;
                none_offered = false;
                if constexpr (IsEager) {
                    line_.rewrite(team, best.move.first, best.move.end,
                                  [&](int to) { return line_.order[best.move.source_of(to)]; });
                } else {
                    enter(at, best);
                }
            }
            if (holds_for_all(team, none_offered)) return round != 0;
            if (!IsEager) line_.rewrite(team, 1, line_.last(), [&](int at) { return line_.order[source_of(at)]; });
        }
        return true;
    }

    __host__ __device__ void enter(int number, const offer& made) const {
        const any_splice& move = offers_[number] = made.move;
        const unsigned node =
            (leaves_ + move.first) >> cuda::std::bit_width(static_cast<unsigned>(move.first ^ move.end));
        lower_to(&champions_[node], key{order_key<float>::encode(static_cast<float>(made.delta))} << 32 | number);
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
    /// For each stop.
    bool* is_asleep_;
};

}  // namespace cuseek::detail::routing
