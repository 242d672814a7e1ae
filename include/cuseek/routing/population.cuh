// Many searches of each stretch of a tour, which cool together and take over each other's better tours.
//
// The ends of a stretch stay in place and it keeps its cities, so the gains of different stretches add up. A tour that
// fits a search's memory is one stretch.
#pragma once

#include <cuseek/routing/local_search.cuh>
#include <cuseek/routing/tour_set.cuh>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace cuseek::detail::routing {

struct stretch {
    unsigned tour;
    /// Its first position in the tour.
    int first;
    int legs;
    /// How many stops the stretches before it have.
    std::size_t first_stop;
};

/// One look at all searches.
struct epoch {
    std::uint64_t seed;
    std::size_t iterations;
    std::size_t cycle;
    bool starts_cycle;
    /// From 1 at the start of a cycle to 0.
    double heat;
    double meeting_chance;
};

template <routing_problem Problem>
struct population_view {
    using cost = typename Problem::cost;

    const tour_record<Problem>* tours;
    const stretch* stretches;
    unsigned searches_each;
    /// For each stop of a stretch, which is named by its position when the cycle began.
    city* cities;
    stop<Problem>* stops;
    near_list<short_id>* near;
    /// For each stretch: its cost when the cycle began, and how far below that the tour now is.
    cost* first_costs;
    cost* gains;
    /// For each search, after this epoch and after the one before.
    short_id* orders[2];
    cost* costs[2];

    [[nodiscard]] __host__ __device__ stretch_stops<Problem> stops_of(const stretch& part) const {
        const whole_timeline<Problem>& line = tours[part.tour].line;
        const int end = part.first + part.legs;
        return {line.stops.problem, stops + part.first_stop, part.legs, line.stops.ends_free() && end == line.last(),
                line.waiting(end)};
    }

    [[nodiscard]] __host__ __device__ short_id* order_of(const stretch& part, unsigned search, int age) const {
        return orders[age] + part.first_stop * searches_each + std::size_t{search} * (part.legs + 1);
    }
};

template <routing_problem Problem>
struct gather_job : population_view<Problem> {
    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const stretch part = this->stretches[place.number];
        const whole_timeline<Problem> line = this->tours[part.tour].line;
        for (const int id : indices(0, part.legs + 1, team.share())) {
            const city whole_id = this->cities[part.first_stop + id] = line.order[part.first + id];
            this->stops[part.first_stop + id] = line.stops[static_cast<int>(whole_id)];
        }
        if (leads(team)) {
            this->first_costs[place.number] = line.cost_until(part.first + part.legs) - line.cost_until(part.first);
            this->gains[place.number] = 0;
        }
    }
};

template <routing_problem Problem>
struct list_stretch_neighbours : population_view<Problem> {
    __host__ __device__ void operator()(const stretch& part, int id) const {
        this->near[part.first_stop + id] = nearest_to<short_id>(this->stops_of(part), {}, id);
    }
};

template <routing_problem Problem>
struct search_job : population_view<Problem> {
    static constexpr int threads = route_tuning::stops_at_once * warp_size;
    static constexpr int least_blocks = route_tuning::searches_per_multiprocessor;

    epoch now;

    __host__ __device__ void operator()(team auto& team, job_place place) const {
        const std::size_t stretch_number = place.number / this->searches_each;
        const auto own = static_cast<unsigned>(place.number % this->searches_each);
        const stretch part = this->stretches[stretch_number];
        const near_list<short_id>* const near = this->near + part.first_stop;
        local_search<Problem> search(this->stops_of(part), near, place.storage, mix(now.seed + place.number));

        const bool is_whole = part.legs == this->tours[part.tour].line.last();
        const auto role =
            static_cast<int>(is_whole ? (own / island_size() + now.cycle) % route_tuning::island_roles : 0);
        if (now.starts_cycle && role != 0) {
            go_to_nearest(team, search.line, near, {}, search.random.bits() | 1);
        } else {
            const short_id* const taken =
                now.starts_cycle ? nullptr : this->order_of(part, meet(stretch_number, own, search.random), 1);
            for (const int at : indices(0, part.legs + 1, team.share()))
                search.line.order[at] = taken == nullptr ? static_cast<short_id>(at) : taken[at];
        }
        team.sync();

        const double mean_leg = static_cast<double>(this->first_costs[stretch_number]) / part.legs;
        double hottest = is_whole ? route_tuning::heir_temperature : route_tuning::stretch_temperature;
        if (role != 0) hottest = route_tuning::fresh_temperature;
        for (int step = 1; step < role; ++step) hottest *= route_tuning::temperature_step;
        search.run(team, this->order_of(part, own, 0), now.starts_cycle, now.iterations, hottest * now.heat * mean_leg);
        if (leads(team)) this->costs[0][place.number] = search.line.cost_until(part.legs);
    }

private:
    [[nodiscard]] __host__ __device__ unsigned island_size() const {
        const unsigned islands =
            larger(this->searches_each / route_tuning::island_searches, route_tuning::island_roles);
        return cuda::ceil_div(this->searches_each, islands);
    }

    /// The search whose tour to go on from.
    __host__ __device__ unsigned meet(std::size_t stretch_number, unsigned own, random_stream& random) const {
        const unsigned first = own / island_size() * island_size();
        const unsigned rival =
            first + random.below(static_cast<int>(smaller(island_size(), this->searches_each - first)));
        const auto* const costs = this->costs[1] + stretch_number * this->searches_each;
        return random.fraction() < now.meeting_chance && costs[rival] < costs[own] ? rival : own;
    }
};

/// Writes a stretch's best search into the tour, if it is the best so far.
template <routing_problem Problem>
struct harvest_job : population_view<Problem> {
    __host__ __device__ void operator()(team auto& team, job_place place) const {
        using cost = typename Problem::cost;
        const cost to_beat = this->gains[place.number];
        indexed<cost, unsigned> best{infinite<cost>, 0};
        for (const unsigned search : indices(0, this->searches_each, team.share()))
            best = argmin_of(best, {this->costs[0][place.number * this->searches_each + search], search});
        best = team.argmin(best);
        const cost gain = this->first_costs[place.number] - best.value;
        if (gain <= to_beat) return;

        const stretch part = this->stretches[place.number];
        city* const order = this->tours[part.tour].line.order + part.first;
        for (const int at : indices(1, part.legs, team.share()))
            order[at] = this->cities[part.first_stop + this->order_of(part, best.index, 0)[at]];
        if (leads(team)) this->gains[place.number] = gain;
    }
};

/// The searches of one cycle.
template <executor Executor, routing_problem Problem>
class population {
public:
    using cost = typename Problem::cost;

    /// The tours' timelines must be up to date.
    population(const Executor& on, const tour_set<Problem>& tours, const std::vector<stretch>& stretches,
               unsigned searches_each)
        : on_(on), stretches_(copy_to(on, stretches)),
          cities_(on, stretches.back().first_stop + stretches.back().legs + 1), stops_(on, cities_.size()),
          near_(on, cities_.size()), stretch_costs_(on, 2 * stretches.size()),
          orders_(on, 2 * cities_.size() * searches_each), costs_(on, 2 * stretches.size() * searches_each),
          longest_(std::ranges::max(stretches, {}, &stretch::legs).legs),
          searches_{costs_.size() / 2, local_search<Problem>::bytes_for(longest_)},
          view_{tours.records.data(),
                stretches_.data(),
                searches_each,
                cities_.data(),
                stops_.data(),
                near_.data(),
                stretch_costs_.data(),
                stretch_costs_.data() + stretches.size(),
                {orders_.data(), orders_.data() + orders_.size() / 2},
                {costs_.data(), costs_.data() + costs_.size() / 2}} {
        run_jobs(on, {stretches.size()}, gather_job<Problem>{view_});
        for_each(on, cities_.size(),
                 each_stop<stretch, list_stretch_neighbours<Problem>>{span_of(stretches_), {view_}});
    }

    [[nodiscard]] std::size_t size() const { return searches_.count; }

    [[nodiscard]] int longest() const { return longest_; }

    /// Returns what the tours have gained in this cycle. Blocks.
    cost run(const epoch& now) {
        std::swap(view_.orders[0], view_.orders[1]);
        std::swap(view_.costs[0], view_.costs[1]);
        run_jobs(on_, searches_, search_job<Problem>{view_, now});
        run_jobs(on_, {stretches_.size()}, harvest_job<Problem>{view_});
        const std::vector gains = to_host(on_, span(view_.gains, stretches_.size()));
        return std::accumulate(gains.begin(), gains.end(), cost{0});
    }

private:
    Executor on_;
    buffer<stretch> stretches_;
    buffer<city> cities_;
    buffer<stop<Problem>> stops_;
    buffer<near_list<short_id>> near_;
    buffer<cost> stretch_costs_;
    buffer<short_id> orders_;
    buffer<cost> costs_;
    int longest_;
    job_list searches_;
    population_view<Problem> view_;
};

}  // namespace cuseek::detail::routing
