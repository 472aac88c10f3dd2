#pragma once

// Conversions between C and C++ types. Their arguments have been validated.

#include <urto/urto.h>

#include <optional>
#include <span>

#include <urto/debug_draw.hpp>
#include <urto/detail/memory.hpp>
#include <urto/urto.hpp>

namespace urto::capi {

inline double from_c(double number) { return number; }
inline Vec2 from_c(urto_vec2 v) { return {v.x, v.y}; }
inline Rect from_c(const urto_rect& r) { return {from_c(r.min), from_c(r.max)}; }
inline Pixel from_c(urto_pixel p) { return {p.x, p.y}; }
inline PixelRect from_c(const urto_pixel_rect& r) { return {r.x, r.y, r.width, r.height}; }
inline Color from_c(urto_color c) { return {c.r, c.g, c.b}; }
inline BodyId from_c(urto_body id) { return {id.index, id.generation}; }
inline Transform from_c(const urto_transform& t) { return {t.a, t.b, t.c, t.d, t.e, t.f}; }
inline Pose from_c(const urto_pose& p) {
    return {{p.x, p.y},   {p.origin_x, p.origin_y}, {p.scale_x, p.scale_y}, p.angle, p.flip_x != 0,
            p.flip_y != 0};
}
inline RigidMotion from_c(const urto_rigid_motion& m) {
    return {from_c(m.translation), m.angle, from_c(m.pivot)};
}
inline Filter from_c(const urto_filter& f) { return {f.category, f.mask, f.group}; }
inline Tile from_c(urto_tile t) {
    return {t.id, t.flip_x != 0, t.flip_y != 0, t.flip_diagonal != 0};
}
ImageView from_c(const urto_image& image);
MaskOptions from_c(const urto_mask_options& options);
Frame from_c(const urto_frame& frame);
PaintOptions from_c(const urto_paint_options& options);
IslandOptions from_c(const urto_island_options& options);
Anchors from_c(const urto_anchors& anchors);
OutlineOptions from_c(const urto_outline_options& options);
MoverOptions from_c(const urto_mover_options& options);
ControllerOptions from_c(const urto_controller_options& options);
ScreenGrid from_c(const urto_screen_grid& grid);
Scan from_c(const urto_scan& scan);
Clip from_c(const urto_clip& clip);
SheetOptions from_c(const urto_sheet_options& options);
TileOptions from_c(const urto_tile_options& options);
BodyOptions from_c(const urto_body_options& options);
DebugOptions from_c(const urto_debug_options& options);

template <class T>
auto from_c_or_default(const T* value) {
    return value != nullptr ? from_c(*value) : decltype(from_c(*value)){};
}

template <class T>
auto from_c_if(urto_bool is_set, const T& value) {
    return is_set != 0 ? std::optional(from_c(value)) : std::nullopt;
}

template <class Array, class T>
Array from_c_array_as(const T* first, std::size_t count) {
    Array converted(count);
    for (std::size_t i = 0; i < count; ++i) converted[i] = from_c(first[i]);
    return converted;
}

template <class T>
auto from_c_array(const T* first, std::size_t count) {
    return from_c_array_as<detail::Vector<decltype(from_c(*first))>>(first, count);
}

inline urto_vec2 to_c(Vec2 v) { return {v.x, v.y}; }
inline urto_rect to_c(const Rect& r) { return {to_c(r.min), to_c(r.max)}; }
inline urto_pixel to_c(Pixel p) { return {p.x, p.y}; }
inline urto_pixel_rect to_c(const PixelRect& r) { return {r.x, r.y, r.width, r.height}; }
inline urto_color to_c(Color c) { return {c.r, c.g, c.b}; }
inline urto_body to_c(BodyId id) { return {id.index, id.generation}; }
inline urto_transform to_c(const Transform& t) { return {t.a, t.b, t.c, t.d, t.tx, t.ty}; }
inline urto_pose to_c(const Pose& p) {
    return {p.position.x, p.position.y, p.origin.x, p.origin.y, p.scale.x,
            p.scale.y,    p.angle,      p.flip_x,   p.flip_y};
}
inline urto_filter to_c(const Filter& f) { return {f.category, f.mask, f.group}; }
inline urto_body_options to_c(const BodyOptions& o) {
    return {to_c(o.filter), o.user_data, o.enabled, o.fast, o.one_way};
}
inline urto_body_pair to_c(const BodyPair& p) { return {to_c(p.a), to_c(p.b)}; }
inline urto_box_pair to_c(const BoxPair& p) { return {to_c(p.a), to_c(p.b), to_c(p.shared)}; }
inline urto_body_hit to_c(const BodyHit& hit) { return {to_c(hit.body), to_c(hit.cell)}; }
inline urto_tile to_c(Tile t) { return {t.id, t.flip_x, t.flip_y, t.flip_diagonal}; }
inline urto_tile_options to_c(const TileOptions& o) {
    return {to_c(o.offset), to_c(o.scale), o.one_way};
}
inline urto_found_pixel to_c(const std::optional<Pixel>& p) {
    return p ? urto_found_pixel{1, p->x, p->y} : urto_found_pixel{};
}
inline urto_found_vec2 to_c(const std::optional<Vec2>& v) {
    return v ? urto_found_vec2{1, v->x, v->y} : urto_found_vec2{};
}
urto_contact to_c(const std::optional<Contact>& contact);
urto_nearest to_c(const std::optional<Nearest>& nearest);
urto_hit to_c(const RayHit& hit);
urto_hit to_c(const SweepHit& hit);
template <class Hit>
urto_hit to_c(const std::optional<Hit>& hit) {
    return hit ? to_c(*hit) : urto_hit{};
}
urto_move to_c(const Move& move);
urto_clip to_c(const Clip& clip);
/// Moves the mask into a new handle.
urto_raster to_c(Raster raster);

}  // namespace urto::capi
