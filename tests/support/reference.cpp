#include "support/reference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace urto::reference {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double compute_length(Vec2 v) { return std::hypot(v.x, v.y); }

Vec2 rotate_vector(Vec2 v, double angle) {
    return {v.x * std::cos(angle) - v.y * std::sin(angle),
            v.x * std::sin(angle) + v.y * std::cos(angle)};
}

/// How far `a` must move against `axis` to separate from `b`.
double compute_overlap_along(const RoundedPolygon& a, const RoundedPolygon& b, Vec2 axis) {
    const Vec2 unit = axis / compute_length(axis);
    const auto project = [&](Vec2 p) {
        return (p.x - a.points[0].x) * unit.x + (p.y - a.points[0].y) * unit.y;
    };
    double a_high = -infinity;
    double b_low = infinity;
    for (const Vec2 p : a.points) a_high = std::max(a_high, project(p));
    for (const Vec2 p : b.points) b_low = std::min(b_low, project(p));
    return a_high + a.radius + b.radius - b_low;
}

/// The minimum overlap along every edge normal and, optionally, every vertex-to-vertex axis.
double find_min_overlap(const RoundedPolygon& a, const RoundedPolygon& b,
                        bool include_vertex_axes) {
    double min_overlap = infinity;
    const auto test_axis = [&](Vec2 axis) {
        if (axis != Vec2{})
            min_overlap = std::min({min_overlap, compute_overlap_along(a, b, axis),
                                    compute_overlap_along(a, b, -axis)});
    };
    test_axis({1, 0});
    for (const RoundedPolygon* shape : {&a, &b}) {
        for (std::size_t i = 0; i < shape->points.size(); ++i) {
            const Vec2 edge = shape->points[(i + 1) % shape->points.size()] - shape->points[i];
            test_axis({edge.y, -edge.x});
        }
    }
    if (include_vertex_axes) {
        for (const Vec2 p : a.points) {
            for (const Vec2 q : b.points) test_axis(q - p);
        }
    }
    return min_overlap;
}

/// The greatest penetration of `shape` with any solid pixel, in world units.
double find_max_pixel_depth(const RoundedPolygon& shape, const MaskInstance& instance,
                            double stop_depth) {
    Vec2 low{infinity, infinity};
    Vec2 high{-infinity, -infinity};
    const double r = shape.radius;
    for (const Vec2 point : shape.points) {
        for (const Vec2 padding : {Vec2{r, r}, Vec2{r, -r}, Vec2{-r, r}, Vec2{-r, -r}}) {
            const Vec2 p = instance.to_grid(point + padding);
            low = {std::min(low.x, p.x), std::min(low.y, p.y)};
            high = {std::max(high.x, p.x), std::max(high.y, p.y)};
        }
    }
    const auto clamp_index = [](double value, int size) {
        return static_cast<int>(std::clamp<double>(value, 0, size));
    };
    const int width = instance.mask->width();
    const int height = instance.mask->height();
    double max_depth = -infinity;
    for (int y = clamp_index(low.y, height); y < clamp_index(high.y + 1, height); ++y) {
        for (int x = clamp_index(low.x, width);
             x < clamp_index(high.x + 1, width) && max_depth <= stop_depth; ++x) {
            if (instance.mask->at(x, y))
                max_depth = std::max(
                    max_depth, find_min_overlap(shape, make_pixel_polygon(instance, x, y), r > 0));
        }
    }
    return max_depth;
}

double compute_min_width(const RoundedPolygon& shape) {
    return find_min_overlap(shape, shape, false);
}

/// An element with its bounds in a frame whose x axis is the direction of motion.
struct BoundedElement {
    const RoundedPolygon* element;
    Vec2 min{infinity, infinity};
    Vec2 max{-infinity, -infinity};
};

std::vector<BoundedElement> compute_bounds(const std::vector<RoundedPolygon>& elements, Vec2 axis) {
    std::vector<BoundedElement> result;
    result.reserve(elements.size());
    for (const RoundedPolygon& element : elements) {
        BoundedElement bounded{&element};
        const double radius = element.radius;
        for (const Vec2 point : element.points) {
            const double x = point.x * axis.x + point.y * axis.y;
            const double y = point.y * axis.x - point.x * axis.y;
            bounded.min = {std::min(bounded.min.x, x - radius),
                           std::min(bounded.min.y, y - radius)};
            bounded.max = {std::max(bounded.max.x, x + radius),
                           std::max(bounded.max.y, y + radius)};
        }
        result.push_back(bounded);
    }
    return result;
}

/// The greatest penetration while `a` translates along `axis` by a distance in [`low`, `high`].
/// The penetration of convex sets is concave in that distance, so a ternary search finds it.
double maximize_penetration(const RoundedPolygon& a, Vec2 axis, double low, double high,
                            const RoundedPolygon& b) {
    RoundedPolygon translated = a;
    const auto compute_penetration_at = [&](double distance) {
        for (std::size_t i = 0; i < a.points.size(); ++i)
            translated.points[i] = a.points[i] + axis * distance;
        return compute_penetration(translated, b);
    };
    for (int i = 0; i < 50 && low < high; ++i) {
        const double third = (high - low) / 3;
        if (compute_penetration_at(low + third) < compute_penetration_at(high - third)) {
            low += third;
        } else {
            high -= third;
        }
    }
    return compute_penetration_at(low);
}

}  // namespace

MaskInstance::MaskInstance(const Mask& mask, const Pose& pose) : mask(&mask) {
    const Frame& frame = mask.frame();
    const auto linear = [&](Vec2 v) {
        return rotate_vector({v.x * pose.scale.x, v.y * pose.scale.y}, pose.angle);
    };
    Vec2 first = frame.offset;
    if (pose.flip_x) first.x = frame.bounds.max.x - (first.x - frame.bounds.min.x);
    if (pose.flip_y) first.y = frame.bounds.max.y - (first.y - frame.bounds.min.y);
    corner = linear(first - pose.origin) + pose.position;
    x_axis = linear({pose.flip_x ? -frame.pixel_size : frame.pixel_size, 0});
    y_axis = linear({0, pose.flip_y ? -frame.pixel_size : frame.pixel_size});
}

MaskInstance::MaskInstance(const Mask& mask, const Transform& transform) : mask(&mask) {
    const Frame& frame = mask.frame();
    const Vec2 x{transform.a, transform.b};
    const Vec2 y{transform.c, transform.d};
    corner = x * frame.offset.x + y * frame.offset.y + Vec2{transform.tx, transform.ty};
    x_axis = x * frame.pixel_size;
    y_axis = y * frame.pixel_size;
}

Vec2 MaskInstance::to_world(Vec2 in_grid) const {
    return corner + (x_axis * in_grid.x + y_axis * in_grid.y);
}

Vec2 MaskInstance::to_grid(Vec2 in_world) const {
    const Vec2 p = in_world - corner;
    const double area = x_axis.x * y_axis.y - x_axis.y * y_axis.x;
    return {(p.x * y_axis.y - p.y * y_axis.x) / area, (x_axis.x * p.y - x_axis.y * p.x) / area};
}

double MaskInstance::compute_min_pixel_size() const {
    return std::min(compute_length(x_axis), compute_length(y_axis));
}

bool MaskInstance::contains_point(Vec2 in_world) const {
    const Vec2 point = to_grid(in_world);
    return point.x >= 0 && point.y >= 0 && point.x < mask->width() && point.y < mask->height() &&
           mask->at(static_cast<int>(point.x), static_cast<int>(point.y));
}

RoundedPolygon make_rounded_polygon(const Shape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape)) return {{circle->center}, circle->radius};
    if (const auto* capsule = std::get_if<Capsule>(&shape))
        return {{capsule->a, capsule->b}, capsule->radius};
    if (const auto* box = std::get_if<Box>(&shape)) {
        const Vec2 x = rotate_vector({box->size.x / 2, 0}, box->angle);
        const Vec2 y = rotate_vector({0, box->size.y / 2}, box->angle);
        return {
            {box->center - x - y, box->center + x - y, box->center + x + y, box->center - x + y}};
    }
    const auto points = std::get<Polygon>(shape).points();
    return {{points.begin(), points.end()}};
}

RoundedPolygon make_pixel_polygon(const MaskInstance& instance, int x, int y) {
    const Vec2 first = instance.to_world({static_cast<double>(x), static_cast<double>(y)});
    return {{first, first + instance.x_axis, first + instance.x_axis + instance.y_axis,
             first + instance.y_axis}};
}

std::vector<RoundedPolygon> list_solid_pixels(const MaskInstance& instance) {
    std::vector<RoundedPolygon> pixels;
    for (int y = 0; y < instance.mask->height(); ++y) {
        for (int x = 0; x < instance.mask->width(); ++x) {
            if (instance.mask->at(x, y)) pixels.push_back(make_pixel_polygon(instance, x, y));
        }
    }
    return pixels;
}

bool contains_point(const RoundedPolygon& shape, Vec2 point) {
    std::size_t left_count = 0;
    std::size_t right_count = 0;
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
        const Vec2 edge = shape.points[(i + 1) % shape.points.size()] - shape.points[i];
        const Vec2 offset = point - shape.points[i];
        const double projection = offset.x * edge.x + offset.y * edge.y;
        const double fraction =
            projection > 0 ? std::min(projection / (edge.x * edge.x + edge.y * edge.y), 1.0) : 0;
        if (shape.radius > 0 && compute_length(offset - edge * fraction) < shape.radius)
            return true;
        const double side = edge.x * offset.y - edge.y * offset.x;
        left_count += side > 0 ? 1 : 0;
        right_count += side < 0 ? 1 : 0;
    }
    return shape.points.size() > 2 && std::max(left_count, right_count) == shape.points.size();
}

double compute_penetration(const RoundedPolygon& a, const RoundedPolygon& b) {
    return find_min_overlap(a, b, true);
}

double find_max_penetration(const std::vector<RoundedPolygon>& a, Vec2 motion,
                            const std::vector<RoundedPolygon>& b, double min_depth,
                            double max_depth) {
    const double length = compute_length(motion);
    const Vec2 axis = length > 0 ? motion / length : Vec2{1, 0};
    const auto get_min_y = [](const BoundedElement& bounded) { return bounded.min.y; };
    std::vector<BoundedElement> targets = compute_bounds(b, axis);
    std::ranges::sort(targets, {}, get_min_y);
    double max_height = 0;
    for (const BoundedElement& target : targets)
        max_height = std::max(max_height, target.max.y - target.min.y);

    // A pair's penetration is at most its overlap on either axis, which rules out most pairs.
    double result = min_depth;
    for (const BoundedElement& source : compute_bounds(a, axis)) {
        auto target =
            std::ranges::lower_bound(targets, source.min.y + result - max_height, {}, get_min_y);
        for (; target != targets.end() && source.max.y - target->min.y > result; ++target) {
            const double low = std::max(target->min.x - source.max.x + result, 0.0);
            const double high = std::min(target->max.x - source.min.x - result, length);
            if (low > high || target->max.y - source.min.y <= result) continue;
            result = std::max(
                result, maximize_penetration(*source.element, axis, low, high, *target->element));
            if (result >= max_depth) return max_depth;
        }
    }
    return result;
}

double compute_depth(const MaskInstance& a, const MaskInstance& b, double stop_depth) {
    const double pixel = std::min(a.compute_min_pixel_size(), b.compute_min_pixel_size());
    double max_depth = -infinity;
    for (int y = 0; y < a.mask->height(); ++y) {
        for (int x = 0; x < a.mask->width() && max_depth <= stop_depth; ++x) {
            if (!a.mask->at(x, y)) continue;
            // Skips building the polygon of a pixel that is far from `b`.
            const Vec2 center = b.to_grid(a.to_world({x + 0.5, y + 0.5}));
            const Vec2 u = b.to_grid(b.corner + a.x_axis);
            const Vec2 v = b.to_grid(b.corner + a.y_axis);
            const Vec2 margin{std::abs(u.x) + std::abs(v.x), std::abs(u.y) + std::abs(v.y)};
            if (center.x < -margin.x || center.y < -margin.y ||
                center.x > b.mask->width() + margin.x || center.y > b.mask->height() + margin.y) {
                continue;
            }
            max_depth = std::max(
                max_depth,
                find_max_pixel_depth(make_pixel_polygon(a, x, y), b, stop_depth * pixel) / pixel);
        }
    }
    return max_depth;
}

double compute_depth(const RoundedPolygon& shape, const MaskInstance& instance) {
    return find_max_pixel_depth(shape, instance, instance.compute_min_pixel_size() / 128) /
           instance.compute_min_pixel_size();
}

double compute_depth(const RoundedPolygon& a, const RoundedPolygon& b) {
    return compute_penetration(a, b) / (std::min(compute_min_width(a), compute_min_width(b)) / 64);
}

testing::AssertionResult allows_result(double depth, bool hit) {
    if (hit ? depth >= 1.0 / 1024 : depth <= 1.0 / 128) return testing::AssertionSuccess();
    return testing::AssertionFailure() << (hit ? "hit" : "missed") << " at a depth of " << depth;
}

}  // namespace urto::reference
