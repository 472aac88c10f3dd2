#include <algorithm>
#include <utility>

#include <urto/detail/memory.hpp>
#include <urto/mask.hpp>

#include "base/errors.hpp"
#include "geometry/pose_math.hpp"
#include "mask/access.hpp"

namespace urto {
namespace {

using namespace detail;

/// Shared by every default and moved-from mask. It has no pixels, so it is never written, and it
/// holds no hook memory, which would make `set_allocator` fail.
std::shared_ptr<MaskStorage> get_empty_storage() noexcept {
    static MaskStorage storage(0, 0, Frame{});
    return {std::shared_ptr<void>(), &storage};
}

}  // namespace

Mask::Mask() noexcept : storage_(get_empty_storage()) {}
Mask::Mask(std::shared_ptr<MaskStorage> storage) noexcept : storage_(std::move(storage)) {}
Mask::Mask(const Mask& other)
    : storage_(create_shared<MaskStorage>(*other.storage_, other.frame())) {}
Mask::Mask(Mask&& other) noexcept : storage_(std::exchange(other.storage_, get_empty_storage())) {}
Mask::~Mask() = default;

Mask& Mask::operator=(const Mask& other) {
    if (this != &other) *this = Mask(other);
    return *this;
}

Mask& Mask::operator=(Mask&& other) noexcept {
    storage_ = std::exchange(other.storage_, get_empty_storage());
    return *this;
}

Mask Mask::share() { return Mask(storage_); }

Result<Mask> Mask::with_frame(const Frame& frame) const {
    if (!is_finite_and_bounded(frame.bounds.min) || !is_finite_and_bounded(frame.bounds.max) ||
        frame.bounds.width() < 0 || frame.bounds.height() < 0) {
        return invalid_argument_error("Frame::bounds must be finite with min <= max, got {} to {}",
                                      {frame.bounds.min, frame.bounds.max});
    }
    if (!is_finite_and_bounded(frame.offset))
        return invalid_argument_error("Frame::offset must be finite, got {}", {frame.offset});
    if (frame.pixel_size < 0 || !is_valid_scale(frame.pixel_size)) {
        return invalid_argument_error("Frame::pixel_size must be finite and > 0, got {}",
                                      {frame.pixel_size});
    }
    return Mask(create_shared<MaskStorage>(*storage_, frame));
}

int Mask::width() const { return storage_->width; }
int Mask::height() const { return storage_->height; }
const Frame& Mask::frame() const { return storage_->frame(); }
bool Mask::at(int x, int y) const { return storage_->at(x, y); }
std::uint64_t Mask::get_version() const { return storage_->version(); }
int Mask::count() const { return storage_->count(); }
PixelRect Mask::solid_bounds() const { return to_pixel_rect(storage_->solid_aabb); }
std::size_t Mask::memory_bytes() const { return storage_->memory_bytes(); }

bool operator==(const Mask& a, const Mask& b) {
    return a.storage_->box() == b.storage_->box() && a.frame() == b.frame() &&
           std::ranges::equal(a.storage_->all_words(), b.storage_->all_words());
}

}  // namespace urto
