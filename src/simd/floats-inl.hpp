// Eight floats, in as many vectors as the target needs. Every operation is exactly rounded, so a
// kernel gives the same bits on every target. Compiled once per SIMD target.

#if defined(URTO_FLOATS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef URTO_FLOATS_INL
#undef URTO_FLOATS_INL
#else
#define URTO_FLOATS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

struct Floats {
    using Tag = hn::CappedTag<float, 8>;
    static constexpr std::size_t part_lanes = hn::MaxLanes(Tag{});
    static constexpr std::size_t part_count = 8 / part_lanes;

    Floats() = default;
    /// Broadcasts.
    HWY_INLINE Floats(float value) {
        for (auto& part : parts) part = hn::Set(Tag{}, value);
    }
    HWY_INLINE explicit Floats(const std::array<std::uint8_t, 8>& bytes) {
        const hn::RebindToSigned<Tag> ints;
        const hn::Rebind<std::uint8_t, Tag> narrow;
        for (std::size_t i = 0; i < part_count; ++i) {
            parts[i] = hn::ConvertTo(
                Tag{}, hn::PromoteTo(ints, hn::LoadU(narrow, &bytes[i * part_lanes])));
        }
    }

    /// Indexes past lane 7 into the following elements of an array.
    HWY_INLINE float operator[](int lane) const {
        float value = 0;
        std::memcpy(&value, reinterpret_cast<const char*>(this) + lane * sizeof value,
                    sizeof value);
        return value;
    }

    hn::Vec<Tag> parts[part_count];
};

#define URTO_LANEWISE(signature, expression)                                               \
    HWY_INLINE Floats signature {                                                          \
        Floats result;                                                                     \
        for (std::size_t i = 0; i < Floats::part_count; ++i) result.parts[i] = expression; \
        return result;                                                                     \
    }
URTO_LANEWISE(operator+(const Floats & a, const Floats & b), hn::Add(a.parts[i], b.parts[i]))
URTO_LANEWISE(operator-(const Floats & a, const Floats & b), hn::Sub(a.parts[i], b.parts[i]))
URTO_LANEWISE(operator*(const Floats & a, const Floats & b), hn::Mul(a.parts[i], b.parts[i]))
URTO_LANEWISE(operator/(const Floats & a, const Floats & b), hn::Div(a.parts[i], b.parts[i]))
URTO_LANEWISE(min_lanes(const Floats& a, const Floats& b), hn::Min(a.parts[i], b.parts[i]))
URTO_LANEWISE(max_lanes(const Floats& a, const Floats& b), hn::Max(a.parts[i], b.parts[i]))
URTO_LANEWISE(abs_lanes(const Floats& a), hn::Abs(a.parts[i]))
URTO_LANEWISE(sqrt_lanes(const Floats& a), hn::Sqrt(a.parts[i]))
#undef URTO_LANEWISE

/// One bit per lane: whether `a <= b`.
HWY_INLINE unsigned find_lanes_at_most(const Floats& a, const Floats& b) {
    unsigned bits = 0;
    for (std::size_t i = 0; i < Floats::part_count; ++i) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(Floats::Tag{}, hn::Le(a.parts[i], b.parts[i]), bytes.data());
        bits |= unsigned{bytes[0]} << (i * Floats::part_lanes);
    }
    return bits;
}

HWY_INLINE float reduce_min(const Floats& values) {
    auto least = values.parts[0];
    for (std::size_t i = 1; i < Floats::part_count; ++i) least = hn::Min(least, values.parts[i]);
    return hn::GetLane(hn::MinOfLanes(Floats::Tag{}, least));
}

HWY_INLINE float reduce_max(const Floats& values) { return -reduce_min(0.0F - values); }

/// Finds a lane that is the lowest of several vectors, to 14 significant bits. Each lane's index
/// replaces its low bits, so one reduction yields it with no second pass.
class LowestLane {
  public:
    static constexpr int max_vector_count = 128;

    HWY_INLINE LowestLane() : least_(2 * max_value) {}

    /// Lane i of `values` has the index `8 * vector_index + i`.
    HWY_INLINE void add(const Floats& values, int vector_index) {
        const Floats::Tag floats;
        const hn::RebindToSigned<Floats::Tag> ints;
        for (std::size_t i = 0; i < Floats::part_count; ++i) {
            const auto indices = hn::Or(hn::Iota(ints, static_cast<int>(i * Floats::part_lanes)),
                                        hn::Set(ints, 8 * vector_index));
            // Low bits would turn an infinity into a NaN.
            const auto finite = hn::Max(values.parts[i], hn::Set(floats, -max_value));
            const auto bits = hn::BitCast(ints, hn::Min(finite, hn::Set(floats, max_value)));
            const auto tagged = hn::Or(hn::And(bits, hn::Set(ints, ~index_mask)), indices);
            least_.parts[i] = hn::Min(least_.parts[i], hn::BitCast(floats, tagged));
        }
    }

    /// At least one vector must have been added.
    HWY_INLINE int find_index() const {
        return std::bit_cast<std::int32_t>(reduce_min(least_)) & index_mask;
    }

  private:
    static constexpr int index_mask = 8 * max_vector_count - 1;
    static constexpr float max_value = 0x1p126F;

    Floats least_;
};

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
