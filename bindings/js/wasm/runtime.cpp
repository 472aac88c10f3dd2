// The module's runtime support: the heap, and the handling of failed allocations.

#include <hwy/targets.h>

#include <cstdint>
#include <cstdlib>
#include <new>

#include <urto/mask.hpp>

#include "c/memory.hpp"

#define URTO_IMPORT(name) __attribute__((import_module("env"), import_name(name)))
#define URTO_EXPORT(name) __attribute__((export_name(name)))

/// Throws in JavaScript, which resets the stack pointer.
[[noreturn]] URTO_IMPORT("outOfMemory") void throw_out_of_memory();
URTO_IMPORT("refreshViews") void refresh_views();

namespace {

/// Precedes every block from `operator new`. The headers form a circular list, newest first.
struct alignas(16) BlockHeader {
    void link_after(BlockHeader& other) {
        previous = &other;
        next = other.next;
        next->previous = other.next = this;
    }
    void unlink() const {
        previous->next = next;
        next->previous = previous;
    }

    BlockHeader* previous;
    BlockHeader* next;
    std::size_t size;
    void* allocation;
};

BlockHeader block_list{&block_list, &block_list, 0, nullptr};
/// While rollback is enabled, this is linked after the blocks to free on failure.
BlockHeader rollback_marker{};
std::size_t heap_bytes = 0;

void free_block(BlockHeader* header) {
    header->unlink();
    heap_bytes -= header->size;
    std::free(header->allocation);
}

[[noreturn]] void handle_out_of_memory() {
    if (rollback_marker.next != nullptr) {
        while (block_list.next != &rollback_marker) free_block(block_list.next);
        urto::capi::set_rollback_enabled(false);
    }
    throw_out_of_memory();
}

void* allocate(std::size_t size, std::size_t alignment) {
    const std::size_t padding = alignment > sizeof(BlockHeader) ? alignment : sizeof(BlockHeader);
    void* allocation = size < PTRDIFF_MAX ? std::malloc(size + padding) : nullptr;
    if (allocation == nullptr) handle_out_of_memory();
    const auto block = (reinterpret_cast<std::uintptr_t>(allocation) + padding) & ~(padding - 1);
    BlockHeader* header = reinterpret_cast<BlockHeader*>(block) - 1;
    header->link_after(block_list);
    header->size = size + padding;
    header->allocation = allocation;
    heap_bytes += header->size;
    return header + 1;
}

/// The first `Mask` allocates the storage that all empty masks share, which no rollback may free.
const urto::Mask first_mask;

}  // namespace

void* operator new(std::size_t size) { return allocate(size, 0); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return allocate(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    if (block != nullptr) free_block(static_cast<BlockHeader*>(block) - 1);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    operator delete(block);
}

namespace urto::capi {

[[gnu::noinline]] void set_rollback_enabled(bool enabled) {
    if (rollback_marker.next != nullptr) rollback_marker.unlink();
    rollback_marker.next = nullptr;
    if (enabled) rollback_marker.link_after(block_list);
}

}  // namespace urto::capi

/// Unlike `urto_get_allocated_bytes`, this includes standard containers and accounts for rollbacks.
URTO_EXPORT("getHeapBytes") double get_heap_bytes() { return heap_bytes; }

/// There is one target, so nothing ever reads this.
hwy::ChosenTarget& hwy::GetChosenTarget() {
    static ChosenTarget chosen;
    return chosen;
}

/// libc++ calls this for a length error. Its own definition would link printf.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) noexcept { handle_out_of_memory(); }

extern "C" {

/// As wasi-libc's, but also tells JavaScript that its typed array views are detached.
void* sbrk(std::intptr_t bytes) {
    constexpr std::intptr_t page_size = 1 << 16;
    const std::size_t previous_page_count = __builtin_wasm_memory_grow(0, bytes / page_size);
    if (previous_page_count == SIZE_MAX) return reinterpret_cast<void*>(-1);
    refresh_views();
    return reinterpret_cast<void*>(previous_page_count * page_size);
}

// wasi-libc's versions are loops that predate the memory.copy instruction.
void* __wrap_memcpy(void* to, const void* from, std::size_t size) {
    return __builtin_memmove(to, from, size);
}
[[gnu::alias("__wrap_memcpy")]] void* __wrap_memmove(void*, const void*, std::size_t);

/// Static objects are never destroyed.
int __cxa_atexit(void (* /*destroy*/)(void*), void* /*object*/, void* /*module*/) { return 0; }
[[noreturn]] void __cxa_pure_virtual() { __builtin_trap(); }
}
