#pragma once

#include <urto/urto.h>

#include <concepts>
#include <cstdint>
#include <memory>
#include <utility>

#include <urto/baked.hpp>
#include <urto/character_controller.hpp>
#include <urto/detail/memory.hpp>
#include <urto/world.hpp>

namespace urto::capi {

enum class Kind : std::uint32_t {
    // The first six kinds are colliders.
    sprite = 0x75727400,
    shape,
    tile_map,
    posed_map,
    world,
    view,

    animation,
    atlas,
    batch,
    controller,
    mask,
    snapshot,
};

constexpr std::uint32_t get_kind_index(Kind kind) {
    return std::to_underlying(kind) - std::to_underlying(Kind::sprite);
}
constexpr std::uint32_t get_kind_bit(Kind kind) { return 1U << get_kind_index(kind); }

/// The common prefix of all handles.
struct Handle {
    Kind kind;
};

template <Kind K, class T>
struct TypedHandle : Handle, detail::HookAllocated<TypedHandle<K, T>> {
    static constexpr Kind own_kind = K;

    // NOLINTNEXTLINE(performance-unnecessary-value-param): most types are moved from.
    explicit TypedHandle(T initial_value) : Handle{K}, value(std::move(initial_value)) {}

    T value;
};

inline Kind get_kind(const void* handle) { return static_cast<const Handle*>(handle)->kind; }

/// The kind of `handle` must have been checked.
template <std::derived_from<Handle> H>
const auto& get_value(const void* handle) {
    return static_cast<const H*>(handle)->value;
}

/// The state that a world handle shares with its views.
struct SharedWorld {
    World world;
    /// Re-entrancy guard: true while the caller's job system is running.
    bool is_locked = false;
    detail::Vector<BodyId> ids;
    detail::Vector<Pose> poses;
};

struct View {
    enum class Selection { filter, others, body };

    std::shared_ptr<SharedWorld> shared;
    Selection selection = Selection::filter;
    BodyId body{};
    /// `filter.ignore` is unused: the member `ignore` owns the ids.
    QueryFilter filter{};
    detail::Vector<BodyId> ignore{};
};

/// A controller that keeps its world alive.
struct OwningController : CharacterController {
    std::shared_ptr<SharedWorld> shared;
};

}  // namespace urto::capi

#define URTO_HANDLE(name, ...)                                                          \
    struct urto_##name : urto::capi::TypedHandle<urto::capi::Kind::name, __VA_ARGS__> { \
        using TypedHandle::TypedHandle;                                                 \
    }

URTO_HANDLE(animation, urto::Animation);
URTO_HANDLE(atlas, urto::Atlas);
URTO_HANDLE(batch, urto::detail::Vector<urto::Sprite>);
URTO_HANDLE(controller, urto::capi::OwningController);
URTO_HANDLE(mask, urto::Mask);
URTO_HANDLE(posed_map, urto::PosedTileMap);
URTO_HANDLE(shape, urto::Shape);
URTO_HANDLE(snapshot, urto::WorldSnapshot);
URTO_HANDLE(sprite, urto::Sprite);
URTO_HANDLE(tile_map, urto::TileMap);
URTO_HANDLE(view, urto::capi::View);
URTO_HANDLE(world, std::shared_ptr<urto::capi::SharedWorld>);

#undef URTO_HANDLE
