#include <array>

#include <urto/allocator.hpp>

#include "c/call.hpp"

namespace urto::capi {
namespace {

thread_local std::array<char, 512> last_error{};

}  // namespace

urto_status report_error(urto_status status, std::initializer_list<std::string_view> parts) {
    std::size_t size = 0;
    for (const std::string_view part : parts) {
        std::size_t copy_count = std::min(part.size(), last_error.size() - 1 - size);
        // Truncate only at a UTF-8 character boundary.
        while (copy_count > 0 && copy_count < part.size() && (part[copy_count] & 0xC0) == 0x80)
            --copy_count;
        part.copy(&last_error[size], copy_count);
        size += copy_count;
    }
    last_error[size] = 0;
    return status;
}

urto_status report_error(const Error& error) {
    static_assert(static_cast<int>(ErrorCode::invalid_argument) + 1 == URTO_INVALID_ARGUMENT &&
                  static_cast<int>(ErrorCode::stale_id) + 1 == URTO_STALE_ID &&
                  static_cast<int>(ErrorCode::unsupported) + 1 == URTO_UNSUPPORTED);
    return report_error(static_cast<urto_status>(error.code) + 1, {error.message});
}

urto_status report_out_of_memory() { return report_error(URTO_OUT_OF_MEMORY, {"out of memory"}); }

ResolvedCollider::ResolvedCollider(const void* handle) : collider_(resolve(handle)) {}

Collider ResolvedCollider::resolve(const void* handle) {
    switch (get_kind(handle)) {
        case Kind::sprite: return get_value<urto_sprite>(handle);
        case Kind::shape: return get_value<urto_shape>(handle);
        case Kind::tile_map: return get_value<urto_tile_map>(handle);
        case Kind::posed_map: return get_value<urto_posed_map>(handle);
        case Kind::world: return get_value<urto_world>(handle)->world;
        default: break;
    }
    const View& view = get_value<urto_view>(handle);
    const World& world = view.shared->world;
    if (view.selection == View::Selection::body) return body_.emplace(world.body(view.body));
    if (view.selection == View::Selection::others)
        return view_.emplace(world.others(view.body, view.ignore));
    return view_.emplace(world.view({view.filter.categories, view.filter.pairs_with, view.ignore}));
}

}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

const char* urto_version() { return URTO_VERSION; }
const char* urto_simd_target() { return simd_target(); }
const char* urto_last_error() { return last_error.data(); }

void urto_destroy(urto_handle* handle) {
    if (handle == nullptr) return;
    switch (get_kind(handle)) {
        case Kind::sprite: delete static_cast<urto_sprite*>(handle); break;
        case Kind::shape: delete static_cast<urto_shape*>(handle); break;
        case Kind::tile_map: delete static_cast<urto_tile_map*>(handle); break;
        case Kind::posed_map: delete static_cast<urto_posed_map*>(handle); break;
        case Kind::world: delete static_cast<urto_world*>(handle); break;
        case Kind::view: delete static_cast<urto_view*>(handle); break;
        case Kind::animation: delete static_cast<urto_animation*>(handle); break;
        case Kind::atlas: delete static_cast<urto_atlas*>(handle); break;
        case Kind::batch: delete static_cast<urto_batch*>(handle); break;
        case Kind::controller: delete static_cast<urto_controller*>(handle); break;
        case Kind::mask: delete static_cast<urto_mask*>(handle); break;
        case Kind::snapshot: delete static_cast<urto_snapshot*>(handle); break;
    }
}

urto_status urto_set_allocator(urto_allocate_callback allocate, urto_deallocate_callback deallocate,
                               void* context) {
    return catch_bad_alloc([&] { return set_allocator({allocate, deallocate, context}); });
}

size_t urto_get_allocated_bytes() { return get_allocated_bytes(); }

urto_pose urto_default_pose() { return to_c(Pose{}); }

urto_status urto_pose_to_transform(const urto_pose* pose, const urto_rect* frame,
                                   urto_transform* transform) {
    URTO_CHECK(pose, transform);
    return write_output(to_transform(from_c(*pose), from_c_or_default(frame)), transform);
}

urto_status urto_pose_interpolate(const urto_pose* from, const urto_pose* to, double fraction,
                                  urto_pose* pose) {
    URTO_CHECK(from, to, pose);
    return write_output(interpolate(from_c(*from), from_c(*to), fraction), pose);
}

urto_vec2 urto_transform_point(urto_transform transform, urto_vec2 point) {
    return to_c(transform_point(from_c(transform), from_c(point)));
}

urto_vec2 urto_direction(double angle) { return to_c(direction(angle)); }
