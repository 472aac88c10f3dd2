#include "support/naive_overlap.hpp"

#include <algorithm>
#include <cmath>

namespace urto::bench {
namespace {

/// In 16.16 fixed point, where a shift rounds a negative coordinate down, out of the mask.
int to_fixed_point(float value) { return static_cast<int>(value * 0x1p16F); }

bool is_solid_at(const NaiveSprite& sprite, int u, int v) {
    const auto x = static_cast<unsigned>(u >> 16);
    const auto y = static_cast<unsigned>(v >> 16);
    const auto width = static_cast<unsigned>(sprite.width);
    const auto height = static_cast<unsigned>(sprite.height);
    return x < width && y < height && sprite.solid[y * width + x] != 0;
}

template <bool StopAtFirst>
int count_shared_pixels(const NaiveSprite first, const NaiveSprite second) {
    const int left = std::max(first.left, second.left);
    const int right = std::min(first.right, second.right);
    const int bottom = std::min(first.bottom, second.bottom);
    if (left >= right) return 0;
    const int du1 = to_fixed_point(first.a);
    const int dv1 = to_fixed_point(first.b);
    const int du2 = to_fixed_point(second.a);
    const int dv2 = to_fixed_point(second.b);
    int count = 0;
    for (int y = std::max(first.top, second.top); y < bottom; ++y) {
        const float px = static_cast<float>(left) + 0.5F;
        const float py = static_cast<float>(y) + 0.5F;
        int u1 = to_fixed_point(first.a * px + first.c * py + first.tx);
        int v1 = to_fixed_point(first.b * px + first.d * py + first.ty);
        int u2 = to_fixed_point(second.a * px + second.c * py + second.tx);
        int v2 = to_fixed_point(second.b * px + second.d * py + second.ty);
        for (int x = left; x < right; ++x, u1 += du1, v1 += dv1, u2 += du2, v2 += dv2) {
            if (is_solid_at(first, u1, v1) && is_solid_at(second, u2, v2)) {
                if (StopAtFirst) return 1;
                ++count;
            }
        }
    }
    return count;
}

}  // namespace

NaiveMask::NaiveMask(const Mask& mask) : width(mask.width()), height(mask.height()) {
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) solid.push_back(mask.at(x, y) ? 1 : 0);
    }
}

NaiveSprite::NaiveSprite(const NaiveMask& mask, const Pose& pose)
    : solid(mask.solid.data()), width(mask.width), height(mask.height) {
    const float cosine = std::cos(static_cast<float>(pose.angle));
    const float sine = std::sin(static_cast<float>(pose.angle));
    const auto sx = static_cast<float>(pose.flip_x ? -pose.scale.x : pose.scale.x);
    const auto sy = static_cast<float>(pose.flip_y ? -pose.scale.y : pose.scale.y);
    const auto ox = static_cast<float>(pose.flip_x ? width - pose.origin.x : pose.origin.x);
    const auto oy = static_cast<float>(pose.flip_y ? height - pose.origin.y : pose.origin.y);
    const auto px = static_cast<float>(pose.position.x);
    const auto py = static_cast<float>(pose.position.y);
    a = cosine / sx;
    c = sine / sx;
    b = -sine / sy;
    d = cosine / sy;
    tx = ox - a * px - c * py;
    ty = oy - b * px - d * py;

    const float half_width = 0.5F * static_cast<float>(width);
    const float half_height = 0.5F * static_cast<float>(height);
    const float x = px + cosine * sx * (half_width - ox) - sine * sy * (half_height - oy);
    const float y = py + sine * sx * (half_width - ox) + cosine * sy * (half_height - oy);
    const float extent_x = std::abs(cosine * sx) * half_width + std::abs(sine * sy) * half_height;
    const float extent_y = std::abs(sine * sx) * half_width + std::abs(cosine * sy) * half_height;
    left = static_cast<int>(std::floor(x - extent_x));
    top = static_cast<int>(std::floor(y - extent_y));
    right = static_cast<int>(std::ceil(x + extent_x));
    bottom = static_cast<int>(std::ceil(y + extent_y));
}

bool test_overlap_naively(const NaiveSprite& first, const NaiveSprite& second) {
    return count_shared_pixels<true>(first, second) != 0;
}

int count_overlap_naively(const NaiveSprite& first, const NaiveSprite& second) {
    return count_shared_pixels<false>(first, second);
}

}  // namespace urto::bench
