#pragma once

// Status codes, out-of-memory handling and output parameters.

#include <algorithm>
#include <initializer_list>
#include <new>
#include <stdexcept>
#include <string_view>

#include "c/checks.hpp"
#include "c/convert.hpp"
#include "c/memory.hpp"

namespace urto::capi {

/// Stores the concatenated `parts` for `urto_last_error`, and returns `status`.
urto_status report_error(urto_status status, std::initializer_list<std::string_view> parts);
urto_status report_error(const Error& error);
urto_status report_out_of_memory();

inline urto_status to_status(const Status& status) {
    return status ? URTO_OK : report_error(status.error());
}
inline urto_status to_status(urto_status status) { return status; }

/// Runs `function`, and translates a failed allocation to URTO_OUT_OF_MEMORY.
template <class Function>
urto_status catch_bad_alloc(Function function) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return to_status(function());
    } catch (const std::bad_alloc&) {
        return report_out_of_memory();
    } catch (const std::length_error&) {
        return report_out_of_memory();
    }
#else
    return to_status(function());
#endif
}

/// As `catch_bad_alloc`, but also frees the call's allocations in WebAssembly. `function` must not
/// store any of them in an existing object.
template <class Function>
urto_status run_with_rollback(Function function) {
    set_rollback_enabled(true);
    const urto_status status = catch_bad_alloc(function);
    set_rollback_enabled(false);
    return status;
}

/// Writes `value` to an output parameter, converted to its C type or moved into a new handle.
template <class T, class Out>
urto_status write_output(T value, Out* out) {  // NOLINT(*-value-param): most types are moved from.
    if constexpr (std::is_pointer_v<Out>) {
        *out = new std::remove_pointer_t<Out>(std::move(value));
    } else if constexpr (std::is_arithmetic_v<Out>) {
        *out = static_cast<Out>(value);
    } else {
        *out = to_c(std::move(value));
    }
    return URTO_OK;
}

template <class T, class Out>
urto_status write_output(Result<T> result, Out* out) {
    return result ? write_output(*std::move(result), out) : report_error(result.error());
}

/// Writes the new object that `function` returns to `out`.
template <class Out, class Function>
urto_status build_output(Out* out, Function function) {
    return run_with_rollback([&] { return write_output(function(), out); });
}

/// The `items, capacity, count` parameters of a call with a variable number of results.
template <class Item>
struct OutputList {
    void append(const Item& item) {
        if (size < capacity) first[size] = item;
        ++size;
    }
    urto_status write_count() const {
        *count = size;
        return URTO_OK;
    }
    template <class Range>
    urto_status write_all(const Range& range) const {
        const std::size_t copy_count = std::min<std::size_t>(range.size(), capacity);
        for (std::size_t i = 0; i < copy_count; ++i) write_output(range[i], &first[i]);
        *count = range.size();
        return URTO_OK;
    }

    Item* first;
    std::size_t capacity;
    std::size_t* count;
    std::size_t size = 0;
};

template <class Item>
OutputList<Item> make_output_list(Item* first, std::size_t capacity, std::size_t* count) {
    return {first, capacity, count};
}

/// A `Collider` for a handle that has passed `check_collider`. It is valid during one call.
class ResolvedCollider {
  public:
    explicit ResolvedCollider(const void* handle);
    ResolvedCollider(const ResolvedCollider&) = delete;
    ResolvedCollider& operator=(const ResolvedCollider&) = delete;
    ~ResolvedCollider() = default;

    operator Collider() const { return collider_; }

  private:
    Collider resolve(const void* handle);

    std::optional<WorldView> view_;
    std::optional<BodyView> body_;
    Collider collider_;
};

}  // namespace urto::capi
