#include "support/approaches.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include <urto/urto.hpp>

#include "support/test_masks.hpp"

namespace urto::bench {
namespace {

Pose generate_pose(test::Random& random, const SpriteImage& image, PoseKind kind) {
    Pose pose{.position = random.point(1), .origin = image.get_center()};
    if (kind != PoseKind::unrotated) pose.angle = random.uniform(0, 2 * std::numbers::pi);
    if (kind == PoseKind::uneven_scale)
        pose.scale = {random.uniform(0.5, 2), random.uniform(0.5, 2)};
    return pose;
}

}  // namespace

const char* get_name(Query query) {
    return std::array{
        "overlap, box", "overlap, graze", "contact",  "ray",
        "push-out",     "sweep",          "distance", "rotating sweep"}[std::to_underlying(query)];
}

Approach make_approach(Query query, const Mask& mask, Pose pose, Vec2 heading, std::uint64_t seed) {
    struct Range {
        double min_gap;
        double max_gap;
        double motion_length = 0;
    };
    constexpr std::array<Range, all_queries.size()> ranges{{{0, 0},
                                                            {-2, 2},
                                                            {-3, -0.5},
                                                            {1, 130, 100},
                                                            {-3, -0.5},
                                                            {1, 130, 100},
                                                            {5, 35},
                                                            {1, 25, 20}}};
    const Range range = ranges[std::to_underlying(query)];
    test::Random random(seed);
    pose.position -= heading * random.uniform(range.min_gap, range.max_gap);
    const double angle_delta = random.chance(0.5) ? 0.3 : -0.3;
    return {&mask, pose, Sprite(mask, pose), heading * range.motion_length,
            query == Query::rotating_sweep ? angle_delta : 0};
}

double run_query(Query query, const Approach& a, Collider b) {
    const auto get_fraction = [](const auto& hit) { return hit ? hit->fraction : -1; };
    switch (query) {
        case Query::overlap_box:
        case Query::overlap_graze: return overlaps(a.sprite, b) ? 0 : -1;
        case Query::contact: return contact(a.sprite, b).value_or(Contact{.area = -1}).area;
        case Query::ray:
            return get_fraction(raycast(a.pose.position, a.pose.position + a.motion, b));
        case Query::push_out: {
            const Vec2 push = push_out(a.sprite, b).value();
            return push == Vec2{} ? -1 : std::sqrt(push.x * push.x + push.y * push.y);
        }
        case Query::sweep: return get_fraction(sweep(a.sprite, a.motion, b));
        case Query::distance: return distance(a.sprite, b).value().distance;
        case Query::rotating_sweep: {
            Pose end = a.pose;
            end.position += a.motion;
            end.angle += a.angle_delta;
            return get_fraction(sweep(*a.mask, a.pose, end, b));
        }
    }
    std::unreachable();
}

std::vector<ApproachPair> generate_approaches(Query query,
                                              std::span<const SpriteImage* const> images,
                                              PoseKind kind, int count) {
    test::Random random(3);
    std::vector<ApproachPair> pairs;
    while (std::cmp_less(pairs.size(), count)) {
        const auto image_a = static_cast<std::uint32_t>(random.next() % images.size());
        const auto image_b = static_cast<std::uint32_t>(random.next() % images.size());
        const Mask& mask = images[image_a]->mask;
        const Pose pose_b = generate_pose(random, *images[image_b], kind);
        const Sprite b(images[image_b]->mask, pose_b);
        Pose pose = generate_pose(random, *images[image_a], kind);
        const Rect bounds = Sprite(mask, pose).bounds();
        const Vec2 low = b.bounds().min - bounds.max;
        const Vec2 high = b.bounds().max - bounds.min;
        pose.position += Vec2{random.uniform(low.x, high.x), random.uniform(low.y, high.y)};
        const Vec2 heading = direction(random.uniform(0, 2 * std::numbers::pi));
        if (query != Query::overlap_box) {
            const Vec2 motion = heading * (2 * std::hypot(high.x - low.x, high.y - low.y));
            if (query == Query::ray) pose.position = pose_b.position;
            pose.position -= motion / 2;
            const auto get_fraction = [](const auto& hit) { return hit ? hit->fraction : -1; };
            const double fraction =
                query == Query::ray
                    ? get_fraction(raycast(pose.position, pose.position + motion, b))
                    : get_fraction(sweep(Sprite(mask, pose), motion, b));
            if (fraction < 0) continue;
            pose.position += motion * fraction;
        }
        pairs.push_back({image_a, image_b, make_approach(query, mask, pose, heading, random.next()),
                         pose_b, b});
    }
    return pairs;
}

std::int64_t run_queries(Query query, std::span<const ApproachPair> pairs) {
    double total = 0;
    if (query == Query::overlap_box || query == Query::overlap_graze) {
        for (const ApproachPair& pair : pairs) total += overlaps(pair.a.sprite, pair.b) ? 1 : 0;
    } else {
        for (const ApproachPair& pair : pairs) total += run_query(query, pair.a, pair.b);
    }
    return static_cast<std::int64_t>(total);
}

}  // namespace urto::bench
