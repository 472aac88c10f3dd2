#include "pygame/mask.hpp"

#include <cmath>
#include <numbers>

#include <urto/derive.hpp>
#include <urto/describe.hpp>

#include "pygame/surface.hpp"
#include "src/records.hpp"

namespace urto::python::pygame {

PyTypeObject* mask_type = nullptr;

namespace {

nb::object dump_int(int value) { return steal_checked(PyLong_FromLong(value)); }

LazyMask create_blank_like(const LazyMask& bits) {
    return unwrap(LazyMask::blank(bits.width(), bits.height()));
}

nb::object create_rect(const PixelRect& box) {
    auto* const type = reinterpret_cast<PyTypeObject*>(get_library().rect_type.ptr());
    nb::object rect = steal_checked(type->tp_new(type, get_library().no_arguments.ptr(), nullptr));
    get_rect_fields(rect) = box;
    return rect;
}

void check_inside(const LazyMask& bits, Pixel pixel) {
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= bits.width() || pixel.y >= bits.height()) {
        fail(PyExc_IndexError, std::format("pos ({}, {}) is out of bounds for a {}x{} mask",
                                           pixel.x, pixel.y, bits.width(), bits.height()));
    }
}

/// Calls pygame's method `name` on copies of the masks.
nb::object delegate_method(MaskObject& self, const char* name, const Call& arguments) {
    return arguments.forward_to(
        call(import_interop("bind_method"), nb::handle(&self.header), nb::str(name)));
}

struct Operand {
    MaskState& state;
    Pixel offset;
};

/// `std::nullopt` if `other` is a `pygame.mask.Mask`.
std::optional<Operand> load_operand(const Call& arguments) {
    const auto [other, offset] = arguments.unpack<2>("other", "offset");
    if (is_pygame_mask(other)) return std::nullopt;
    return Operand{get_mask_state(other), load_int_pair(offset, "offset")};
}

nb::object duplicate(MaskObject& self) {
    return create_mask_object(self.state.get_bits().copy(), Py_TYPE(&self.header));
}

nb::object copy(MaskObject& self) {
    if (Py_IS_TYPE(&self.header, mask_type)) return duplicate(self);
    return call(nb::handle(&self.header).attr("__copy__"));
}

nb::object get_size(MaskObject& self) {
    if (!self.size.is_valid()) self.size = make_pair_tuple(self.state.get_size());
    return self.size;
}

nb::object get_rect(MaskObject& self, const Call& arguments) {
    if (arguments.positional_count() != 0)
        fail(PyExc_TypeError,
             std::format("get_rect only takes keyword arguments, got {} positional",
                         arguments.positional_count()));
    const Pixel size = self.state.get_size();
    nb::object rect = create_rect({0, 0, size.x, size.y});
    arguments.for_each_keyword(
        [&](nb::handle name, nb::handle value) { nb::setattr(rect, name, value); });
    return rect;
}

nb::object get_at(MaskObject& self, const Call& arguments) {
    const Pixel pixel = load_int_pair(arguments.unpack<1>("pos")[0], "pos");
    check_inside(self.state.get_bits(), pixel);
    return dump_int(self.state.get_bits().at(pixel.x, pixel.y) ? 1 : 0);
}

void set_at(MaskObject& self, const Call& arguments) {
    const auto [pos, value] = arguments.unpack<1>("pos", "value");
    const Pixel pixel = load_int_pair(pos, "pos");
    const bool solid = !value.is_valid() || load_bool(load_index(value));
    check_inside(self.state.get_bits(), pixel);
    self.state.edit([&](LazyMask& bits) { bits.set(pixel.x, pixel.y, solid); });
}

nb::object overlap(MaskObject& self, const Call& arguments) {
    const std::optional<Operand> other = load_operand(arguments);
    if (!other) return delegate_method(self, "overlap", arguments);
    const std::optional<Pixel> pixel =
        self.state.find_overlap(other->state, other->offset, OverlapSearch::first_pixel);
    return pixel ? make_pair_tuple(*pixel) : nb::none();
}

nb::object overlap_area(MaskObject& self, const Call& arguments) {
    const std::optional<Operand> other = load_operand(arguments);
    if (!other) return delegate_method(self, "overlap_area", arguments);
    return dump_int(self.state.get_bits().overlap_count(other->state.get_bits(), other->offset));
}

nb::object intersect_masks(MaskObject& self, const Call& arguments) {
    const std::optional<Operand> other = load_operand(arguments);
    if (!other) return delegate_method(self, "overlap_mask", arguments);
    return create_mask_object(
        self.state.get_bits().overlap_mask(other->state.get_bits(), other->offset));
}

void fill(MaskObject& self) {
    self.state.edit([](LazyMask& bits) { bits.fill(); });
}

void clear(MaskObject& self) {
    self.state.edit([](LazyMask& bits) { bits.clear(); });
}

void invert(MaskObject& self) {
    self.state.edit([](LazyMask& bits) { bits.invert(); });
}

nb::object count(MaskObject& self) { return dump_int(self.state.get_bits().count()); }

nb::object scale(MaskObject& self, const Call& arguments) {
    const Pixel size = load_int_pair(arguments.unpack<1>("scale")[0], "scale");
    if (needs_pygame_mask(size)) return delegate_method(self, "scale", arguments);
    return create_mask_object(
        unwrap(resize(self.state.get_bits().mask(), size.x, size.y, ResizeSample::top_left)));
}

// When a mask is its own operand, the result depends on the order in which pygame writes words.

nb::object draw(MaskObject& self, const Call& arguments) {
    const std::optional<Operand> other = load_operand(arguments);
    if (!other || &other->state == &self.state) return delegate_method(self, "draw", arguments);
    self.state.edit([&](LazyMask& bits) { bits.stamp(other->state.get_bits(), other->offset); });
    return nb::none();
}

nb::object erase(MaskObject& self, const Call& arguments) {
    const std::optional<Operand> other = load_operand(arguments);
    if (!other || &other->state == &self.state) return delegate_method(self, "erase", arguments);
    self.state.edit([&](LazyMask& bits) { bits.erase(other->state.get_bits(), other->offset); });
    return nb::none();
}

nb::object compute_integer_centroid(MaskObject& self) {
    const Moments sums = moments(self.state.get_bits().mask());
    if (sums.count == 0) return make_pair_tuple({});
    return make_pair_tuple(
        {static_cast<int>(sums.x / sums.count), static_cast<int>(sums.y / sums.count)});
}

nb::object angle(MaskObject& self) {
    const Moments sums = moments(self.state.get_bits().mask());
    if (sums.count == 0) return dump(0.0);
    // pygame truncates each mean to an integer.
    const auto mean = [&](std::int64_t sum) { return sum / sums.count; };
    const std::int64_t x = mean(sums.x);
    const std::int64_t y = mean(sums.y);
    const auto covariance = static_cast<double>(2 * (mean(sums.xy) - x * y));
    const auto variance_difference =
        static_cast<double>((mean(sums.xx) - x * x) - (mean(sums.yy) - y * y));
    return dump(-90 * std::atan2(covariance, variance_difference) / std::numbers::pi);
}

nb::object outline(MaskObject& self, const Call& arguments) {
    const auto [every] = arguments.unpack<0>("every");
    const int step = every.is_valid() ? load<int>(every) : 1;
    std::vector<Pixel> pixels = boundary_pixels(self.state.get_bits().mask());
    if (step != 1) {
        const std::size_t stride = step > 0 ? static_cast<std::size_t>(step) : pixels.size();
        std::size_t kept_count = 0;
        for (std::size_t i = 0; i < pixels.size(); i += stride) pixels[kept_count++] = pixels[i];
        pixels.resize(kept_count);
    }
    // Coordinates repeat, so each Python integer is created once.
    std::vector<nb::object> numbers(static_cast<std::size_t>(
        std::max(self.state.get_bits().width(), self.state.get_bits().height())));
    const auto number = [&](int value) {
        nb::object& cached = numbers[static_cast<std::size_t>(value)];
        if (!cached.is_valid()) cached = steal_checked(PyLong_FromLong(value));
        return cached;
    };
    return dump_list(
        pixels, [&](Pixel pixel) { return make_pair_tuple(number(pixel.x), number(pixel.y)); });
}

nb::object convolve(MaskObject& self, const Call& arguments) {
    const auto [other, output, offset] = arguments.unpack<1>("other", "output", "offset");
    const Pixel shift = offset.is_valid() ? load_int_pair(offset, "offset") : Pixel{};
    if (is_pygame_mask(other) || (is_given(output) && is_pygame_mask(output)))
        return delegate_method(self, "convolve", arguments);
    if (is_given(output) && !is_urto_mask(output))
        fail(PyExc_TypeError,
             std::format("output must be of type Mask, got {}", Py_TYPE(output.ptr())->tp_name));
    MaskState& kernel = get_mask_state(other);
    const Pixel size = self.state.get_size();
    const Pixel kernel_size = kernel.get_size();
    if (output.is(&self.header) || output.is(other) ||
        needs_pygame_mask({size.x + kernel_size.x - 1, size.y + kernel_size.y - 1})) {
        return delegate_method(self, "convolve", arguments);
    }
    const Mask& kernel_mask = kernel.get_bits().mask();
    const LazyMask offsets(unwrap(overlap_offsets(self.state.get_bits().mask(), kernel_mask)));
    nb::object result =
        is_given(output) ? nb::borrow(output) : create_mask_object(create_blank_like(offsets));
    get_mask_state(result).edit([&](LazyMask& bits) { bits.stamp(offsets, shift); });
    return result;
}

nb::object connected_component(MaskObject& self, const Call& arguments) {
    const auto [pos] = arguments.unpack<0>("pos");
    constexpr IslandOptions options{.masks = IslandMasks::full_size};
    std::optional<Island> island;
    if (pos.is_valid()) {
        const Pixel pixel = load_int_pair(pos, "pos");
        check_inside(self.state.get_bits(), pixel);
        island = island_at(self.state.get_bits().mask(), pixel, options);
    } else {
        const Mask& mask = self.state.get_bits().mask();
        island = largest_island(mask, options);
        // Among several components, pygame's choice depends on its internal labels, and is not
        // always the largest. At a width of 1 it can crash or hang.
        if (island && island->count < mask.count() && mask.width() > 1)
            return delegate_method(self, "connected_component", arguments);
    }
    return island ? create_mask_object(std::move(island->mask))
                  : create_mask_object(create_blank_like(self.state.get_bits()));
}

nb::object connected_components(MaskObject& self, const Call& arguments) {
    const auto [minimum] = arguments.unpack<0>("minimum");
    const IslandOptions options{.min_count = minimum.is_valid() ? load<int>(minimum) : 0,
                                .masks = IslandMasks::full_size};
    std::vector<Island> found = unwrap(islands(self.state.get_bits().mask(), options));
    return dump_list(found,
                     [](Island& island) { return create_mask_object(std::move(island.mask)); });
}

nb::object get_bounding_rects(MaskObject& self) {
    const std::vector<Island> found =
        unwrap(islands(self.state.get_bits().mask(), {.masks = IslandMasks::none}));
    return dump_list(found, [](const Island& island) { return create_rect(island.bounds); });
}

nb::object share_pixels(MaskObject& self) { return dump(self.state.share()); }

nb::object reduce(MaskObject& self) {
    return call(import_attribute("urto.pygame", "_reduce_mask"), nb::handle(&self.header),
                dump(self.state.get_bits().mask()));
}

template <auto Method>
PyMethodDef define_method(const char* name, const char* doc) {
    if constexpr (std::is_invocable_v<decltype(Method), MaskObject&>) {
        const PyCFunction function = [](PyObject* self, PyObject* /*unused*/) {
            return run_entry_point([&] { return Method(get_mask_object(self)); });
        };
        return {name, function, METH_NOARGS, doc};
    } else {
        const FastCall function = [](PyObject* self, PyObject* const* values, Py_ssize_t count,
                                     PyObject* keywords) {
            return run_entry_point(
                [&] { return Method(get_mask_object(self), {values, count, keywords}); });
        };
        return make_method_definition(name, function, doc);
    }
}

#define URTO_METHOD(name, function, parameters, doc) \
    define_method<function>(name, name "($self, /" parameters ")\n--\n\n" doc)

PyMethodDef* get_method_table() {
    static std::array methods{
        URTO_METHOD("__copy__", duplicate, "", "A mask of the same class, size and bits."),
        URTO_METHOD("__reduce__", reduce, "", "For `pickle` and `copy.deepcopy`."),
        URTO_METHOD("copy", copy, "", "A copy, through `__copy__`."),
        URTO_METHOD("get_size", get_size, "", "(width, height)"),
        URTO_METHOD("get_rect", get_rect, ", **kwargs",
                    "A Rect of this size, with attributes set."),
        URTO_METHOD("get_at", get_at, ", pos", "1 if a bit is set, or else 0."),
        URTO_METHOD("set_at", set_at, ", pos, value=1",
                    "Sets a bit, or clears it if `value` is 0."),
        URTO_METHOD("overlap", overlap, ", other, offset", "The first bit set in both, or None."),
        URTO_METHOD("overlap_area", overlap_area, ", other, offset",
                    "How many bits both have set."),
        URTO_METHOD("overlap_mask", intersect_masks, ", other, offset",
                    "The bits that both have set."),
        URTO_METHOD("fill", fill, "", "Sets every bit."),
        URTO_METHOD("clear", clear, "", "Clears every bit."),
        URTO_METHOD("invert", invert, "", "Flips every bit."),
        URTO_METHOD("scale", scale, ", scale", "A mask resampled to (width, height)."),
        URTO_METHOD("draw", draw, ", other, offset", "Sets the bits that the other has set."),
        URTO_METHOD("erase", erase, ", other, offset", "Clears the bits that the other has set."),
        URTO_METHOD("count", count, "", "The number of set bits."),
        URTO_METHOD("centroid", compute_integer_centroid, "",
                    "The mean of the set bits, rounded down."),
        URTO_METHOD("angle", angle, "", "The approximate orientation of the set bits, in degrees."),
        URTO_METHOD("outline", outline, ", every=1", "The boundary of the first component."),
        URTO_METHOD("convolve", convolve, ", other, output=None, offset=(0, 0)",
                    "Where the other's bottom-right corner may be for the two to overlap."),
        URTO_METHOD("connected_component", connected_component, ", pos=...",
                    "The component at `pos`, or else the largest."),
        URTO_METHOD("connected_components", connected_components, ", minimum=0",
                    "A mask for each component of at least `minimum` bits."),
        URTO_METHOD("get_bounding_rects", get_bounding_rects, "",
                    "The bounding Rect of each component."),
        URTO_METHOD(
            "to_surface", to_surface,
            ", surface=None, setsurface=None, unsetsurface=None, "
            "setcolor=(255, 255, 255, 255), unsetcolor=(0, 0, 0, 255), dest=(0, 0), area=None",
            "Draws the mask on a surface, or on a new one."),
        URTO_METHOD("shared", share_pixels, "", "A `urto.Mask` that shares these pixels."),
        PyMethodDef{}};
    return methods.data();
}

PyObject* allocate(PyTypeObject* type, PyObject* /*values*/, PyObject* /*keywords*/) {
    return run_entry_point([&] { return create_mask_object({}, type); });
}

int initialize(PyObject* self, PyObject* values, PyObject* keywords) {
    const nb::object result = nb::steal(run_entry_point([&] {
        auto* const type = reinterpret_cast<PyObject*>(mask_type);
        const nb::object created = steal_checked(PyObject_Call(type, values, keywords));
        if (!is_urto_mask(created)) {
            fail({ErrorCode::too_large,
                  std::format("size is {}, but each side of a Mask subclass must be at most {}",
                              load<std::string>(nb::repr(call(created.attr("get_size")))),
                              Mask::max_side)});
        }
        get_mask_object(self).state.reset(
            std::exchange(get_mask_object(created).state.get_bits(), {}));
        get_mask_object(self).size.reset();
    }));
    return result.is_valid() ? 0 : -1;
}

PyObject* construct(PyObject* /*type*/, PyObject* const* values, std::size_t count,
                    PyObject* keywords) {
    return run_entry_point([&] {
        const Call arguments(values, PyVectorcall_NARGS(count), keywords);
        const auto [size, fill] = arguments.unpack<1>("size", "fill");
        const Pixel dimensions = load_int_pair(size, "size");
        if (needs_pygame_mask(dimensions))
            return arguments.forward_to(import_interop("PygameMask"));
        LazyMask bits = unwrap(LazyMask::blank(dimensions.x, dimensions.y));
        if (fill.is_valid() && load_bool(fill)) bits.fill();
        return create_mask_object(std::move(bits));
    });
}

void destroy(PyObject* self) {
    PyTypeObject* const type = Py_TYPE(self);
    std::destroy_at(&get_mask_object(self).state);
    get_mask_object(self).size.reset();
    type->tp_free(self);
    Py_DECREF(type);
}

int acquire_buffer(PyObject* self, Py_buffer* view, int flags) {
    view->obj = nullptr;
    const nb::object result = nb::steal(run_entry_point([&] {
        get_mask_object(self).state.acquire_buffer(*view, flags);
        view->obj = Py_NewRef(self);
    }));
    return result.is_valid() ? 0 : -1;
}

void release_buffer(PyObject* self, Py_buffer* /*view*/) {
    const nb::error_scope pending;
    const nb::object result =
        nb::steal(run_entry_point([&] { get_mask_object(self).state.release_buffer(); }));
    if (!result.is_valid()) PyErr_WriteUnraisable(self);
}

PyObject* format_repr(PyObject* self) {
    const Pixel size = get_mask_object(self).state.get_size();
    return PyUnicode_FromFormat("<Mask(%dx%d)>", size.x, size.y);
}

}  // namespace

nb::object create_mask_object(LazyMask bits, PyTypeObject* type) {
    // The memory is zeroed, which is an unset `nb::object`.
    nb::object object = steal_checked(type->tp_alloc(type, 0));
    std::construct_at(&get_mask_object(object).state, std::move(bits));
    return object;
}

bool is_pygame_mask(nb::handle object) { return !is_urto_mask(object) && is_bit_mask(object); }

nb::object rotate_mask(const Call& arguments) {
    const auto [mask, angle, scale] = arguments.unpack<2>("mask", "angle", "scale");
    if (is_pygame_mask(mask)) return arguments.forward_to(import_interop("rotate_pygame_mask"));
    MaskState& base = get_mask_state(mask);
    const double degrees = load_double(angle);
    const Vec2 factors = scale.is_valid() ? load<Scale>(scale).factors : Vec2{1, 1};
    std::shared_ptr<const Mask> source = base.get_snapshot();
    const RotatedMask rotation = unwrap(RotatedMask::create(*source, degrees, factors));
    nb::object object = steal_checked(mask_type->tp_alloc(mask_type, 0));
    std::construct_at(&get_mask_object(object).state, rotation, std::move(source));
    return object;
}

nb::object make_mask_type() {
    if (mask_type != nullptr) return nb::borrow(reinterpret_cast<PyObject*>(mask_type));
    const char* const doc = "Mask(size, fill=False)\n--\n\nA replacement for `pygame.mask.Mask`.";
    std::array<PyType_Slot, 9> slots{
        {{Py_tp_new, reinterpret_cast<void*>(allocate)},
         {Py_tp_init, reinterpret_cast<void*>(initialize)},
         {Py_tp_dealloc, reinterpret_cast<void*>(destroy)},
         {Py_tp_repr, reinterpret_cast<void*>(format_repr)},
         {Py_bf_getbuffer, reinterpret_cast<void*>(acquire_buffer)},
         {Py_bf_releasebuffer, reinterpret_cast<void*>(release_buffer)},
         {Py_tp_methods, get_method_table()},
         {Py_tp_doc, const_cast<char*>(doc)},
         {0, nullptr}}};
    PyType_Spec spec{"urto.pygame.Mask", sizeof(MaskObject), 0,
                     Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_IMMUTABLETYPE,
                     slots.data()};
    nb::object type = steal_checked(PyType_FromSpec(&spec));
    mask_type = reinterpret_cast<PyTypeObject*>(type.inc_ref().ptr());
    mask_type->tp_vectorcall = construct;
    return type;
}

}  // namespace urto::python::pygame
