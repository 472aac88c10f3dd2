// Mask collisions between pygame sprites.

#include <cmath>

#include "pygame/mask.hpp"
#include "pygame/pygame.hpp"
#include "pygame/surface.hpp"
#include "src/objects.hpp"

namespace urto::python::pygame {
namespace {

struct Attributes {
    nb::handle mask, image, rect, overlap;
    /// pygame-ce's `Sprite.rect` property, and the attribute that it reads; unset if there is none.
    nb::handle rect_property, rect_storage;
};

Attributes attributes;

nb::object get_sprite_mask(nb::handle sprite) {
    PyObject* mask = nullptr;
    if (PyObject_GetOptionalAttr(sprite.ptr(), attributes.mask.ptr(), &mask) < 0)
        nb::raise_python_error();
    if (mask != nullptr) return nb::steal(mask);
    const nb::object image = nb::getattr(sprite, attributes.image);
    const std::array arguments{image.ptr()};
    return from_surface({arguments.data(), 1, nullptr});
}

nb::object get_sprite_rect(nb::handle sprite) {
    // Running the property would take longer than the test itself.
    PyTypeObject* const type = Py_TYPE(sprite.ptr());
    const bool is_default_property =
        attributes.rect_property.is_valid() && type->tp_getattro == PyObject_GenericGetAttr &&
        _PyType_Lookup(type, attributes.rect.ptr()) == attributes.rect_property.ptr();
    return nb::getattr(sprite, is_default_property ? attributes.rect_storage : attributes.rect);
}

Vec2 get_top_left(nb::handle rect) {
    if (rect.type().is(get_library().rect_type)) {
        const PixelRect& fields = get_rect_fields(rect);
        return {static_cast<double>(fields.x), static_cast<double>(fields.y)};
    }
    const auto get_coordinate = [&](int index) {
        return load_double(steal_checked(PyObject_GetItem(rect.ptr(), nb::int_(index).ptr())));
    };
    return {get_coordinate(0), get_coordinate(1)};
}

/// pygame truncates the difference of two positions, not each position.
Pixel truncate_offset(Vec2 offset) {
    return {truncate_to_int(offset.x), truncate_to_int(offset.y)};
}

/// Whether `mask.overlap` is the native method.
bool has_native_overlap(nb::handle mask) {
    if (Py_IS_TYPE(mask.ptr(), mask_type)) return true;
    return is_urto_mask(mask) && _PyType_Lookup(Py_TYPE(mask.ptr()), attributes.overlap.ptr()) ==
                                     _PyType_Lookup(mask_type, attributes.overlap.ptr());
}

nb::object call_overlap(nb::handle left, nb::handle right, nb::handle offset) {
    const nb::object operand = is_urto_mask(right) && is_pygame_mask(left)
                                   ? call(import_interop("convert_to_pygame"), right)
                                   : nb::borrow(right);
    return call(nb::getattr(left, attributes.overlap), operand, offset);
}

nb::object collide_mask(const Call& arguments) {
    const auto [left, right] = arguments.unpack<2>("left", "right");
    const nb::object right_rect = get_sprite_rect(right);
    const nb::object left_rect = get_sprite_rect(left);
    const nb::object left_mask = get_sprite_mask(left);
    const nb::object right_mask = get_sprite_mask(right);
    if (!has_native_overlap(left_mask) || !is_urto_mask(right_mask)) {
        const auto subtract = [&](int index) {
            return nb::object(right_rect[nb::int_(index)]) - nb::object(left_rect[nb::int_(index)]);
        };
        return call_overlap(left_mask, right_mask, make_pair_tuple(subtract(0), subtract(1)));
    }
    const Pixel offset = truncate_offset(get_top_left(right_rect) - get_top_left(left_rect));
    const std::optional<Pixel> pixel = get_mask_object(left_mask).state.find_overlap(
        get_mask_object(right_mask).state, offset, OverlapSearch::first_pixel);
    return pixel ? make_pair_tuple(*pixel) : nb::none();
}

struct PositionedMask {
    nb::object mask;
    Rect bounds;
};

/// `std::nullopt` if a sprite is invalid or has a custom `overlap`, which pygame's loop handles.
std::optional<std::vector<PositionedMask>> read_sprites(const nb::tuple& sprites) {
    std::vector<PositionedMask> masks;
    masks.reserve(sprites.size());
    nb::object get_pygame_size;
    try {
        for (const nb::handle sprite : sprites) {
            const Vec2 top_left = get_top_left(get_sprite_rect(sprite));
            if (!std::isfinite(top_left.x + top_left.y)) return std::nullopt;
            nb::object mask = get_sprite_mask(sprite);
            Pixel size;
            if (has_native_overlap(mask)) {
                size = get_mask_object(mask).state.get_size();
            } else {
                if (!get_pygame_size) get_pygame_size = import_interop("get_standard_mask_size");
                const nb::object pygame_size = call(get_pygame_size, mask);
                if (pygame_size.is_none()) return std::nullopt;
                size = load_int_pair(pygame_size, "size");
            }
            masks.push_back(
                {std::move(mask), {top_left, {top_left.x + size.x, top_left.y + size.y}}});
        }
    } catch (const nb::python_error& error) {
        // pygame raises only if it reaches this sprite.
        if (!error.matches(PyExc_Exception)) throw;
        return std::nullopt;
    }
    return masks;
}

bool masks_collide(const PositionedMask& a, const PositionedMask& b) {
    const Pixel offset = truncate_offset(b.bounds.min - a.bounds.min);
    if (!is_urto_mask(a.mask) || !is_urto_mask(b.mask))
        return !call_overlap(a.mask, b.mask, make_pair_tuple(offset)).is_none();
    return get_mask_object(a.mask)
        .state.find_overlap(get_mask_object(b.mask).state, offset, OverlapSearch::any_pixel)
        .has_value();
}

/// Sweep and prune along x.
class BroadPhase {
  public:
    BroadPhase(const std::vector<PositionedMask>& masks, std::size_t query_count)
        : is_sorted_(query_count >= min_queries_to_sort) {
        entries_.reserve(masks.size());
        for (const PositionedMask& mask : masks) {
            entries_.push_back({mask.bounds, entries_.size()});
            max_width_ = std::max(max_width_, mask.bounds.max.x - mask.bounds.min.x);
        }
        if (is_sorted_) std::ranges::sort(entries_, {}, get_left);
    }

    /// The indices of the masks whose AABBs intersect `area`, in ascending order.
    void query_aabb(const Rect& area, std::vector<std::size_t>& indices) const {
        auto first = entries_.begin();
        auto past = entries_.end();
        if (is_sorted_) {
            first = std::ranges::lower_bound(entries_, area.min.x - max_width_, {}, get_left);
            past = std::ranges::upper_bound(first, past, area.max.x, {}, get_left);
        }
        indices.clear();
        for (const auto& [bounds, index] : std::ranges::subrange(first, past)) {
            // One comparison, as each of the four alone is unpredictable.
            if (std::max({bounds.min.x - area.max.x, area.min.x - bounds.max.x,
                          bounds.min.y - area.max.y, area.min.y - bounds.max.y}) <= 0) {
                indices.push_back(index);
            }
        }
        std::ranges::sort(indices);
    }

  private:
    struct Entry {
        Rect bounds;
        std::size_t index;
    };

    static constexpr std::size_t min_queries_to_sort = 32;
    static double get_left(const Entry& entry) { return entry.bounds.min.x; }

    std::vector<Entry> entries_;
    double max_width_ = 0;
    bool is_sorted_;
};

nb::object find_collisions(const Call& arguments) {
    const auto [group1, group2] = arguments.unpack<2>("group1", "group2");
    const nb::tuple sprites1 = copy_items(group1);
    const nb::tuple sprites2 = copy_items(group2);
    nb::list result;
    if (sprites1.empty() || sprites2.empty()) return result;
    const auto masks1 = read_sprites(sprites1);
    const auto masks2 = read_sprites(sprites2);
    if (!masks1 || !masks2) return nb::none();
    const BroadPhase broad_phase(*masks2, masks1->size());
    std::vector<std::size_t> indices;
    for (std::size_t a = 0; a < masks1->size(); ++a) {
        const PositionedMask& mask = (*masks1)[a];
        broad_phase.query_aabb(mask.bounds, indices);
        std::erase_if(indices, [&](std::size_t b) { return !masks_collide(mask, (*masks2)[b]); });
        if (indices.empty()) continue;
        const auto get_sprite = [&](std::size_t b) { return nb::borrow(sprites2[b]); };
        result.append(dump_values(a, dump_list(indices, get_sprite)));
    }
    return result;
}

nb::object to_sprite(const Call& arguments) {
    const nb::handle sprite = arguments.unpack<1>("sprite")[0];
    const Pixel corner = truncate_offset(get_top_left(get_sprite_rect(sprite)));
    nb::object mask = get_sprite_mask(sprite);
    if (is_pygame_mask(mask)) mask = call(import_interop("convert_to_urto"), mask);
    const Pose pose{.position = {static_cast<double>(corner.x), static_cast<double>(corner.y)}};
    return dump(make_sprite_object({get_mask_state(mask).share(), pose}, pose));
}

template <auto Function>
PyMethodDef define_function(const char* name, const char* doc) {
    const FastCall body = [](PyObject* /*module*/, PyObject* const* values, Py_ssize_t count,
                             PyObject* keywords) {
        return run_entry_point([&] { return Function({values, count, keywords}); });
    };
    return make_method_definition(name, body, doc);
}

#define URTO_FUNCTION(name, parameters, doc) \
    define_function<name>(#name, #name "($module, /, " parameters ")\n--\n\n" doc)

}  // namespace

void fill_module(nb::handle module) {
    get_library();
    const auto intern = [](const char* name) {
        return steal_checked(PyUnicode_InternFromString(name)).release();
    };
    attributes = {intern("mask"), intern("image"), intern("rect"), intern("overlap"), {}, {}};
    if (const nb::object found = call(import_attribute("urto._convert", "find_rect_property"));
        !found.is_none()) {
        attributes.rect_property = nb::object(found[0]).release();
        attributes.rect_storage = nb::object(found[1]).release();
    }
    static std::array functions{
        URTO_FUNCTION(from_surface, "surface, threshold=127",
                      "The pixels that are not the color key, or else whose alpha is above "
                      "`threshold`."),
        URTO_FUNCTION(
            from_threshold,
            "surface, color, threshold=(0, 0, 0, 255), othersurface=None, palette_colors=1",
            "The pixels that differ from a color, or from another surface, by less than "
            "`threshold`."),
        URTO_FUNCTION(rotate_mask, "mask, angle, scale=1",
                      "The mask of `transform.rotate(transform.scale_by(image, scale), angle)`, "
                      "given that of `image`. `angle` is in degrees, counter-clockwise; `scale` is "
                      "one number or two. It is rasterized only if a method needs its pixels."),
        URTO_FUNCTION(collide_mask, "left, right",
                      "The first pixel of `left.mask` that overlaps `right.mask`, or None."),
        URTO_FUNCTION(to_sprite, "sprite",
                      "A `urto.Sprite` of a pygame sprite's mask at `rect.topleft`."),
        URTO_FUNCTION(find_collisions, "group1, group2",
                      "The index of each sprite of `group1` that has collisions, and the sprites "
                      "of `group2` that it collides with. None if a sprite is not supported."),
        PyMethodDef{}};
    nb::setattr(module, "Mask", make_mask_type());
    if (PyModule_AddFunctions(module.ptr(), functions.data()) != 0) nb::raise_python_error();
}

}  // namespace urto::python::pygame
