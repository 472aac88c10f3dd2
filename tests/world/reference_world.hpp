#pragma once

// A brute-force world: a list of bodies, with every pair tested by support/reference.hpp.

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <optional>
#include <ostream>
#include <variant>
#include <vector>

#include <urto/world.hpp>

#include "support/reference.hpp"
#include "support/test_masks.hpp"

namespace urto {

inline std::ostream& operator<<(std::ostream& out, BodyId id) {
    return out << id.index << '.' << id.generation;
}
inline std::ostream& operator<<(std::ostream& out, const BodyPair& pair) {
    return out << pair.a << '+' << pair.b;
}

}  // namespace urto

namespace urto::test {

template <class T>
std::vector<T> to_vector(std::span<const T> items) {
    return {items.begin(), items.end()};
}

inline Pose make_pose(double x, double y) { return {.position = {x, y}}; }

inline bool filters_match(const Filter& a, const Filter& b) {
    if (a.group == b.group && a.group != 0) return a.group > 0;
    return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

struct ReferenceBody {
    BodyId id;
    /// A circle is centered on the pose's origin. Tiles must have default options and no flips.
    std::variant<const Mask*, Animation, Circle, const TileMap*> geometry;
    Pose pose;
    BodyOptions options;
};

/// A body as the primitives of support/reference.hpp: one circle, or any number of masks.
class ReferenceCollider {
  public:
    explicit ReferenceCollider(const Circle& circle) { set_circle(circle); }

    explicit ReferenceCollider(const ReferenceBody& body) {
        if (const auto* mask = std::get_if<const Mask*>(&body.geometry)) {
            set_sprite(**mask, body.pose);
        } else if (const auto* animation = std::get_if<Animation>(&body.geometry)) {
            Pose pose = body.pose;
            pose.origin += animation->origin(animation->frame());
            set_sprite(animation->mask(), pose);
        } else if (const auto* circle = std::get_if<Circle>(&body.geometry)) {
            set_circle({body.pose.position, circle->radius * body.pose.scale.x});
        } else {
            set_tile_map(*std::get<const TileMap*>(body.geometry), body.pose);
        }
    }

    /// What `World::bounds` returns, which defines the box pairs.
    const Rect& get_bounds() const { return bounds_; }

    /// False only if the two neither overlap nor form a box pair.
    bool is_near(const ReferenceCollider& other) const { return !are_disjoint(aabb_, other.aabb_); }

    /// The correct overlap result. In the predicate's tolerance band both results are correct,
    /// so it is `reported`.
    bool get_expected_overlap(const ReferenceCollider& other, bool reported) const {
        return reference::allows_result(compute_depth(other), reported) ? reported : !reported;
    }

  private:
    static constexpr double infinity = std::numeric_limits<double>::infinity();
    static constexpr Rect empty_aabb{{infinity, infinity}, {-infinity, -infinity}};

    struct Part {
        reference::MaskInstance mask;
        Rect aabb;
    };

    static bool are_disjoint(const Rect& a, const Rect& b) {
        return a.min.x > b.max.x || b.min.x > a.max.x || a.min.y > b.max.y || b.min.y > a.max.y;
    }
    static void expand_aabb(Rect& aabb, Vec2 point) {
        aabb = {{std::min(aabb.min.x, point.x), std::min(aabb.min.y, point.y)},
                {std::max(aabb.max.x, point.x), std::max(aabb.max.y, point.y)}};
    }

    void set_bounds(const Rect& bounds) {
        bounds_ = bounds;
        expand_aabb(aabb_, bounds.min);
        expand_aabb(aabb_, bounds.max);
    }

    void add_part(const reference::MaskInstance& mask) {
        const Vec2 size{1.0 * mask.mask->width(), 1.0 * mask.mask->height()};
        Part part{mask, empty_aabb};
        for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, Vec2{0, size.y}, size}) {
            expand_aabb(part.aabb, mask.to_world(corner));
            expand_aabb(aabb_, mask.to_world(corner));
        }
        parts_.push_back(part);
    }

    void set_circle(const Circle& circle) {
        const Vec2 half_extents{circle.radius, circle.radius};
        circle_ = {{circle.center}, circle.radius};
        set_bounds({circle.center - half_extents, circle.center + half_extents});
    }

    void set_sprite(const Mask& mask, const Pose& pose) {
        add_part({mask, pose});
        set_bounds(Sprite(mask, pose).bounds());
    }

    void set_tile_map(const TileMap& map, const Pose& pose) {
        set_bounds(PosedTileMap(map, pose).bounds());
        tile_masks_ = std::make_shared<std::vector<Mask>>();
        for (TileId id = 1; id <= map.tile_count(); ++id)
            tile_masks_->push_back(map.tile_mask(id).value());
        // A map's flips mirror about its origin, as those of a frame centered there do.
        const Mask centered = parse_mask("#").with_frame({{{-1, -1}, {1, 1}}}).value();
        const reference::MaskInstance axes(centered, pose);
        const Vec2 x_axis = axes.x_axis;
        const Vec2 y_axis = axes.y_axis;
        const PixelRect cells = map.cell_bounds();
        for (int y = cells.y; y < cells.y + cells.height; ++y) {
            for (int x = cells.x; x < cells.x + cells.width; ++x) {
                const TileId id = map.tile_at(x, y).id;
                if (id == 0) continue;
                const Mask& mask = (*tile_masks_)[id - 1];
                const Rect& frame = mask.frame().bounds;
                const Vec2 origin = axes.to_world({x * map.cell_size().x - frame.min.x,
                                                   (y + 1) * map.cell_size().y - frame.max.y});
                add_part(
                    {mask, Transform{x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y}});
            }
        }
    }

    double compute_depth(const ReferenceCollider& other) const {
        if (circle_ && other.circle_) return reference::compute_depth(*circle_, *other.circle_);
        if (circle_) return other.compute_depth(*this);
        // A depth of a whole pixel is far above the band, so the search may stop.
        double depth = -infinity;
        for (const Part& a : parts_) {
            if (depth > 1 || are_disjoint(a.aabb, other.aabb_)) continue;
            if (other.circle_)
                depth = std::max(depth, reference::compute_depth(*other.circle_, a.mask));
            for (const Part& b : other.parts_) {
                if (are_disjoint(a.aabb, b.aabb)) continue;
                // The cost is proportional to the pixel count of the first argument.
                const bool is_a_smaller = a.mask.mask->count() <= b.mask.mask->count();
                depth = std::max(depth, is_a_smaller ? reference::compute_depth(a.mask, b.mask)
                                                     : reference::compute_depth(b.mask, a.mask));
            }
        }
        return depth;
    }

    std::optional<reference::RoundedPolygon> circle_;
    std::vector<Part> parts_;
    std::shared_ptr<std::vector<Mask>> tile_masks_;
    Rect bounds_;
    /// Encloses `bounds_` and every part.
    Rect aabb_ = empty_aabb;
};

struct ReferencePairs {
    std::vector<BodyPair> overlapping;
    std::vector<BodyPair> aabbs_only;
};

/// `bodies` must be sorted by id. `reported`, sorted likewise, decides only the pairs whose depth
/// is in the overlap predicate's tolerance band.
inline ReferencePairs find_reference_pairs(const std::vector<ReferenceBody>& bodies,
                                           std::span<const BodyPair> reported) {
    const std::vector<ReferenceCollider> colliders(bodies.begin(), bodies.end());
    const auto get_key = [](const BodyPair& pair) { return std::pair(pair.a, pair.b); };
    ReferencePairs pairs;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        for (std::size_t j = i + 1; j < bodies.size(); ++j) {
            if (!colliders[i].is_near(colliders[j])) continue;
            const BodyOptions& a = bodies[i].options;
            const BodyOptions& b = bodies[j].options;
            if (!a.enabled || !b.enabled || !filters_match(a.filter, b.filter)) continue;
            const BodyPair pair{bodies[i].id, bodies[j].id};
            const bool is_reported =
                std::ranges::binary_search(reported, get_key(pair), {}, get_key);
            if (colliders[i].get_expected_overlap(colliders[j], is_reported)) {
                pairs.overlapping.push_back(pair);
            } else if (intersection(colliders[i].get_bounds(), colliders[j].get_bounds())) {
                pairs.aabbs_only.push_back(pair);
            }
        }
    }
    return pairs;
}

inline std::vector<BodyPair> subtract_pairs(std::vector<BodyPair> pairs,
                                            const std::vector<BodyPair>& others) {
    std::erase_if(pairs, [&](const BodyPair& pair) { return std::ranges::contains(others, pair); });
    return pairs;
}

}  // namespace urto::test
