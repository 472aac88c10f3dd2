#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "base/assert.hpp"

namespace urto::detail {

/// A vector with uninitialized inline storage for `Capacity` items. Each use states why that
/// capacity suffices. Exceeding it is a bug, and aborts in every build.
template <class T, std::size_t Capacity>
class InplaceVector {
  public:
    InplaceVector() {}
    InplaceVector(const InplaceVector& other) { *this = other; }
    InplaceVector& operator=(const InplaceVector& other) {
        if (this == &other) return *this;
        size_ = other.size_;
        std::uninitialized_copy(other.begin(), other.end(), items_.data());
        return *this;
    }
    ~InplaceVector() = default;

    void push_back(const T& item) {
        if (is_full()) [[unlikely]]
            abort_with_message("InplaceVector::push_back: ", "capacity exceeded");
        std::construct_at(items_.data() + size_++, item);
    }
    void clear() { size_ = 0; }
    /// Keeps the first `size` items, which must exist.
    void shrink_to(std::size_t size) {
        URTO_ASSERT(size <= size_);
        size_ = size;
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    bool is_full() const { return size_ >= Capacity; }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }
    const T& operator[](std::size_t index) const {
        URTO_ASSERT(index < size_);
        return items_[index];
    }
    T& operator[](std::size_t index) {
        URTO_ASSERT(index < size_);
        return items_[index];
    }
    const T& back() const { return (*this)[size_ - 1]; }
    /// The item after `index`, wrapping around to the first.
    const T& get_cyclic_next(std::size_t index) const {
        URTO_ASSERT(index < size_);
        return items_[index + 1 < size_ ? index + 1 : 0];
    }

  private:
    std::size_t size_ = 0;
    union {
        std::array<T, Capacity> items_;
    };
};

}  // namespace urto::detail
