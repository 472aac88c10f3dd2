#pragma once

#include <cstddef>

#include <urto/result.hpp>

namespace urto {

/// Where urto gets the memory for masks, animations, tile maps, worlds, snapshots and temporary
/// arrays. Both functions may be called from any thread that calls urto.
struct Allocator {
    /// Returns null if there is no memory. `alignment` is a power of two, up to 64.
    void* (*allocate)(void* context, std::size_t size, std::size_t alignment) = nullptr;
    /// `size` and `alignment` are those that the block was allocated with.
    void (*deallocate)(void* context, void* block, std::size_t size,
                       std::size_t alignment) = nullptr;
    void* context = nullptr;
};

/// With no functions, restores the default: the global `operator new`. Fails if only one function
/// is set, or while urto holds any memory. It must not run at the same time as another call.
Status set_allocator(const Allocator& allocator);

/// The bytes that urto holds from its allocator.
std::size_t get_allocated_bytes();

}  // namespace urto
