#include "c/call.hpp"

namespace urto::capi {
namespace {

static_assert(static_cast<int>(DebugMark::touching) == URTO_MARK_TOUCHING);

class StrokeRecorder final : public DebugCanvas {
  public:
    StrokeRecorder(urto_stroke* first, std::size_t capacity, std::size_t* count)
        : strokes_{first, capacity, count} {}

    void line(Vec2 from, Vec2 to, DebugMark mark) override {
        strokes_.append({static_cast<urto_mark>(mark), 0, to_c(from), to_c(to), {}, {}});
    }
    void fill(const std::array<Vec2, 4>& corners, DebugMark mark) override {
        strokes_.append({static_cast<urto_mark>(mark), 1, to_c(corners[0]), to_c(corners[1]),
                         to_c(corners[2]), to_c(corners[3])});
    }

    template <class Draw>
    urto_status record(Draw draw) {
        return catch_bad_alloc([&] {
            draw(*this);
            return strokes_.write_count();
        });
    }

  private:
    OutputList<urto_stroke> strokes_;
};

}  // namespace

DebugOptions from_c(const urto_debug_options& options) {
    return {options.bounds != 0, options.outlines != 0, options.shared_rectangles != 0,
            options.touching_pixels != 0, from_c_if(options.has_area, options.area)};
}

}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

urto_debug_options urto_default_debug_options() {
    const DebugOptions defaults;
    return {defaults.bounds,
            defaults.outlines,
            defaults.shared_rectangles,
            defaults.touching_pixels,
            0,
            {}};
}

urto_status urto_debug_color(urto_mark mark, urto_color* color) {
    URTO_CHECK(check_range(mark, URTO_MARK_TOUCHING), color);
    return write_output(debug_color(static_cast<DebugMark>(mark)), color);
}

urto_status urto_debug_world(const urto_world* world, const urto_debug_options* options,
                             urto_stroke* strokes, size_t capacity, size_t* count) {
    URTO_CHECK(world, check_array(strokes, capacity), count);
    return StrokeRecorder(strokes, capacity, count).record([&](DebugCanvas& canvas) {
        debug_draw(canvas, world->value->world, from_c_or_default(options));
    });
}

urto_status urto_debug_pair(const urto_sprite* a, const urto_sprite* b,
                            const urto_debug_options* options, urto_stroke* strokes,
                            size_t capacity, size_t* count) {
    URTO_CHECK(a, b, check_array(strokes, capacity), count);
    return StrokeRecorder(strokes, capacity, count).record([&](DebugCanvas& canvas) {
        debug_draw(canvas, a->value, b->value, from_c_or_default(options));
    });
}

urto_status urto_debug_outline(const urto_collider* collider, const urto_rect* area,
                               urto_stroke* strokes, size_t capacity, size_t* count) {
    URTO_CHECK(check_collider(collider), check_array(strokes, capacity), count);
    const std::optional<Rect> view = area != nullptr ? std::optional(from_c(*area)) : std::nullopt;
    return StrokeRecorder(strokes, capacity, count).record([&](DebugCanvas& canvas) {
        draw_outline(canvas, ResolvedCollider(collider), view);
    });
}
