// A stride along the floor is a cast ahead, over a step if one is in the way, and a cast down. It
// is taken only if it ends where the next call will find a floor, so a body at a limit stays at
// rest.

#include <cstdint>
#include <utility>

#include "mover/move_state.hpp"
#include "mover/mover_cast.hpp"
#include "mover/slide.hpp"

namespace urto::detail {
namespace {

constexpr double stride_pixels = 4;

enum class Stride : std::uint8_t { taken, blocked, past_edge };

bool is_walkable_contact(const MoverContext& context, const SurfaceContact& contact,
                         Vec2 position) {
    if (!context.is_walkable(contact.normal) || dot(contact.face, context.up) <= unit_epsilon)
        return false;
    if (contact.one_way || context.is_walkable(contact.face)) return true;
    // A round body stands on a corner no further up its side than a step from the slope limit.
    return context.compute_depth_below(contact, position) <=
           context.get_step_height(contact.pixel) + context.body_radius * (1 - context.slope.x) +
               stair_height * contact.pixel;
}

class FloorMotion {
  public:
    explicit FloorMotion(MoveState& state, const SurfaceContact& floor)
        : state_(state), context_(state.context), floor_(floor) {}

    void run() {
        const double velocity = dot(state_.motion, context_.right);
        const double speed = std::abs(velocity);
        const Vec2 heading = context_.right * (velocity > 0 ? 1 : -1);
        const double goal = dot(state_.position, heading) + speed * state_.remaining;
        const auto get_distance_left = [&] { return goal - dot(state_.position, heading); };
        bool is_careful = false;
        while (get_distance_left() > floor_.epsilon && state_.can_continue()) {
            // A long stride that fails is tried again a pixel at a time, so speed changes nothing.
            const double shortest = std::max(floor_.pixel, speed / max_strides);
            const double longest = std::max(shortest, stride_pixels * floor_.pixel);
            const double distance = std::min(get_distance_left(), is_careful ? shortest : longest);
            const bool is_last_try = distance <= shortest;
            state_.record_contact(floor_, Surface::floor);
            const Stride outcome = try_stride(heading * distance, is_last_try);
            is_careful = outcome != Stride::taken;
            if (outcome == Stride::taken || !is_last_try) continue;
            if (outcome == Stride::blocked) break;
            state_.floor.reset();
            state_.remaining =
                get_distance_left() > floor_.epsilon ? get_distance_left() / speed : 0;
            return;
        }
        state_.floor = floor_;
        state_.remaining = 0;
    }

  private:
    /// How far a walkable plane rises over `ahead`.
    double compute_rise(Vec2 normal, Vec2 ahead) const {
        return context_.is_walkable(normal)
                   ? std::max(-dot(normal, ahead) / dot(normal, context_.up), 0.0)
                   : 0;
    }

    bool is_progress(Vec2 from, Vec2 to, Vec2 ahead) const {
        return dot(to - from, normalize(ahead)) >
               std::min(floor_.get_tolerance(), length(ahead) / 2);
    }

    Stride try_stride(Vec2 ahead, bool is_last_try) {
        const Vec2 start = state_.position;
        std::optional<MoverHit> wall = cast_body(context_, start, ahead);
        if (!wall) return land(start + ahead, ahead, is_last_try);

        double rise = compute_rise(floor_.normal, ahead);
        for (const SurfaceContact& contact : wall->contacts)
            rise = std::max(rise, compute_rise(contact.face, ahead));
        const Vec2 lifted = cast_to_position(
            context_, start, context_.up * (context_.get_step_height(floor_.pixel) + rise));
        const Vec2 end = cast_to_position(context_, lifted, ahead);
        if (is_progress(wall->position, end, start + ahead - wall->position)) {
            const Stride outcome = land(end, ahead, is_last_try);
            if (outcome != Stride::blocked || !is_last_try) return outcome;
        }
        if (dot(wall->position - start, normalize(ahead)) > floor_.epsilon) {
            const bool is_significant = is_progress(start, wall->position, ahead);
            const Stride outcome = land(wall->position, ahead, is_last_try);
            if (outcome == Stride::past_edge || (outcome == Stride::taken && is_significant))
                return outcome;
        }
        if (is_last_try) {
            for (SurfaceContact contact : wall->contacts) {
                context_.smooth_normal(contact, contact.face);
                state_.record_contact(contact, Surface::wall);
            }
        }
        return Stride::blocked;
    }

    /// Casts down from the end of a stride, and moves the body there if that is a floor.
    Stride land(Vec2 end, Vec2 ahead, bool may_leave) {
        const Vec2 start = state_.position;
        const double lift = std::max(dot(end - start, context_.up), 0.0);
        std::optional<MoverHit> hit = cast_to_support(
            context_,
            {.position = end,
             .drop = lift + context_.get_snap_distance(floor_.pixel) + floor_.get_tolerance(),
             .previous = start,
             .with_one_way = !context_.options.drop_through});
        if (hit) {
            const std::optional<SurfaceContact> floor = find_floor(context_, *hit);
            const double rise = dot(hit->position - start, context_.up);
            const bool climbs = rise > floor_.epsilon + floor_.get_tolerance() * max_miss_depth;
            if (floor && (!climbs || can_climb(*floor))) {
                state_.position = hit->position;
                floor_ = *floor;
                return Stride::taken;
            }
            // The tread of a stair may lead onto a slope that is too steep.
            SurfaceContact& contact = hit->contacts[0];
            if (climbs || (rise > -floor_.get_tolerance() && dot(contact.normal, ahead) < 0)) {
                if (may_leave) state_.record_contact(contact, Surface::wall);
                return Stride::blocked;
            }
        }
        if (may_leave)
            state_.position = hit && lift > 0 && dot(hit->position - start, context_.up) > 0
                                  ? hit->position
                                  : end - context_.up * lift;
        return Stride::past_edge;
    }

    /// Whether a floor is within a step of the last one, or its plane within a step of the feet.
    bool can_climb(const SurfaceContact& floor) const {
        if (floor.one_way) return true;
        if (floor.is_wedge) return false;
        const double step = context_.get_step_height(floor.pixel) + floor.get_tolerance();
        return dot(floor.point - floor_.point, context_.up) <= step ||
               context_.compute_depth_below(floor, state_.position) <= step;
    }

    MoveState& state_;
    const MoverContext& context_;
    SurfaceContact floor_;
};

}  // namespace

std::optional<SurfaceContact> find_floor(const MoverContext& context, MoverHit& hit) {
    // The lower contact is the more likely to be the feet, and the other matters only if it is not.
    auto& contacts = hit.contacts;
    const double height = dot(contacts.back().point - contacts[0].point, context.up);
    if (height < 0) std::swap(contacts[0], contacts[1]);
    const bool are_level = std::abs(height) <= contacts[0].get_tolerance();
    const SurfaceContact* best = nullptr;
    for (SurfaceContact& contact : contacts) {
        context.smooth_normal(contact, context.up);
        // The cast has judged a one-way surface already.
        if (contact.one_way && !context.is_walkable(contact.normal)) contact.normal = context.up;
        if (is_walkable_contact(context, contact, hit.position) &&
            (best == nullptr || dot(contact.normal, context.up) > dot(best->normal, context.up)))
            best = &contact;
        if (best != nullptr && (!are_level || are_same_direction(best->normal, context.up))) break;
    }
    if (best != nullptr) return *best;

    for (SurfaceContact& contact : contacts) {
        if (context.is_walkable(contact.normal)) contact.normal = contact.face;
        if (probe_slide(context, hit.position, contact, -context.up).makes_progress)
            return std::nullopt;
        if (best == nullptr || dot(contact.point - best->point, context.up) < 0) best = &contact;
    }
    if (best == nullptr) return std::nullopt;
    // The sides of a wedge together push straight up.
    SurfaceContact wedge = *best;
    wedge.normal = context.up;
    wedge.is_wedge = true;
    return wedge;
}

void move_on_floor(MoveState& state) {
    if (state.floor) FloorMotion(state, *state.floor).run();
}

}  // namespace urto::detail
