#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <urto/animation.hpp>
#include <urto/body_id.hpp>
#include <urto/collider.hpp>
#include <urto/mask.hpp>
#include <urto/pose.hpp>
#include <urto/result.hpp>
#include <urto/shapes.hpp>
#include <urto/tile_map.hpp>
#include <urto/world_view.hpp>

namespace urto {

namespace detail {
struct SavedWorld;
}  // namespace detail

struct BodyOptions {
    Filter filter{};
    std::uint64_t user_data = 0;
    /// A disabled body is in no pair, and no query of the world reports it.
    bool enabled = true;
    /// Enables continuous collision detection (CCD): `step` sweeps the body from its pose at the
    /// last step, along a straight line and through the shortest rotation.
    bool fast = false;
    /// A platform that a mover passes from below and lands on from above. Pairs ignore this.
    bool one_way = false;

    friend constexpr bool operator==(const BodyOptions&, const BodyOptions&) = default;
};

/// Two bodies. `a` has the lower index.
struct BodyPair {
    BodyId a{};
    BodyId b{};

    friend constexpr bool operator==(const BodyPair&, const BodyPair&) = default;
};

/// Two bodies that do not overlap, but whose AABBs intersect in `shared`.
struct BoxPair {
    BodyId a{};
    BodyId b{};
    Rect shared{};

    friend constexpr bool operator==(const BoxPair&, const BoxPair&) = default;
};

struct BodyHit {
    BodyId body{};
    /// The cell, if the body is a tile map.
    Pixel cell{};

    friend constexpr bool operator==(const BodyHit&, const BodyHit&) = default;
};

/// Calls `job(0)` to `job(count - 1)`, on any threads and in any order, and returns once all end.
using JobSystem = std::function<void(int count, const std::function<void(int)>& job)>;

struct StepOptions {
    /// Also fill `World::box_pairs`. Such a step retests every body, changed or not.
    bool box_pairs = false;
    /// Runs parts of the step in parallel. The results are the same.
    JobSystem jobs{};
};

/// The saved state of a world. Copies are cheap.
class WorldSnapshot {
  public:
    /// Of an empty world.
    WorldSnapshot() = default;

  private:
    friend class World;
    std::shared_ptr<const detail::SavedWorld> saved_;
};

/// A set of bodies and their overlapping pairs. Pass a world to any query as a `Collider`: it
/// reflects every change made so far, and visits bodies in index order.
///
/// A call that takes an id fails with `stale_id` if its body was removed. A failed call changes
/// nothing, even if it fails to allocate; after a failed `step`, the next one finds every pair.
/// Const calls are thread-safe while nothing modifies the world or its masks.
class World final : public detail::CompoundCollider {
  public:
    static constexpr std::size_t max_bodies = std::size_t{1} << 24U;

    World();
    /// Ids and views follow the bodies. `other` becomes a new, empty world, which allocates.
    World(World&& other) noexcept(false);
    World& operator=(World&& other) noexcept(false);
    ~World();

    /// The world keeps the mask's pixels alive and reflects edits to them.
    Result<BodyId> add(const Mask& mask, const Pose& pose = {}, const BodyOptions& options = {});
    /// The body has its own playhead, which starts as a copy of that of `animation`.
    Result<BodyId> add(const Animation& animation, const Pose& pose = {},
                       const BodyOptions& options = {});
    /// Flips mirror about the shape's origin. A circle or capsule requires uniform scale.
    Result<BodyId> add(const Shape& shape, const Pose& pose = {}, const BodyOptions& options = {});
    /// The world keeps the map's cells alive and reflects edits to them.
    Result<BodyId> add(const TileMap& map, const Pose& pose = {}, const BodyOptions& options = {});
    /// The body's pairs end at the next step.
    Status remove(BodyId id);
    /// Allocates storage for `body_count` more bodies, up to `max_bodies`. If they all have the
    /// same geometry and options, only the first `add` can then run out of memory.
    void reserve_additional(std::size_t body_count);

    bool contains(BodyId id) const;
    std::size_t size() const;
    /// Every body, in index order.
    std::vector<BodyId> bodies() const;

    /// While a pose has a zero scale, or a matrix is singular, the body overlaps nothing.
    Status set_pose(BodyId id, const Pose& pose);
    /// Sets all of the poses, or none if any one would fail.
    Status set_poses(std::span<const BodyId> ids, std::span<const Pose> poses);
    /// Changes only the pose's position, or the matrix's translation.
    Status set_position(BodyId id, Vec2 position);
    /// Positions the body with a matrix from its frame to the world. An animation's frame origin
    /// still applies first. Changing between a pose and a matrix is a teleport.
    Status set_transform(BodyId id, const Transform& transform);
    /// As `set_pose`, but without CCD for this motion.
    Status teleport(BodyId id, const Pose& pose);

    /// The pose's position, or the matrix's translation.
    Result<Vec2> get_position(BodyId id) const;
    /// Fails if the body was last positioned by `set_transform`.
    Result<Pose> pose(BodyId id) const;
    /// From the body's frame to the world, with an animation's frame origin included.
    Result<Transform> transform(BodyId id) const;
    /// The AABB of the body's whole frame, shape or tiles.
    Result<Rect> bounds(BodyId id) const;
    /// The body at its current pose and frame. Fails if it is a shape or a tile map.
    Result<Sprite> sprite(BodyId id) const;

    Result<BodyOptions> options(BodyId id) const;
    Result<std::uint64_t> user_data(BodyId id) const;
    Status set_options(BodyId id, const BodyOptions& options);
    Status set_enabled(BodyId id, bool enabled);
    Status set_filter(BodyId id, const Filter& filter);
    Status set_user_data(BodyId id, std::uint64_t user_data);

    /// These replace a body's geometry, and keep its id, pose and options.
    Status set_mask(BodyId id, const Mask& mask);
    Status set_animation(BodyId id, const Animation& animation);
    Status set_shape(BodyId id, const Shape& shape);
    Status set_tile_map(BodyId id, const TileMap& map);

    /// As on `Animation`. These fail if the body is not an animation.
    Result<Animation> animation(BodyId id) const;
    Status set_frame(BodyId id, int frame);
    Status play(BodyId id, std::string_view clip);
    Status advance(BodyId id, double seconds);
    /// Advances every animated body, enabled or not.
    Status advance(double seconds);

    /// Finds the pairs and events. Their arrays are in index order, and last until the next
    /// step or restore, so the world may be changed while they are read.
    void step(const StepOptions& options = {});
    /// The pairs that overlap, and those that CCD found during the motion of a fast body.
    std::span<const BodyPair> pairs() const;
    /// The pairs that began in the last step.
    std::span<const BodyPair> begin_events() const;
    /// The pairs that ended in the last step. Either body may have been removed.
    std::span<const BodyPair> end_events() const;
    /// Empty unless the last step set `StepOptions::box_pairs`.
    std::span<const BoxPair> box_pairs() const;

    WorldView view(const QueryFilter& filter) const;
    /// The bodies that `id` can pair with, except those in `ignore`; none if its body was removed.
    WorldView others(BodyId id, std::span<const BodyId> ignore = {}) const;
    BodyView body(BodyId id) const;

    /// The bodies that overlap the probe, in index order. A tile map has one hit per cell.
    std::vector<BodyHit> query(Collider probe, const QueryFilter& filter = {}) const;
    std::vector<BodyHit> query(Vec2 point, const QueryFilter& filter = {}) const;
    /// The same, replacing the contents of `hits`. These allocate only to grow it.
    void query(Collider probe, const QueryFilter& filter, std::vector<BodyHit>& hits) const;
    void query(Vec2 point, const QueryFilter& filter, std::vector<BodyHit>& hits) const;

    /// Saves the bodies, pairs and events, and the contents of every mask and tile map in use. A
    /// mask or map is copied only if it has changed since it was last saved.
    WorldSnapshot save() const;
    /// Restores a snapshot, including the contents of its masks and tile maps, in place. The same
    /// calls then give the same results, including the ids that `add` returns.
    void restore(const WorldSnapshot& snapshot);
    /// A hash of what `save` keeps, the same on every platform.
    std::uint64_t hash() const;

    /// Bytes allocated, excluding masks, animations, tile maps and saved copies of them.
    std::size_t memory_bytes() const;

  private:
    bool query_aabb(const Rect& area, detail::PrimitiveVisitor visitor) const override;
    Rect compute_aabb() const override;
    detail::WorldScope get_scope() const override { return {core_.get()}; }

    std::unique_ptr<detail::WorldCore> core_;  // Never null.
};

}  // namespace urto
