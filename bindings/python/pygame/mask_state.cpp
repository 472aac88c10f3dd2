#include "pygame/mask_state.hpp"

#include <algorithm>

#include <urto/word_columns.hpp>

namespace urto::python::pygame {

void MaskState::reset(LazyMask bits) {
    if (buffer_) fail(PyExc_BufferError, "cannot reinitialize a Mask while its buffer is exported");
    *this = MaskState(std::move(bits));
}

const std::shared_ptr<const Mask>& MaskState::get_snapshot() {
    LazyMask& bits = get_bits();
    // Only shared storage changes without `edit`, and reading its version is often a cache miss.
    if (snapshot_ && !is_shared_) return snapshot_;
    const Mask& mask = bits.mask();
    if (!snapshot_ || snapshot_version_ != mask.get_version()) {
        snapshot_ = std::make_shared<const Mask>(mask);
        snapshot_version_ = mask.get_version();
    }
    return snapshot_;
}

RotatedMask MaskState::get_rotation() {
    return is_lazy() ? rotation_ : RotatedMask(get_bits().mask());
}

std::optional<Pixel> MaskState::find_overlap(MaskState& other, Pixel offset, OverlapSearch search) {
    const Pixel size = get_size();
    const Pixel other_size = other.get_size();
    if (offset.x >= size.x || offset.y >= size.y || offset.x <= -other_size.x ||
        offset.y <= -other_size.y) {
        return std::nullopt;
    }
    if (is_lazy() && other.is_lazy())
        return rotation_.find_overlap(other.rotation_, offset, search);
    if (is_lazy() || other.is_lazy())
        return get_rotation().find_overlap(other.get_rotation(), offset, search);
    return search == OverlapSearch::any_pixel
               ? get_bits().overlap_pixel(other.get_bits(), offset)
               : find_first_overlap(get_bits(), other.get_bits(), offset);
}

void MaskState::update_bits() {
    if (is_lazy()) {
        *this = MaskState(LazyMask(rotation_.rasterize()));
        return;
    }
    read_buffer();
    write_buffer();
}

void MaskState::read_buffer() {
    if (buffer_->words == buffer_->synchronized_words) return;
    const LazyMask contents(
        unwrap(read_word_columns(buffer_->words, bits_.width(), bits_.height())));
    // In place, as a `urto.Mask` may share the storage.
    bits_.clear();
    bits_.stamp(contents, {});
    snapshot_.reset();
}

void MaskState::write_buffer() {
    check(write_word_columns(bits_.mask(), buffer_->words));
    std::ranges::copy(buffer_->words, buffer_->synchronized_words.begin());
}

void MaskState::acquire_buffer(Py_buffer& view, int flags) {
    constexpr Py_ssize_t word_size = sizeof(std::uint64_t);
    const LazyMask& bits = get_bits();
    if (!buffer_) {
        const Py_ssize_t column_count = std::max(1, (bits.width() + 63) / 64);
        const Py_ssize_t row_count = bits.height();
        const std::vector<std::uint64_t> words(static_cast<std::size_t>(column_count * row_count));
        // This may allocate, so it must precede the export.
        bits_.mask();
        buffer_ =
            std::make_unique<ExportedBuffer>(words, words, std::array{column_count, row_count},
                                             std::array{row_count * word_size, word_size});
        write_buffer();
    }
    ++buffer_->view_count;
    const bool has_shape = (flags & PyBUF_ND) != 0;
    view = {};
    view.buf = buffer_->words.data();
    view.len = std::ssize(buffer_->words) * word_size;
    view.itemsize = word_size;
    view.ndim = has_shape ? 2 : 1;
    if (has_shape) view.shape = buffer_->shape.data();
    if ((flags & PyBUF_STRIDES) == PyBUF_STRIDES) view.strides = buffer_->strides.data();
    if ((flags & PyBUF_FORMAT) != 0)
        view.format = const_cast<char*>(sizeof(long) == word_size ? "L" : "Q");
}

void MaskState::release_buffer() {
    if (--buffer_->view_count != 0) return;
    read_buffer();
    buffer_.reset();
}

}  // namespace urto::python::pygame
