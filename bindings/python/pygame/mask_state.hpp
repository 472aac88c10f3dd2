#pragma once

#include <array>
#include <memory>
#include <vector>

#include <urto/lazy_mask.hpp>
#include <urto/rotated_mask.hpp>

#include "src/interpreter.hpp"

namespace urto::python::pygame {

/// The bits of a `urto.pygame.Mask`: stored, or a rotation that is rasterized on first use.
class MaskState {
  public:
    explicit MaskState(LazyMask bits) : bits_(std::move(bits)) {}
    MaskState(const RotatedMask& rotation, std::shared_ptr<const Mask> source)
        : rotation_(rotation), snapshot_(std::move(source)) {}

    Pixel get_size() const {
        return is_lazy() ? Pixel{rotation_.width(), rotation_.height()}
                         : Pixel{bits_.width(), bits_.height()};
    }

    /// For reading; `edit` is for writing.
    LazyMask& get_bits() {
        if (is_lazy() || buffer_) [[unlikely]]
            update_bits();
        return bits_;
    }

    template <class Edit>
    void edit(const Edit& apply) {
        apply(get_bits());
        snapshot_.reset();
        if (buffer_) [[unlikely]]
            write_buffer();
    }

    /// A mask that shares the storage.
    Mask share() {
        Mask mask = get_bits().share();
        is_shared_ = true;
        return mask;
    }

    /// Raises `BufferError` while a buffer is exported.
    void reset(LazyMask bits);

    /// An immutable copy of the bits, cached until the next edit.
    const std::shared_ptr<const Mask>& get_snapshot();

    /// As `pygame.mask.Mask.overlap`. It rasterizes neither mask.
    std::optional<Pixel> find_overlap(MaskState& other, Pixel offset, OverlapSearch search);

    /// A writable buffer in pygame's layout: word [x / 64, y] holds pixel (x, y).
    void acquire_buffer(Py_buffer& view, int flags);
    void release_buffer();

  private:
    struct ExportedBuffer {
        std::vector<std::uint64_t> words;
        /// `words` at the last synchronization, to detect writes through the buffer.
        std::vector<std::uint64_t> synchronized_words;
        std::array<Py_ssize_t, 2> shape;
        std::array<Py_ssize_t, 2> strides;
        int view_count = 0;
    };

    bool is_lazy() const { return rotation_.has_source(); }
    RotatedMask get_rotation();
    void update_bits();
    void read_buffer();
    void write_buffer();

    LazyMask bits_;
    RotatedMask rotation_;
    /// The source of `rotation_` while lazy; otherwise the cache of `get_snapshot`.
    std::shared_ptr<const Mask> snapshot_;
    std::uint64_t snapshot_version_ = 0;
    std::unique_ptr<ExportedBuffer> buffer_;
    bool is_shared_ = false;
};

}  // namespace urto::python::pygame
