#include "mask/image_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <urto/simd.hpp>

#include "mask/bit_ops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mask/image_rows_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/bytes-inl.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace urto::detail::HWY_NAMESPACE {

/// One bit for each of `byte_lanes` pixels.
template <int Channels>
HWY_INLINE std::uint64_t select_vector(const std::uint8_t* pixels, const ChannelRanges& include,
                                       const ChannelRanges* exclude) {
    const ByteTag d;
    Bytes planes[Channels];
    if constexpr (Channels == 1) planes[0] = hn::LoadU(d, pixels);
    if constexpr (Channels == 2) hn::LoadInterleaved2(d, pixels, planes[0], planes[1]);
    if constexpr (Channels == 3) hn::LoadInterleaved3(d, pixels, planes[0], planes[1], planes[2]);
    if constexpr (Channels == 4)
        hn::LoadInterleaved4(d, pixels, planes[0], planes[1], planes[2], planes[3]);
    const auto compute_excess = [&](const ChannelRanges& ranges) HWY_ATTR {
        Bytes excess = hn::Zero(d);
        for (int c = 0; c < Channels; ++c) {
            excess = hn::Or3(excess, hn::SaturatedSub(splat(ranges.low[c]), planes[c]),
                             hn::SaturatedSub(planes[c], splat(ranges.high[c])));
        }
        return excess;
    };
    const std::uint64_t bits = mask_to_bits(hn::Eq(compute_excess(include), hn::Zero(d)));
    return exclude == nullptr ? bits : bits & find_nonzero_lanes(compute_excess(*exclude));
}

/// `select(pixels)` returns one bit for each of `byte_lanes` pixels.
template <int Channels, class Select>
HWY_INLINE void select_rows(const PixelRows rows, std::uint64_t* HWY_RESTRICT words,
                            const Select select) {
    constexpr auto vector_bytes = static_cast<std::size_t>(byte_lanes) * Channels;
    // Loads may cross the end of a row. Near the end of the buffer they read a padded copy.
    std::array<std::uint8_t, 2 * vector_bytes> tail{};
    const std::size_t tail_size = std::min(rows.bytes.size(), vector_bytes);
    const std::size_t tail_start = rows.bytes.size() - tail_size;
    std::copy_n(rows.bytes.data() + tail_start, tail_size, tail.data());
    for (int y = 0; y < rows.height; ++y) {
        std::size_t offset = static_cast<std::size_t>(y) * rows.stride;
        for (int x = 0; x < rows.width; x += 64) {
            const int count = std::min(rows.width - x, 64);
            std::uint64_t word = 0;
            for (int lane = 0; lane < count; lane += byte_lanes, offset += vector_bytes) {
                word |=
                    select(offset < tail_start ? &rows.bytes[offset] : &tail[offset - tail_start])
                    << lane;
            }
            *words++ = word & (~std::uint64_t{0} >> (64 - count));
        }
    }
}

template <int Channels>
void select_by_ranges(const PixelRows rows, const ChannelRanges include,
                      const ChannelRanges* exclude, std::uint64_t* words) {
    select_rows<Channels>(rows, words, [=](const std::uint8_t* pixels) HWY_ATTR {
        return select_vector<Channels>(pixels, include, exclude);
    });
}

/// The common case, which needs no deinterleaving: byte `alpha_index` of 4 is >= `min_alpha`.
void select_alpha(const PixelRows rows, int alpha_index, int min_alpha, std::uint64_t* words) {
    select_rows<4>(rows, words, [=](const std::uint8_t* pixels) HWY_ATTR {
        const ByteTag d;
        const hn::Repartition<std::uint32_t, ByteTag> pixel_tag;
        const auto load_alpha_high = [&](int i) HWY_ATTR {
            const auto loaded = hn::BitCast(pixel_tag, hn::LoadU(d, pixels + i * byte_lanes));
            return hn::BitCast(PairTag{}, hn::ShiftLeftSame(loaded, 24 - 8 * alpha_index));
        };
        const auto pack_halves = [&](int i) HWY_ATTR {
            return hn::BitCast(
                d, hn::ConcatOdd(PairTag{}, load_alpha_high(i + 1), load_alpha_high(i)));
        };
        const Bytes alphas = hn::ConcatOdd(d, pack_halves(2), pack_halves(0));
        return mask_to_bits(hn::Eq(hn::SaturatedSub(splat(min_alpha), alphas), hn::Zero(d)));
    });
}

void select_pixels_kernel(const PixelRows& rows, const ChannelRanges& include,
                          const ChannelRanges* exclude, std::uint64_t* words) {
    if (rows.channels == 4 && exclude == nullptr &&
        std::bit_cast<std::uint32_t>(include.high) == ~0U) {
        const auto lows = std::bit_cast<std::uint32_t>(include.low);
        const int alpha_index = (lows & 0x00FFFFFFU) == 0 ? 3 : 0;
        if (alpha_index == 3 || lows <= 0xFF)
            return select_alpha(rows, alpha_index, include.low[alpha_index], words);
    }
    constexpr std::array by_channels{select_by_ranges<1>, select_by_ranges<2>, select_by_ranges<3>,
                                     select_by_ranges<4>};
    by_channels[rows.channels - 1](rows, include, exclude, words);
}

template <int Size>
void blend_row(const std::uint64_t* row, int x0, int x1, const PixelBlend blend) {
    std::size_t offset = 0;
    for (int x = x0; x < x1; x += 64) {
        std::uint64_t bits = load_word_at(row, x);
        int remaining = std::min(x1 - x, 64);
        if constexpr (Size != 3) {
            const ByteTag bytes;
            const hn::Repartition<hwy::UnsignedFromSize<Size>, ByteTag> d;
            constexpr int lanes = byte_lanes / Size;
            for (; remaining >= lanes; remaining -= lanes, offset += byte_lanes) {
                const std::uint64_t lane_bits = bits;
                const auto blended = hn::IfThenElse(
                    hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&lane_bits)),
                    hn::BitCast(d, hn::LoadU(bytes, blend.solid + offset)),
                    hn::BitCast(d, hn::LoadU(bytes, blend.empty + offset)));
                hn::StoreU(hn::BitCast(bytes, blended), bytes, blend.target + offset);
                bits = bits >> (lanes - 1) >> 1;
            }
        }
        const std::array sources{blend.empty, blend.solid};
        for (; remaining > 0; --remaining, offset += Size, bits >>= 1) {
            std::array<std::uint8_t, Size> pixel;
            std::memcpy(pixel.data(), sources[bits & 1] + offset, Size);
            std::memcpy(blend.target + offset, pixel.data(), Size);
        }
    }
}

void blend_pixels_kernel(const std::uint64_t* row, int x0, int x1, const PixelBlend& blend) {
    static constexpr std::array by_size{blend_row<1>, blend_row<2>, blend_row<3>, blend_row<4>};
    by_size[blend.bytes_per_pixel - 1](row, x0, x1, blend);
}

const char* get_target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace urto::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace urto::detail {

HWY_EXPORT(select_pixels_kernel);
HWY_EXPORT(blend_pixels_kernel);
HWY_EXPORT(get_target_name);

void select_pixels(const PixelRows& rows, const ChannelRanges& include,
                   const ChannelRanges* exclude, std::uint64_t* words) {
    URTO_DISPATCH(select_pixels_kernel)(rows, include, exclude, words);
}

void blend_pixels(const std::uint64_t* row, int x0, int x1, const PixelBlend& blend) {
    URTO_DISPATCH(blend_pixels_kernel)(row, x0, x1, blend);
}

}  // namespace urto::detail

const char* urto::simd_target() {
    using namespace detail;
    return URTO_DISPATCH(get_target_name)();
}
#endif
