#pragma once

#include <cmath>
#include <vector>

#include <urto/world.hpp>

#include "support/sprites.hpp"
#include "support/test_masks.hpp"

namespace urto::bench {

/// Sprites at scales of 0.75 to 1.5 whose frames cover a quarter of a square field. Each moves by
/// up to 2 pixels per frame on each axis, rotates, and bounces off the edges.
struct MovingSprites {
    struct Velocity {
        float x, y, angular;
    };

    MovingSprites(const std::vector<const SpriteImage*>& images, int count) {
        test::Random random(count);
        double area = 0;
        for (int i = 0; i < count; ++i) {
            image_indices.push_back(static_cast<std::uint32_t>(random.next() % images.size()));
            const SpriteImage& sprite_image = *images[image_indices.back()];
            const double scale = random.uniform(0.75, 1.5);
            const Vec2 size{1.0 * sprite_image.width, 1.0 * sprite_image.height};
            poses.push_back({{}, size / 2, {scale, scale}, random.uniform(0, 7)});
            const Vec2 linear = random.point(2);
            velocities.push_back({static_cast<float>(linear.x), static_cast<float>(linear.y),
                                  static_cast<float>(random.uniform(-0.05, 0.05))});
            area += size.x * size.y * scale * scale;
        }
        side = std::sqrt(4 * area);
        for (Pose& pose : poses) pose.position = {random.uniform(0, side), random.uniform(0, side)};
    }

    const Pose& advance(std::size_t i) {
        Pose& pose = poses[i];
        Velocity& velocity = velocities[i];
        pose.position += {velocity.x, velocity.y};
        pose.angle += velocity.angular;
        if (std::abs(2 * pose.position.x - side) > side) velocity.x = -velocity.x;
        if (std::abs(2 * pose.position.y - side) > side) velocity.y = -velocity.y;
        return pose;
    }

    /// Indices into `images`.
    std::vector<std::uint32_t> image_indices;
    std::vector<Pose> poses;
    std::vector<Velocity> velocities;
    double side = 0;
};

/// `MovingSprites` as the bodies of a world.
struct WorldScene {
    WorldScene(const std::vector<const SpriteImage*>& images, int count,
               const BodyOptions& options = {})
        : motion(images, count) {
        for (int i = 0; i < count; ++i) {
            ids.push_back(
                world.add(images[motion.image_indices[i]]->mask, motion.poses[i], options).value());
        }
    }

    std::int64_t step(const StepOptions& options = {}) {
        world.step(options);
        return static_cast<std::int64_t>(world.pairs().size());
    }

    std::int64_t run_frame(const StepOptions& options = {}) {
        for (std::size_t i = 0; i < ids.size(); ++i) world.set_pose(ids[i], motion.advance(i));
        return step(options);
    }

    MovingSprites motion;
    World world;
    std::vector<BodyId> ids;
};

}  // namespace urto::bench
