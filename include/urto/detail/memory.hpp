#pragma once

// Standard containers on urto's allocator hook.

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace urto::detail {

/// Never returns null.
void* allocate(std::size_t size, std::size_t alignment);
void deallocate(void* block, std::size_t size, std::size_t alignment) noexcept;

template <class T>
struct HookAllocator {
    using value_type = T;

    HookAllocator() = default;
    template <class Other>
    HookAllocator(const HookAllocator<Other>& /*other*/) {}

    static T* allocate(std::size_t count) {
        return static_cast<T*>(detail::allocate(count * sizeof(T), alignof(T)));
    }
    static void deallocate(T* block, std::size_t count) noexcept {
        detail::deallocate(block, count * sizeof(T), alignof(T));
    }

    friend bool operator==(const HookAllocator&, const HookAllocator&) = default;
};

template <class T>
using Vector = std::vector<T, HookAllocator<T>>;

template <class T, class... Arguments>
std::shared_ptr<T> create_shared(Arguments&&... arguments) {
    return std::allocate_shared<T>(HookAllocator<T>(), std::forward<Arguments>(arguments)...);
}

template <class T>
struct ArrayDeleter {
    std::size_t count = 0;

    void operator()(T* block) const noexcept { HookAllocator<T>::deallocate(block, count); }
};

template <class T>
using UniqueArray = std::unique_ptr<T[], ArrayDeleter<T>>;

/// For an array that the caller overwrites, which a `Vector` would first fill with zeros.
template <class T>
    requires std::is_arithmetic_v<T>
UniqueArray<T> allocate_uninitialized(std::size_t count) {
    return UniqueArray<T>(HookAllocator<T>::allocate(count), ArrayDeleter<T>{count});
}

/// A base class that makes `new` and `delete` of `T` use the hook.
template <class T>
struct HookAllocated {
    static void* operator new(std::size_t size) { return allocate(size, alignof(T)); }
    static void operator delete(void* block, std::size_t size) {
        deallocate(block, size, alignof(T));
    }

  private:
    friend T;
    HookAllocated() = default;
};

}  // namespace urto::detail
