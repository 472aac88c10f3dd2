#pragma once

// The library's plain structs are the named tuples of urto/_values.py, and its enums are strings.

#include <urto/assets.hpp>
#include <urto/urto.hpp>

#include "src/convert.hpp"

namespace urto::python {

/// Raises unless the named tuple has exactly these fields.
PyTypeObject* find_record_class(const char* module, const char* name, std::string_view fields);
/// The items of a sequence that must have `count` of them.
nb::tuple load_fields_tuple(nb::handle value, std::size_t count, const char* name,
                            const char* fields);
int load_enum(nb::handle value, std::string_view choices);
nb::object dump_enum(int choice, std::string_view choices);

template <class T>
PyTypeObject* get_record_class() {
    // Not a static initializer: its lock could deadlock with the GIL.
    if (python_class<T> == nullptr)
        python_class<T> = find_record_class(Convert<T>::module_name, Convert<T>::class_name,
                                            Convert<T>::field_names);
    return python_class<T>;
}

template <class T>
void load_field(T& field, nb::handle value) {
    if constexpr (std::is_same_v<T, BodyId>) {
        // A null id is dumped as `None`.
        field = value.is_none() ? T{} : python::load<T>(value);
    } else {
        field = python::load<T>(value);
    }
}

template <class T>
struct Record {
    static T load(nb::handle value) {
        T record{};
        const auto load_fields = [&](auto&... field) {
            const nb::tuple items = load_fields_tuple(
                value, sizeof...(field), Convert<T>::class_name, Convert<T>::field_names);
            Py_ssize_t next = 0;
            (load_field(field, PyTuple_GET_ITEM(items.ptr(), next++)), ...);
        };
        std::apply(load_fields, Convert<T>::fields(record));
        return record;
    }

    static nb::object dump(T record) {
        return std::apply(
            [](auto&... field) { return dump_tuple(get_record_class<T>(), std::move(field)...); },
            Convert<T>::fields(record));
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses)

/// A record whose parameters are annotated as `accepted`. It fails to compile if a field is
/// missing.
#define URTO_RECORD_IN(module, Type, accepted, ...)                                  \
    template <>                                                                      \
    struct Convert<Type> : Record<Type> {                                            \
        static constexpr auto name = io_name(module "." accepted, module "." #Type); \
        static constexpr const char* module_name = module;                           \
        static constexpr const char* class_name = #Type;                             \
        static constexpr const char* field_names = #__VA_ARGS__;                     \
        static auto fields(Type& record) {                                           \
            auto& [__VA_ARGS__] = record;                                            \
            return std::tie(__VA_ARGS__);                                            \
        }                                                                            \
    }

#define URTO_SEQUENCE_RECORD(Type, accepted, ...) \
    URTO_RECORD_IN("urto._values", Type, accepted, __VA_ARGS__)
#define URTO_RECORD(Type, ...) URTO_SEQUENCE_RECORD(Type, #Type, __VA_ARGS__)
#define URTO_ASSET_RECORD(Type, ...) URTO_RECORD_IN("urto._asset_values", Type, #Type, __VA_ARGS__)

/// The choices are in the order of the enum's values.
#define URTO_ENUM(Type, choices)                                                                   \
    template <>                                                                                    \
    struct Convert<Type> {                                                                         \
        static constexpr auto name = const_name("typing.Literal[" choices "]");                    \
        static Type load(nb::handle value) {                                                       \
            return static_cast<Type>(load_enum(value, choices));                                   \
        }                                                                                          \
        static nb::object dump(Type value) { return dump_enum(static_cast<int>(value), choices); } \
    }

// NOLINTEND(bugprone-macro-parentheses)

URTO_SEQUENCE_RECORD(Vec2, "Numbers", x, y);
URTO_SEQUENCE_RECORD(Pixel, "Integers", x, y);
URTO_SEQUENCE_RECORD(PixelRect, "Integers", x, y, width, height);
URTO_SEQUENCE_RECORD(Rect, "RectLike", min, max);
URTO_SEQUENCE_RECORD(Transform, "Numbers", a, b, c, d, tx, ty);
URTO_RECORD(Filter, category, mask, group);
URTO_ENUM(PlayDirection, "'forward', 'reverse', 'ping_pong', 'ping_pong_reverse'");
URTO_RECORD(Clip, name, frames, direction, repeat);
URTO_ENUM(PixelFormat,
          "'rgba', 'bgra', 'argb', 'abgr', 'rgbx', 'bgrx', 'rgb', 'bgr', 'gray_alpha', 'gray', "
          "'alpha'");

/// An id is one integer, so that it fits a NumPy array. No body is `None`.
inline std::uint64_t pack_body_id(BodyId id) {
    return std::uint64_t{id.generation} << 32U | id.index;
}
inline BodyId unpack_body_id(std::uint64_t id) {
    return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32U)};
}

template <>
struct Convert<BodyId> {
    static constexpr auto name = const_name("int");
    static BodyId load(nb::handle value) {
        return unpack_body_id(python::load<std::uint64_t>(value));
    }
    static nb::object dump(BodyId id) { return id ? python::dump(pack_body_id(id)) : nb::none(); }
};

template <>
struct Convert<Color> {
    static constexpr auto name = const_name("urto._values.Integers");
    static nb::object dump(Color color) { return dump_values(color.r, color.g, color.b); }
    static Color load(nb::handle value);
};

/// One factor for both axes, or one for each.
struct Scale {
    Vec2 factors;
};

template <>
struct Convert<Scale> {
    static constexpr auto name = const_name("float | urto._values.Numbers");
    static Scale load(nb::handle value);
};

template <>
struct Convert<Connectivity> {
    static constexpr auto name = const_name("typing.Literal[4, 8]");
    static Connectivity load(nb::handle value);
};

}  // namespace urto::python
