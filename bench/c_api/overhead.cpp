// What the C API's checks, conversions and shared library add to the same calls in C++.

#include <urto/urto.h>

#include <cstdlib>
#include <map>

#include <urto/urto.hpp>

#include "overlap/pairs.hpp"
#include "support/bench.hpp"
#include "world/moving_sprites.hpp"

namespace urto::bench {
namespace {

void require_ok(urto_status status) {
    if (status != URTO_OK) std::abort();
}

urto_pose to_c_pose(const Pose& p) {
    return {p.position.x, p.position.y, p.origin.x, p.origin.y, p.scale.x,
            p.scale.y,    p.angle,      0,          0};
}

class Handles {
  public:
    /// Calls `make` with an output pointer for a new handle, which this object then owns.
    template <class T, class Make>
    T* create(Make make) {
        T* handle = nullptr;
        require_ok(make(&handle));
        owned_.emplace_back(handle, urto_destroy);
        return handle;
    }

    const urto_mask* get_or_create_mask(const SpriteImage* sprite_image) {
        const urto_mask*& mask = masks_[sprite_image];
        const urto_image image{sprite_image->rgba.data(),
                               sprite_image->rgba.size(),
                               {sprite_image->width, sprite_image->height, URTO_FORMAT_RGBA, 0}};
        if (mask == nullptr)
            mask = create<urto_mask>(
                [&](auto out) { return urto_mask_from_image(&image, nullptr, out); });
        return mask;
    }

  private:
    std::vector<std::unique_ptr<void, void (*)(void*)>> owned_;
    std::map<const SpriteImage*, const urto_mask*> masks_;
};

void compare_queries() {
    const auto posed =
        generate_pairs(get_sprite_images(Size::medium), PairDistribution::aabb_overlap, true, 1000);
    const PreparedPairs cpp(posed);
    Handles handles;
    std::vector<const urto_sprite*> sprites;
    for (const PosedPair& pair : posed) {
        for (const PosedImage& operand : {pair.a, pair.b}) {
            const urto_pose pose = to_c_pose(operand.pose);
            const urto_mask* mask = handles.get_or_create_mask(operand.sprite_image);
            sprites.push_back(handles.create<urto_sprite>(
                [&](auto out) { return urto_sprite_create(mask, &pose, out); }));
        }
    }
    const auto compare_query = [&](const std::string& name, auto in_c, auto in_cpp) {
        run_comparison({"C API, " + name + ", medium", posed.size(),
                        [&] { return PreparedPairs::sum(sprites, in_c); }, "the same in C++",
                        [&] { return PreparedPairs::sum(cpp.sprites, in_cpp); }});
    };
    compare_query(
        "overlap",
        [](auto a, auto b) {
            urto_bool hit = 0;
            require_ok(urto_overlaps(a, b, &hit));
            return hit;
        },
        [](auto& a, auto& b) { return overlaps(a, b); });
    compare_query(
        "ray",
        [](auto, auto b) {
            urto_hit hit;
            require_ok(urto_raycast({-200, 0}, {200, 0}, b, &hit));
            return hit.found;
        },
        [](auto&, auto& b) { return raycast({-200, 0}, {200, 0}, b).has_value(); });
    compare_query(
        "sweep",
        [](auto a, auto b) {
            urto_hit hit;
            require_ok(urto_sweep(a, {20, 5}, b, nullptr, &hit));
            return hit.found;
        },
        [](auto& a, auto& b) { return sweep(a, {20, 5}, b).has_value(); });
}

void compare_frames() {
    constexpr int count = 10000;
    std::vector<const SpriteImage*> images;
    for (const SpriteImage& sprite_image : get_sprite_images(Size::medium))
        images.push_back(&sprite_image);
    WorldScene cpp(images, count);
    MovingSprites motion(images, count);
    Handles handles;
    auto* world = handles.create<urto_world>(urto_world_create);
    std::vector<urto_body> bodies(count);
    std::vector<urto_pose> poses(count);
    for (int i = 0; i < count; ++i)
        require_ok(urto_world_add(world,
                                  handles.get_or_create_mask(images[motion.image_indices[i]]),
                                  nullptr, nullptr, &bodies[i]));
    std::vector<urto_body_pair> pairs(count);
    const auto frame = [&] {
        for (int i = 0; i < count; ++i) poses[i] = to_c_pose(motion.advance(i));
        require_ok(urto_world_set_poses(world, bodies.data(), count, poses.data(), count));
        require_ok(urto_world_step(world, 0));
        std::size_t pair_count = 0;
        require_ok(urto_world_pairs(world, URTO_PAIR_LIST_TOUCHING, pairs.data(), pairs.size(),
                                    &pair_count));
        return static_cast<std::int64_t>(pair_count);
    };
    run_comparison({"C API, frame of 10,000 bodies", 1, frame, "the same in C++",
                    [&] { return cpp.run_frame(); }});
}

const Suite c_api_suite("c-api", [] {
    compare_queries();
    compare_frames();
});

}  // namespace
}  // namespace urto::bench
