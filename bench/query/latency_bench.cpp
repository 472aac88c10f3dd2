// The distribution of each query's time over many cases, where other suites report the mean.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <deque>
#include <format>
#include <numbers>
#include <numeric>

#include <urto/urto.hpp>

#include "query/latency_scenes.hpp"
#include "support/bench.hpp"
#include "terrain/landscape.hpp"

namespace urto::bench {
namespace {

/// Cases per row.
constexpr int latency_case_count = 10000;
constexpr int repetition_count = 3;
constexpr double max_tail_ratio = 50;
constexpr double max_mover_tail_ratio = 20;
constexpr double max_grazing_ratio = 10;

/// Runs the case with the given index, and returns a value that depends on its result.
using CaseFunction = std::function<double(std::size_t)>;

/// The best time in nanoseconds of each case, sorted. Each repetition is a pass over all cases, so
/// that the branch predictor does not learn one case. `prepare` runs before each pass, untimed.
std::vector<double> time_cases(std::size_t count, const CaseFunction& run_case,
                               const std::function<void()>& prepare = {}) {
    static volatile double sink = 0;
    std::vector<double> times(count, HUGE_VAL);
    for (int repetition = 0; repetition < repetition_count; ++repetition) {
        if (prepare) prepare();
        for (std::size_t i = 0; i < count; ++i) {
            const auto start = std::chrono::steady_clock::now();
            sink = sink + run_case(i);
            const std::chrono::duration<double, std::nano> elapsed =
                std::chrono::steady_clock::now() - start;
            times[i] = std::min(times[i], elapsed.count());
        }
    }
    std::ranges::sort(times);
    return times;
}

struct Latency {
    /// Takes sorted times, and subtracts the time to read the clock.
    explicit Latency(const std::vector<double>& times) {
        static const double clock_time = time_cases(1001, [](std::size_t) { return 0.0; })[500];
        const auto get_time = [&](std::size_t index) {
            return std::max(times[index] - clock_time, 1.0);
        };
        median = get_time(times.size() / 2);
        tail = get_time(times.size() * 999 / 1000);
        maximum = get_time(times.size() - 1);
    }

    double median;
    /// The 99.9th percentile.
    double tail;
    double maximum;
};

std::string format_target(double ratio, double max_ratio) {
    return std::format("<= {}x{}", max_ratio, ratio > max_ratio ? " MISS" : "");
}

void report_latency(const std::string& name, const Latency& latency, double max_ratio = 0) {
    const double ratio = latency.tail / latency.median;
    report_value(name,
                 std::format("median {}, p99.9 {} ({:.1f}x), max {}", format_time(latency.median),
                             format_time(latency.tail), ratio, format_time(latency.maximum)),
                 max_ratio > 0 ? format_target(ratio, max_ratio) : "");
}

/// Calls `time_row(name, query)` for each query whose row matches the filter.
template <class TimeRow>
void visit_query_rows(const std::string& scene_name, const TimeRow& time_row) {
    for (const Query query : all_queries) {
        const std::string name = std::format("latency, {}, {}", scene_name, get_name(query));
        if (matches_filter(name)) time_row(name, query);
    }
}

Latency time_pairs(Query query, const std::vector<ApproachPair>& pairs,
                   const std::function<void()>& prepare = {}) {
    return Latency(time_cases(
        pairs.size(), [&](std::size_t i) { return run_query(query, pairs[i].a, pairs[i].b); },
        prepare));
}

void time_sprite_pairs(const std::string& scene_name, std::span<const SpriteImage* const> images,
                       PoseKind kind, bool has_target) {
    visit_query_rows(scene_name, [&](const std::string& name, Query query) {
        report_latency(
            name, time_pairs(query, generate_approaches(query, images, kind, latency_case_count)),
            has_target ? max_tail_ratio : 0);
    });
}

void time_noise_masks() {
    test::Random random(1);
    for (const int percent : {1, 50}) {
        const SpriteImage noise =
            make_sprite_image("", Mask::from_predicate(128, 128, [&](int, int) {
                                      return random.integer(0, 99) < percent;
                                  }).value());
        time_sprite_pairs(std::format("{}% noise", percent), std::array{&noise}, PoseKind::rigid,
                          false);
    }
}

void time_sprites_on_ground(const std::string& scene_name,
                            std::span<const SpriteImage* const> images, Collider ground) {
    visit_query_rows(scene_name, [&](const std::string& name, Query query) {
        const std::vector<Approach> cases =
            generate_ground_approaches(query, images, ground, latency_case_count);
        report_latency(name, Latency(time_cases(cases.size(), [&](std::size_t i) {
                           return run_query(query, cases[i], ground);
                       })));
    });
    for (const double limit : {8, 1000}) {
        const std::string name =
            std::format("latency, {}, distance within {} px", scene_name, limit);
        if (!matches_filter(name)) continue;
        const std::vector<Approach> cases =
            generate_ground_approaches(Query::distance, images, ground, latency_case_count);
        report_latency(name, Latency(time_cases(cases.size(), [&](std::size_t i) {
                           return distance(cases[i].sprite, ground, limit) ? 1.0 : 0.0;
                       })));
    }
}

void time_shapes(std::span<const SpriteImage* const> images) {
    const std::array<std::pair<const char*, Shape>, 3> shapes{
        {{"circle", Circle{{}, 20}},
         {"capsule", Capsule{{-20, -8}, {20, 8}, 12}},
         {"box", Box{{}, {60, 30}, 0.4}}}};
    for (const auto& [shape_name, shape] : shapes) {
        visit_query_rows(shape_name, [&](const std::string& name, Query query) {
            const std::vector<Approach> cases =
                generate_shape_approaches(query, images, shape, latency_case_count);
            report_latency(name, Latency(time_cases(cases.size(), [&](std::size_t i) {
                               return run_query(query, cases[i], shape);
                           })));
        });
    }
}

/// A disc rotates by 0.3 radians near a floor. The reference is the same sweep 5 to 10 pixels above
/// it.
void time_grazing_sweeps() {
    constexpr double radius = 32;
    constexpr double angle_delta = 0.3;
    const Mask disc = Mask::from_shape(64, 64, Circle{{radius, radius}, radius}).value();
    const Sprite floor(Mask::filled(512, 32).value());
    // The radius that the corners of the disc's pixels sweep.
    double outer_radius = 0;
    for (int y = 0; y < radius; ++y) {
        for (int x = 0; x < radius; ++x) {
            if (disc.at(x, y))
                outer_radius = std::max(outer_radius, std::hypot(radius - x, radius - y));
        }
    }
    const auto time_sweeps = [&](double min_gap, double max_gap, double travel,
                                 double floor_angle) {
        test::Random random(1);
        std::vector<Approach> cases;
        for (int i = 0; i < latency_case_count; ++i) {
            const Pose pose{.position = {random.uniform(100, 400),
                                         -outer_radius - random.uniform(min_gap, max_gap)},
                            .origin = {radius, radius},
                            .angle = random.uniform(0, 2 * std::numbers::pi)};
            cases.push_back({&disc, pose, Sprite(disc, pose), {travel, 0}, angle_delta});
        }
        return Latency(time_cases(cases.size(), [&](std::size_t i) {
            if (floor_angle == 0) return run_query(Query::rotating_sweep, cases[i], floor);
            // The floor rotates about the disc's center and follows it, which keeps the gap.
            const Approach& approach = cases[i];
            Pose end = approach.pose;
            end.position += approach.motion;
            end.angle += angle_delta;
            return sweep(disc, approach.pose, end, floor,
                         {approach.motion, floor_angle, approach.pose.position})
                       ? 1.0
                       : 0.0;
        }));
    };
    const auto compare_sweeps = [&](const std::string& name, double min_gap, double max_gap,
                                    double travel, double floor_angle = 0) {
        if (!matches_filter(name)) return;
        const Latency grazing = time_sweeps(min_gap, max_gap, travel, floor_angle);
        const Latency clear = time_sweeps(5, 10, travel, floor_angle);
        const double ratio = grazing.median / clear.median;
        report_latency(name + ", grazing", grazing);
        report_latency(name + ", not grazing", clear);
        report_value(name + ", ratio of medians", std::format("{:.1f}x", ratio),
                     format_target(ratio, max_grazing_ratio));
    };
    compare_sweeps("latency, spinning disc", 0.01, 0.5, 0);
    compare_sweeps("latency, rolling disc", 0, 0, radius * angle_delta);
    compare_sweeps("latency, disc on a moving, rotating floor", 0, 0.5, 10, -0.2);
}

/// A hero runs and jumps through a level. Each case is one of its frames, replayed from its state.
void time_controller(const std::string& level_name, const auto& level, Vec2 size) {
    const std::string name = "latency, controller, " + level_name;
    if (!matches_filter(name)) return;
    World world;
    world.add(level).value();
    const BodyId hero =
        world.add(Mask::from_shape(24, 48, Capsule{{12, 12}, {12, 36}, 12}).value()).value();
    CharacterController controller(world, hero);
    std::vector<std::pair<ControllerState, Vec2>> frames;
    test::Random random(1);
    Vec2 velocity;
    while (frames.size() < latency_case_count) {
        if (frames.size() % 250 == 0) {
            do {
                world.set_position(hero, {random.uniform(0, size.x), random.uniform(0, size.y)});
            } while (overlaps(world.body(hero), world.others(hero)) ||
                     !sweep(world.body(hero), {0, 100}, world));
            controller.state = {.position = world.get_position(hero).value()};
            velocity = {};
        }
        if (random.chance(0.04)) velocity.x = random.uniform(-4, 4);
        velocity.y = std::min(velocity.y + 0.3, 10.0);
        frames.emplace_back(controller.state, velocity);
        const Move move = controller.move_body(velocity).value();
        if (move.on_floor || (move.on_ceiling && velocity.y < 0)) velocity.y = 0;
        if (move.on_floor && random.chance(0.01)) velocity.y = -6;
    }
    report_latency(name,
                   Latency(time_cases(frames.size(),
                                      [&](std::size_t i) {
                                          controller.state = frames[i].first;
                                          world.set_position(hero, controller.state.position);
                                          return controller.move_body(frames[i].second)->offset.x;
                                      })),
                   max_mover_tail_ratio);
}

/// Each pair has its own two masks, which are evicted from the caches before each pass.
void time_cold_masks() {
    constexpr int pair_count = std::min(latency_case_count, 4000);
    visit_query_rows(std::format("{} cold masks", 2 * pair_count), [](const std::string& name,
                                                                      Query query) {
        std::vector<ApproachPair> pairs = generate_approaches(
            query, list_sprite_images({Size::medium}), PoseKind::rigid, pair_count);
        std::deque<Mask> copies;
        for (ApproachPair& pair : pairs) {
            pair.a.mask = &copies.emplace_back(*pair.a.mask);
            pair.a.sprite = Sprite(*pair.a.mask, pair.a.pose);
            pair.b = Sprite(copies.emplace_back(get_sprite_images(Size::medium)[pair.image_b].mask),
                            pair.pose_b);
        }
        // Larger than a last-level cache.
        std::vector<std::uint64_t> eviction_buffer(std::size_t{16} << 20U);
        report_latency(name, time_pairs(query, pairs, [&] {
                           std::iota(eviction_buffer.begin(), eviction_buffer.end(),
                                     eviction_buffer.back());
                       }));
    });
}

void run_latency_suite() {
    std::vector<const SpriteImage*> images =
        list_sprite_images({Size::small, Size::medium, Size::large});
    std::erase_if(images, [](const SpriteImage* image) {
        return std::max(image->width, image->height) > 256;
    });
    time_sprite_pairs("rigid", images, PoseKind::rigid, true);
    time_sprite_pairs("unrotated", images, PoseKind::unrotated, true);
    time_sprite_pairs("uneven scale", images, PoseKind::uneven_scale, true);
    time_sprites_on_ground("terrain", images, Sprite(get_hills()));
    time_sprites_on_ground("tile map", images, create_hill_tile_map());
    time_shapes(images);
    time_noise_masks();
    time_grazing_sweeps();
    time_cold_masks();
    time_controller("terrain", get_hills(), {2048, 1024});
    time_controller("tile map", create_hill_tile_map(), {2048, 1024});
    for (const SpriteImage& image : get_sprite_images(Size::terrain))
        time_controller(image.name, image.mask, image.get_center() * 2);
}

const Suite latency_suite("latency", run_latency_suite);

}  // namespace
}  // namespace urto::bench
