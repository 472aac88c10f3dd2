#include "overlap/pairs.hpp"
#include "support/bench.hpp"
#include "support/test_masks.hpp"

namespace urto::bench {
namespace {

/// Times a shape against a sprite. The baseline is the naive test on a mask of that shape.
void time_shape(const std::string& name, int side,
                const std::function<Shape(const Pose&)>& make_shape) {
    const Vec2 center{side / 2.0, side / 2.0};
    const SpriteImage shape_image = make_sprite_image(
        name, Mask::from_shape(side, side, make_shape({.position = center})).value());
    for (const PairDistribution distribution :
         {PairDistribution::aabb_overlap, PairDistribution::grazing}) {
        std::vector<PosedPair> posed = generate_pairs(get_sprite_images(Size::medium),
                                                      PairDistribution::aabb_overlap, true, 2000);
        std::vector<Shape> shapes;
        for (PosedPair& pair : posed) {
            pair.b = {&shape_image, {.origin = center, .angle = pair.b.pose.angle}};
            position_pair(pair, distribution, false, shapes.size());
            shapes.push_back(make_shape(pair.b.pose));
        }
        const PreparedPairs pairs(posed);
        const Workload subject = [&] {
            std::int64_t hits = 0;
            for (std::size_t i = 0; i < shapes.size(); ++i)
                hits += overlaps(pairs.sprites[2 * i], shapes[i]) ? 1 : 0;
            return hits;
        };
        run_comparison(
            {std::to_string(side) + " px " + name + " against a sprite, " + get_name(distribution),
             pairs.size(), subject, "naive per-pixel test", [&] { return pairs.run_naive(); },
             1.5});
    }
}

void time_set_pose() {
    const std::vector<PosedPair> posed =
        generate_pairs(get_sprite_images(Size::medium), PairDistribution::aabb_overlap, true, 2000);
    PreparedPairs pairs(posed);
    const NaiveMask& any_mask = pairs.naive_masks.begin()->second;
    const Workload subject = [&] {
        for (std::size_t i = 0; i < posed.size(); ++i) pairs.sprites[i].set_pose(posed[i].a.pose);
        return 0;
    };
    const Workload naive = [&] {
        for (std::size_t i = 0; i < posed.size(); ++i)
            pairs.naive[i] = NaiveSprite(any_mask, posed[i].a.pose);
        return 0;
    };
    run_comparison({"set a pose", posed.size(), subject, "the naive test's setup", naive});
}

void run_shape_suite() {
    for (const int side : {8, 64}) {
        time_shape("circle", side,
                   [&](const Pose& pose) { return Circle{pose.position, side / 2.0}; });
        time_shape("box", side, [&](const Pose& pose) {
            return Box{pose.position, {1.0 * side, 0.75 * side}, pose.angle};
        });
        time_shape("capsule", side, [&](const Pose& pose) {
            const Vec2 half_segment = direction(pose.angle) * (side / 4.0);
            return Capsule{pose.position - half_segment, pose.position + half_segment, side / 4.0};
        });
    }
    time_set_pose();
}

const Suite shape_overlap("overlap-shapes", run_shape_suite);

}  // namespace
}  // namespace urto::bench
