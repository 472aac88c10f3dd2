#include "support/test_masks.hpp"

#include <cmath>
#include <numbers>

namespace urto::test {

std::uint64_t Random::next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

double Random::uniform(double low, double high) {
    return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53;
}

int Random::integer(int low, int high) {
    return low + static_cast<int>(next() % static_cast<std::uint64_t>(high - low + 1));
}

Mask parse_mask(std::string_view rows) {
    const auto width = static_cast<int>(std::min(rows.find('/'), rows.size()));
    const int height = (static_cast<int>(rows.size()) + 1) / (width + 1);
    return Mask::from_predicate(width, height,
                                [&](int x, int y) { return rows[y * (width + 1) + x] == '#'; })
        .value();
}

std::string format_mask(const Mask& mask) {
    std::string rows;
    for (int y = 0; y < mask.height(); ++y) {
        if (y > 0) rows += '/';
        for (int x = 0; x < mask.width(); ++x) rows += mask.at(x, y) ? '#' : '.';
    }
    return rows;
}

Sprite make_pixel_sprite(double x, double y) { return {parse_mask("#"), Pose{.position = {x, y}}}; }

Mask generate_random_mask(Random& random, int max_side) {
    const int width = random.integer(1, max_side);
    const int height = random.integer(1, max_side);
    const int kind = random.integer(0, 7);
    const int period = random.integer(2, 9);
    const double phase = random.uniform(0, 6);
    const Pixel forced_pixel{random.integer(0, width - 1), random.integer(0, height - 1)};
    const auto is_solid = [&](int x, int y) {
        const double u = (2 * x + 1.0) / width - 1;
        const double v = (2 * y + 1.0) / height - 1;
        const double r = std::sqrt(u * u + v * v);
        if (Pixel{x, y} == forced_pixel) return true;
        switch (kind) {
            case 0: return true;
            case 1: return r < 1 && r > 0.8;
            case 2: return y < 2 || x % period == 0;
            case 3: return x * height / width == y;
            case 4: return random.chance(0.3);
            case 5: return random.chance(0.01);
            default: return r < 0.7 + 0.3 * std::sin(period * std::atan2(v, u) + phase);
        }
    };
    return Mask::from_predicate(width, height, is_solid).value();
}

Pose generate_random_pose(Random& random, const Mask& mask) {
    Pose pose;
    pose.origin = Vec2{mask.width() / 2.0, mask.height() / 2.0} + random.point(2);
    const double scale = random.chance(0.3) ? 1 : random.uniform(0.5, 2);
    pose.scale = {scale, random.chance(0.3) ? scale * random.uniform(0.3, 3) : scale};
    if (random.chance(0.1)) pose.scale.x = -pose.scale.x;
    pose.angle =
        random.chance(0.25) ? random.integer(-4, 4) * std::numbers::pi / 2 : random.uniform(-7, 7);
    pose.flip_x = random.chance(0.2);
    pose.flip_y = random.chance(0.2);
    return pose;
}

}  // namespace urto::test
