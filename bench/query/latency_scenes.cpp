#include "query/latency_scenes.hpp"

#include <map>
#include <numbers>
#include <utility>

#include <urto/raycast.hpp>
#include <urto/sweep.hpp>

#include "terrain/landscape.hpp"

namespace urto::bench {
namespace {

/// A line through a point near the target's surface. `heading` is a unit vector.
struct ApproachLine {
    Vec2 point;
    Vec2 heading;
};

template <class GenerateLine>
std::vector<Approach> generate_line_approaches(Query query,
                                               std::span<const SpriteImage* const> images,
                                               Collider target, int count,
                                               const GenerateLine& generate_line) {
    constexpr double half_length = 500;
    test::Random random(4);
    std::vector<Approach> approaches;
    while (std::cmp_less(approaches.size(), count)) {
        const SpriteImage& image = *images[random.next() % images.size()];
        const ApproachLine line = generate_line(random);
        const Vec2 motion = line.heading * (2 * half_length);
        Pose pose{.position = line.point - motion / 2,
                  .origin = image.get_center(),
                  .angle = random.uniform(0, 2 * std::numbers::pi)};
        const double fraction =
            query == Query::ray
                ? raycast(pose.position, pose.position + motion, target).value_or(RayHit{}).fraction
                : sweep(Sprite(image.mask, pose), motion, target).value_or(SweepHit{}).fraction;
        if (fraction == 0) continue;
        pose.position += motion * fraction;
        // `make_approach` leaves this query at first contact, so its depth is drawn here.
        if (query == Query::overlap_box) pose.position += line.heading * random.uniform(-20, 20);
        approaches.push_back(make_approach(query, image.mask, pose, line.heading, random.next()));
    }
    return approaches;
}

}  // namespace

TileMap create_hill_tile_map() {
    constexpr int side = 16;
    const Mask& hills = get_hills();
    TileMap map = TileMap::create({side, side}).value();
    std::map<std::string, TileId> tile_ids{{test::format_mask(Mask::blank(side, side).value()), 0}};
    for (int row = 0; row < hills.height() / side; ++row) {
        for (int column = 0; column < hills.width() / side; ++column) {
            const Mask tile = Mask::from_predicate(side, side, [&](int x, int y) {
                                  return hills.at(column * side + x, row * side + y);
                              }).value();
            const auto [entry, is_new] = tile_ids.try_emplace(test::format_mask(tile));
            if (is_new) entry->second = map.add_tile(tile).value();
            map.set_tile(column, row, entry->second);
        }
    }
    return map;
}

std::vector<Approach> generate_ground_approaches(Query query,
                                                 std::span<const SpriteImage* const> images,
                                                 Collider ground, int count) {
    return generate_line_approaches(query, images, ground, count, [](test::Random& random) {
        const double x = random.uniform(200, get_hills().width() - 200);
        return ApproachLine{{x, compute_hill_height(x)},
                            direction(std::numbers::pi / 2 + random.uniform(-1, 1))};
    });
}

std::vector<Approach> generate_shape_approaches(Query query,
                                                std::span<const SpriteImage* const> images,
                                                const Shape& shape, int count) {
    return generate_line_approaches(query, images, shape, count, [](test::Random& random) {
        return ApproachLine{random.point(30), direction(random.uniform(0, 2 * std::numbers::pi))};
    });
}

}  // namespace urto::bench
