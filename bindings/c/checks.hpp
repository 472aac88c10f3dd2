#pragma once

// Argument validation.

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "c/handles.hpp"

namespace urto::capi {

/// The part of an error message that follows the argument's name, such as " must not be null" or
/// ".order must be 0 to 1, got 7". Null if the argument is valid. The text is in a thread-local
/// buffer, which the next error overwrites.
using ValidationError = const char*;

inline constexpr ValidationError null_error = " must not be null";

/// Replaces each `{}` in `format` with the next of `values`.
ValidationError format_error(const char* format, std::initializer_list<std::uint64_t> values);
ValidationError make_range_error(std::int64_t value, std::int64_t max_value);
/// `expected_kinds` is a union of `get_kind_bit` values.
ValidationError make_kind_error(Kind kind, std::uint32_t expected_kinds);
ValidationError make_array_error(const void* first, std::size_t count, std::size_t max_count);
ValidationError prepend_index(std::size_t index, ValidationError error);

// Only the structs that contain arrays, handles or enumerations need these.
ValidationError validate_fields(const urto_anchors& anchors);
ValidationError validate_fields(const urto_atlas_region& region);
ValidationError validate_fields(const urto_clip& clip);
ValidationError validate_fields(const urto_frame_def& frame);
ValidationError validate_fields(const urto_image& image);
ValidationError validate_fields(const urto_image_layout& layout);
ValidationError validate_fields(const urto_island_options& options);
ValidationError validate_fields(const urto_outline_options& options);
ValidationError validate_fields(const urto_paint_options& options);
ValidationError validate_fields(const urto_query_filter& filter);
ValidationError validate_fields(const urto_scan& scan);
ValidationError validate_fields(const urto_shape_def& def);
ValidationError validate_fields(const urto_sheet_options& options);
ValidationError validate_fields(const urto_mask* const& mask);

inline ValidationError validate_unlocked(const SharedWorld& shared) {
    return shared.is_locked ? " must not be used during urto_world_step_with_jobs" : nullptr;
}

template <class T>
concept HasValidatedFields = std::is_const_v<T> && requires(T& value) { validate_fields(value); };

template <class T>
ValidationError validate_argument(T* pointer) {
    if (pointer == nullptr) return null_error;
    if constexpr (std::is_class_v<T> && std::is_base_of_v<Handle, T>) {
        if (pointer->kind != T::own_kind) {
            return make_kind_error(pointer->kind, get_kind_bit(T::own_kind));
        }
        if constexpr (T::own_kind == Kind::world) return validate_unlocked(*pointer->value);
        if constexpr (T::own_kind == Kind::controller)
            return validate_unlocked(*pointer->value.shared);
    } else if constexpr (HasValidatedFields<T>) {
        return validate_fields(*pointer);
    }
    return nullptr;
}

/// Distinguishes the result of a `check_*` function from a string argument.
struct CheckResult {
    ValidationError error;
};

inline ValidationError validate_argument(CheckResult result) { return result.error; }

template <class T>
CheckResult check_nullable(T* pointer) {
    return {pointer != nullptr ? validate_argument(pointer) : nullptr};
}

template <class T>
CheckResult check_array(T* first, std::size_t count) {
    constexpr std::size_t max_count = PTRDIFF_MAX / sizeof(T);  // NOLINT(*-sizeof-expression)
    if (count == 0) return {};
    if (first == nullptr || count > max_count) {
        return {make_array_error(static_cast<const void*>(first), count, max_count)};
    }
    if constexpr (HasValidatedFields<T>) {
        for (std::size_t i = 0; i < count; ++i) {
            if (const ValidationError error = validate_fields(first[i])) {
                return {prepend_index(i, error)};
            }
        }
    }
    return {};
}

/// Checks an array that receives one result for each of `input_count` inputs.
template <class T>
CheckResult check_output_array(T* first, std::size_t count, std::size_t input_count) {
    if (count >= input_count) return check_array(first, count);
    return {format_error(" must have a length of at least {}, got {}", {input_count, count})};
}

/// Checks an enumeration or an index.
inline CheckResult check_range(std::int64_t value, std::int64_t max_value) {
    return {value < 0 || value > max_value ? make_range_error(value, max_value) : nullptr};
}

inline CheckResult check_kind(const void* handle, std::initializer_list<Kind> kinds) {
    if (handle == nullptr) return {null_error};
    std::uint32_t expected_kinds = 0;
    for (const Kind kind : kinds) {
        if (get_kind(handle) == kind) return {};
        expected_kinds |= get_kind_bit(kind);
    }
    return {make_kind_error(get_kind(handle), expected_kinds)};
}

CheckResult check_collider(const void* handle);

/// `expression` is the source text of the check: the argument's name, or a call that starts with
/// it.
urto_status report_invalid_argument(const char* expression, ValidationError error);

}  // namespace urto::capi

#define URTO_CHECK_ONE(argument)                                               \
    if (const auto validation_error = urto::capi::validate_argument(argument)) \
    return urto::capi::report_invalid_argument(#argument, validation_error)
#define URTO_CHECK_UP_TO_2(first, ...) \
    URTO_CHECK_ONE(first) __VA_OPT__(; URTO_CHECK_ONE(__VA_ARGS__))
#define URTO_CHECK_UP_TO_3(first, ...) \
    URTO_CHECK_ONE(first) __VA_OPT__(; URTO_CHECK_UP_TO_2(__VA_ARGS__))
#define URTO_CHECK_UP_TO_4(first, ...) \
    URTO_CHECK_ONE(first) __VA_OPT__(; URTO_CHECK_UP_TO_3(__VA_ARGS__))

/// Validates up to five arguments in order, and returns an error that names the first invalid one.
#define URTO_CHECK(first, ...) URTO_CHECK_ONE(first) __VA_OPT__(; URTO_CHECK_UP_TO_4(__VA_ARGS__))
