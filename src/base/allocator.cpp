#include <urto/allocator.hpp>

#include <atomic>
#include <new>

#include <urto/detail/memory.hpp>

#include "base/assert.hpp"
#include "base/errors.hpp"

namespace urto {
namespace {

constinit Allocator hook;
constinit std::atomic<std::size_t> allocated_bytes = 0;

}  // namespace

Status set_allocator(const Allocator& allocator) {
    if ((allocator.allocate == nullptr) != (allocator.deallocate == nullptr)) {
        return detail::invalid_argument_error(
            "Allocator::allocate and Allocator::deallocate must both be set, or both be null");
    }
    if (const std::size_t held = get_allocated_bytes(); held != 0) {
        return detail::invalid_argument_error(
            "set_allocator must be called while urto holds no memory, but it holds {} bytes",
            {held});
    }
    hook = allocator;
    return {};
}

std::size_t get_allocated_bytes() { return allocated_bytes.load(std::memory_order_relaxed); }

void* detail::allocate(std::size_t size, std::size_t alignment) {
    void* block = hook.allocate != nullptr ? hook.allocate(hook.context, size, alignment)
                  : alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__
                      ? ::operator new(size, std::align_val_t{alignment})
                      : ::operator new(size);
    if (block == nullptr) {
#ifdef __cpp_exceptions
        throw std::bad_alloc();
#else
        abort_with_message("out of memory", "");
#endif
    }
    allocated_bytes.fetch_add(size, std::memory_order_relaxed);
    return block;
}

void detail::deallocate(void* block, std::size_t size, std::size_t alignment) noexcept {
    allocated_bytes.fetch_sub(size, std::memory_order_relaxed);
    if (hook.deallocate != nullptr) {
        hook.deallocate(hook.context, block, size, alignment);
    } else if (alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
        ::operator delete(block, std::align_val_t{alignment});
    } else {
        ::operator delete(block);
    }
}

}  // namespace urto
