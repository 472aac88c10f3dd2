#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <urto/detail/memory.hpp>

namespace urto::detail {

template <class... T>
std::size_t count_capacity_bytes(const Vector<T>&... arrays) {
    return ((arrays.capacity() * sizeof(T)) + ...);
}

/// Reserves capacity for a size that fluctuates around `expected`, so that a steady frame never
/// allocates.
template <class T>
void reserve_with_headroom(Vector<T>& array, std::size_t expected) {
    if (array.capacity() < expected + expected / 8 + 32) array.reserve(expected * 11 / 8 + 64);
}

/// Returns the index of a free slot in `items`, reusing the most recently freed one.
template <class T>
std::uint32_t allocate_slot(Vector<T>& items, Vector<std::uint32_t>& freed) {
    if (freed.empty()) {
        items.emplace_back();
        return static_cast<std::uint32_t>(items.size() - 1);
    }
    const std::uint32_t index = freed.back();
    freed.pop_back();
    return index;
}

/// Reserves `count` more elements, growing geometrically, so that appending them cannot fail.
template <class T>
void reserve_additional(Vector<T>& array, std::size_t count) {
    if (array.capacity() - array.size() < count)
        array.reserve(array.size() + std::max(array.size(), count));
}

}  // namespace urto::detail
