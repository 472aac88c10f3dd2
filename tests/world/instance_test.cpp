#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <numbers>

#include "mask/access.hpp"
#include "support/targets.hpp"
#include "support/test_masks.hpp"
#include "world/world_core.hpp"

namespace urto::test {
namespace {

auto to_bits(const detail::MaskInstance& instance) {
    return std::bit_cast<std::array<std::uint32_t, sizeof instance / 4>>(instance);
}

TEST(BodyInstances, BatchIsBitIdenticalToSprites) {
    Random random(4);
    const Mask mask =
        generate_random_mask(random, 30).with_frame({{{-3, 1}, {40, 50}}, {2.5, 7}, 0.3}).value();
    run_on_every_target([&] {
        for (std::size_t count = 1; count <= detail::Bodies::batch; ++count) {
            detail::WorldCore core;
            std::vector<std::uint32_t> indices;
            std::vector<Sprite> sprites;
            for (std::size_t i = 0; i < count; ++i) {
                Pose pose = generate_random_pose(random, mask);
                pose.position = random.point(1e4);
                if (random.chance(0.2)) pose.angle = random.integer(-4, 4) * -std::numbers::pi / 2;
                if (random.chance(0.01)) pose.angle *= 1e9;
                indices.push_back(
                    core.add_body({.mask = detail::Access::get_storage(mask)}, {}, pose, {}));
                sprites.emplace_back(mask, pose);
            }
            std::vector<detail::MaskInstance> instances(count);
            core.bodies.make_instances(indices, instances.data());
            for (std::size_t i = 0; i < count; ++i) {
                ASSERT_EQ(to_bits(instances[i]), to_bits(detail::Access::get_instance(sprites[i])));
            }
        }
    });
}

}  // namespace
}  // namespace urto::test
