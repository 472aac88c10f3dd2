// In the air, and in a top-down view, the body alternates between free flight and slides. Every
// slide is derived from the original motion, so the body resumes that as soon as a surface ends.

#include <utility>

#include "mover/corner_correction.hpp"
#include "mover/move_state.hpp"
#include "mover/mover_cast.hpp"
#include "mover/slide.hpp"

namespace urto::detail {
namespace {

/// Near a one-way surface, the body moves across `up` by this many pixels at a time.
constexpr double one_way_stride_pixels = 2;

class AirMotion {
  public:
    explicit AirMotion(MoveState& state)
        : state_(state), context_(state.context), rise_(dot(state.motion, state.context.up)) {}

    void run() {
        find_one_way_stride();
        const Vec2 origin = state_.position;
        const double expected_rise = rise_ * state_.remaining;
        std::optional<MoverHit> hit;
        for (int stall_count = 0; stall_count < 3 && state_.can_continue();) {
            const Vec2 start = state_.position;
            const double remaining = state_.remaining;
            hit = hit ? slide(*hit) : fly();
            stall_count = state_.remaining < remaining - min_search_fraction * remaining
                              ? 0
                              : stall_count + 1;
            if (max_time_ < infinity && catch_on_one_way(start)) hit.reset();
            if (state_.floor || (hit && try_landing(*hit))) return;
        }
        state_.remaining = 0;
        const double rise = dot(state_.position - origin, context_.up);
        if (rise * expected_rise < expected_rise * expected_rise / 8 &&
            !(rise_ > 0 && state_.move.on_ceiling))
            resolve_snag(expected_rise - rise);
    }

  private:
    /// A body that presses against a surface may catch on it. It then rises or falls as if it did
    /// not.
    void resolve_snag(double rise) {
        const Vec2 path = context_.up * rise;
        const Vec2 heading = normalize(path);
        std::optional<MoverHit> hit =
            rise > 0 ? cast_body(context_, state_.position, path)
                     : cast_to_support(context_, {.position = state_.position,
                                                  .drop = -rise,
                                                  .with_one_way = !context_.options.drop_through});
        const Vec2 start = hit ? hit->position : state_.position + path;
        const Vec2 rest = state_.position + path - start;
        state_.position = start;
        if (hit && rise < 0) state_.floor = find_floor(context_, *hit);
        if (!hit || state_.floor) return;
        for (SurfaceContact contact : hit->contacts) {
            if (rise > 0) context_.smooth_normal(contact, contact.face);
            const auto [probe, makes_progress] = probe_slide(context_, start, contact, heading);
            const Vec2 along = project_onto_plane(rest, contact.normal);
            if (!makes_progress) continue;
            state_.record_contact(contact, Surface::wall);
            if (length(along) > contact.epsilon)
                state_.position =
                    length(along) < length(probe.position - start)
                        ? slide_along_surface(context_, start, contact, along, contact.normal, 0)
                              .position
                        : probe.position;
            return;
        }
        if (rise > 0) state_.record_contact(hit->contacts[0], Surface::ceiling);
    }

    void find_one_way_stride() {
        if (context_.options.drop_through || context_.up == Vec2{}) return;
        const Vec2 path = state_.motion * state_.remaining;
        const Rect start = translate_aabb(context_.body_aabb, state_.position);
        // A slide may turn the path, but does not lengthen it.
        const double size = max_abs(start.max - start.min);
        const Rect area = inflate_aabb(merge_aabbs(start, translate_aabb(start, path)),
                                       std::min(length(path), 4 * size));
        context_.obstacles.query_aabb(area, [&](const Primitive& primitive) {
            if (!primitive.one_way) return false;
            const double pixel =
                primitive.mask != nullptr ? primitive.mask->min_pixel_size : size / 16;
            const double speed = std::max(std::abs(dot(state_.motion, context_.right)), min_length);
            max_time_ = std::max(one_way_stride_pixels * pixel / speed, 1.0 / max_strides);
            return true;
        });
    }

    /// Puts the body on a one-way surface that its feet have crossed since `start`.
    bool catch_on_one_way(Vec2 start) {
        std::optional<MoverHit> hit = cast_to_support(
            context_, {.position = state_.position, .previous = start, .with_solid = false});
        const std::optional<SurfaceContact> floor = hit ? find_floor(context_, *hit) : std::nullopt;
        if (!hit || !floor) return false;
        // A jump is held only by a ramp that it runs into from above.
        if (rise_ > 0 &&
            (dot(state_.motion, floor->normal) >= 0 ||
             context_.compute_depth_below(*floor, start) > stair_height * floor->pixel))
            return false;
        state_.position = hit->position;
        if (rise_ <= 0) state_.floor = floor;
        return true;
    }

    bool try_landing(const MoverHit& hit) {
        if (rise_ > 0 || context_.up == Vec2{}) return false;
        // A body that meets the riser of a walkable stair lands on the tread below.
        SurfaceContact contact = hit.contacts[0];
        const bool is_riser = !context_.is_walkable(contact.face);
        if (is_riser) context_.smooth_normal(contact, contact.face);
        const double drop = is_riser && context_.is_walkable(contact.normal)
                                ? stair_height * contact.pixel
                                : contact.get_tolerance();
        std::optional<MoverHit> support = cast_to_support(
            context_, {.position = state_.position, .drop = drop, .with_one_way = false});
        if (support) state_.floor = find_floor(context_, *support);
        if (support && state_.floor) state_.position = support->position;
        return state_.floor.has_value();
    }

    void advance_time(double time) {
        state_.remaining =
            time < state_.remaining * (1 - unit_epsilon) ? state_.remaining - time : 0;
    }

    std::optional<MoverHit> fly() {
        const double time = std::min(state_.remaining, max_time_);
        const Vec2 path = state_.motion * time;
        std::optional<MoverHit> hit = cast_body(context_, state_.position, path);
        const Vec2 end = hit ? hit->position : state_.position + path;
        advance_time(hit ? time * dot(end - state_.position, path) / dot(path, path) : time);
        state_.position = end;
        return hit;
    }

    struct SlideVelocity {
        Vec2 velocity;
        /// The part of the motion that causes it.
        Vec2 drive;
        /// The direction in which passing a stair leaves the speed that matters unchanged.
        Vec2 lift_axis;
    };

    SlideVelocity compute_slide_velocity(Vec2 normal) const {
        const Vec2 motion = state_.motion;
        const Vec2 tangent = left_perp(normal);
        const Vec2 lateral = motion - context_.up * rise_;
        const bool is_leaving = dot(motion, normal) >= 0;
        if (context_.is_walkable(normal)) {
            // A jump along rising ground keeps its speed across `up`, as a walk does.
            if (is_leaving) return {motion, motion, context_.up};
            if (lateral == Vec2{}) return {{}, motion, context_.up};
            return {tangent * (dot(lateral, lateral) / dot(tangent, lateral)), lateral,
                    context_.up};
        }
        if (is_leaving) return {motion, motion, normal};
        const double lean = dot(normal, context_.up);
        if (context_.up == Vec2{} || std::abs(lean) >= context_.slope.x ||
            dot(lateral, normal) >= 0)
            return {project_onto_plane(motion, normal), motion, normal};
        // Pushing at a wall neither helps nor hinders a jump or a fall.
        const Vec2 vertical = context_.up * rise_;
        return {rise_ * lean > 0 ? tangent * (rise_ / dot(tangent, context_.up))
                                 : project_onto_plane(vertical, normal),
                vertical, normalize(normal - context_.up * lean)};
    }

    /// Slides for one stride along the contact that restricts the motion most.
    std::optional<MoverHit> slide(MoverHit hit) {
        for (SurfaceContact& contact : hit.contacts) {
            context_.smooth_normal(contact, contact.face);
            // A falling body that could not land on walkable ground has met only a corner of it.
            if (rise_ <= 0 && context_.is_walkable(contact.normal)) contact.normal = contact.face;
        }
        const SurfaceContact& contact = *std::ranges::min_element(
            hit.contacts, {},
            [&](const SurfaceContact& other) { return dot(other.normal, state_.motion); });
        const Surface surface = context_.classify_surface(contact.normal);
        if (!std::exchange(has_tried_correction_, true) && correct_corner(state_, contact, surface))
            return std::nullopt;
        if (surface != Surface::floor) state_.record_contact(contact, surface);

        const auto [velocity, drive, lift_axis] = compute_slide_velocity(contact.normal);
        const double speed = length(velocity);
        if (speed * state_.remaining <= contact.epsilon) return stop(contact);
        const double max_time = std::min(state_.remaining, max_time_);
        const double time = std::clamp(
            compute_slide_distance(context_, contact, velocity / speed, speed * max_time) / speed,
            std::min(max_time, state_.stride_count > max_strides ? 1.0 / max_strides : 0),
            max_time);
        // Pressing on at the end of a surface takes the body into an opening that it just fits.
        const double pressure = std::max(-dot(state_.motion, contact.normal), 0.0) * time;
        const bool is_flat = are_same_direction(contact.normal, contact.face);
        Slide next =
            slide_along_surface(context_, state_.position, contact, velocity * time, lift_axis,
                                std::min(pressure, is_flat ? 2 * contact.get_tolerance()
                                                           : stair_height * contact.pixel));
        // A slide that gains nothing must lead to one that does, or it would oscillate in a corner.
        const Vec2 heading = normalize(drive);
        if (next.fraction > 0 && dot(next.position - state_.position, heading) <= contact.epsilon) {
            const SlideProbe probe = probe_slide(context_, state_.position, contact, heading);
            if (!probe.makes_progress && probe.slide.fraction < 1) return stop(contact);
        }
        state_.position = next.position;
        advance_time(time * next.fraction);
        if (next.fraction == 0 && next.hit && std::exchange(was_blocked_, true))
            return stop(next.hit->contacts[0]);
        was_blocked_ = next.fraction == 0;
        return next.hit;
    }

    std::optional<MoverHit> stop(const SurfaceContact& contact) {
        // An overhang that ends a jump is a ceiling, however steep it is.
        if (rise_ > 0 && dot(contact.face, context_.up) < -unit_epsilon)
            state_.record_contact(contact, Surface::ceiling);
        if (!state_.move.on_wall && !state_.move.on_ceiling)
            state_.record_contact(contact, Surface::wall);
        state_.remaining = 0;
        return std::nullopt;
    }

    MoveState& state_;
    const MoverContext& context_;
    double rise_;
    /// The longest time of one stride; infinite if no one-way surface is near.
    double max_time_ = infinity;
    bool has_tried_correction_ = false;
    bool was_blocked_ = false;
};

}  // namespace

void move_airborne(MoveState& state) { AirMotion(state).run(); }

}  // namespace urto::detail
