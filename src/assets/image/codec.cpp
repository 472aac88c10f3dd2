#include "assets/image/codec.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <format>
#include <memory>
#include <numeric>
#include <string_view>

#include "assets/io/files.hpp"
#include "assets/io/text.hpp"

namespace {

// stb grows its buffer for as long as compressed data remains, regardless of the size in the
// header. This caps it, and is thread-local because stb's allocation macros take no context.
thread_local std::size_t max_block_size = 0;

void* reallocate_with_limit(void* block, std::size_t size) {
    return size > max_block_size ? nullptr : std::realloc(block, size);
}

}  // namespace

// Static, so that a game's own copy of stb cannot clash with this one.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_FAILURE_USERMSG
// Zeroed, as a corrupt file can make stb read uninitialized memory.
#define STBI_MALLOC(size) std::calloc(size, 1)
#define STBI_REALLOC reallocate_with_limit
#define STBI_FREE std::free
#include <stb_image.h>
// GCC warns of the writer's unchecked allocations once it inlines them, system header or not.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif
#include <stb_image_write.h>

namespace urto::assets {

namespace {

/// stb's input callbacks. Records a read past the end, after which stb continues with zeros.
struct StbReader {
    std::span<const std::uint8_t> remaining;
    const char* read_ahead_buffer = nullptr;
    bool is_truncated = false;

    static int read(void* self, char* buffer, int requested_size) {
        StbReader& reader = *static_cast<StbReader*>(self);
        const bool is_first_read = reader.read_ahead_buffer == nullptr;
        if (is_first_read) reader.read_ahead_buffer = buffer;
        const int read_size = std::min(requested_size, static_cast<int>(reader.remaining.size()));
        reader.is_truncated |=
            buffer == reader.read_ahead_buffer ? read_size == 0 : read_size < requested_size;
        std::copy_n(reader.remaining.data(), read_size, reinterpret_cast<std::uint8_t*>(buffer));
        // stb makes a GIF's undrawn pixels opaque unless the background color index is 0.
        constexpr int gif_background_offset = 11;
        if (is_first_read && read_size > gif_background_offset &&
            detail::as_text(reader.remaining).starts_with("GIF8")) {
            buffer[gif_background_offset] = 0;
        }
        skip(self, read_size);
        return read_size;
    }

    static void skip(void* self, int count) {
        auto& remaining = static_cast<StbReader*>(self)->remaining;
        remaining = remaining.subspan(std::min(static_cast<std::size_t>(count), remaining.size()));
    }

    static int is_at_end(void* self) {
        return static_cast<StbReader*>(self)->remaining.empty() ? 1 : 0;
    }
};

bool is_16_bit(std::span<const std::uint8_t> bytes) {
    return stbi_is_16_bit_from_memory(bytes.data(), static_cast<int>(bytes.size())) != 0;
}

Error make_side_limit_error(std::int64_t width, std::int64_t height) {
    return {ErrorCode::too_large,
            std::format("the image is {} x {}, which exceeds the limit of {} pixels per side",
                        width, height, Mask::max_side)};
}

std::int64_t read_big_endian(std::span<const std::uint8_t> bytes) {
    std::int64_t value = 0;
    for (const std::uint8_t byte : bytes) value = value << 8 | byte;
    return value;
}

/// Before version 2.28, stb writes past the end of a JPEG's Huffman table of over 256 codes.
bool has_oversized_jpeg_table(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t table_header_size = 17;
    const auto get_slice = [&](std::size_t offset, std::size_t size) {
        const auto remaining = bytes.subspan(std::min(offset, bytes.size()));
        return remaining.first(std::min(size, remaining.size()));
    };
    if (bytes[0] != 0xFF) return false;
    for (std::size_t offset = 0; offset + 4 <= bytes.size();) {
        const std::uint8_t marker = bytes[offset + 1];
        if (bytes[offset] == 0xFF && marker == 0xD9) break;
        if (bytes[offset] != 0xFF || marker < 0xC0 || marker == 0xFF ||
            (marker >= 0xD0 && marker <= 0xD8)) {
            ++offset;
            continue;
        }
        const std::size_t end =
            offset + 2 + static_cast<std::size_t>(read_big_endian(get_slice(offset + 2, 2)));
        for (std::size_t table = offset + 4; marker == 0xC4 && table < end;) {
            const auto counts = get_slice(table + 1, table_header_size - 1);
            const std::size_t code_count =
                std::accumulate(counts.begin(), counts.end(), std::size_t{0});
            if (code_count > 256) return true;
            table += table_header_size + code_count;
        }
        offset = end;
    }
    return false;
}

/// stb reports the same reason for every header that it cannot read.
Error diagnose_header(std::span<const std::uint8_t> bytes) {
    const std::string_view text = detail::as_text(bytes);
    if (text.empty()) return {ErrorCode::bad_data, "the file is empty"};
    if (text.starts_with("\x89PNG")) {
        if (text.size() >= 24 && text.substr(12, 4) == "IHDR") {
            const std::int64_t width = read_big_endian(bytes.subspan(16, 4));
            const std::int64_t height = read_big_endian(bytes.subspan(20, 4));
            if (std::max(width, height) > Mask::max_side) {
                return make_side_limit_error(width, height);
            }
        }
        return {ErrorCode::bad_data, "the PNG's header is corrupt or truncated"};
    }
    if (text.starts_with("RIFF") && text.size() >= 12 && text.substr(8, 4) == "WEBP") {
        return {ErrorCode::unsupported, "WebP images are not supported; export it as PNG"};
    }
    return {ErrorCode::bad_data, "not a PNG, JPEG, BMP, TGA or GIF image"};
}

}  // namespace

Result<detail::ImageSize> detail::read_image_size(std::span<const std::uint8_t> bytes,
                                                  const Limits& limits) {
    if (bytes.size() > INT_MAX) return Error{ErrorCode::too_large, "the image file exceeds 2 GiB"};
    if (!bytes.empty() && has_oversized_jpeg_table(bytes)) {
        return Error{ErrorCode::bad_data, "the JPEG is corrupt: a Huffman table is too long"};
    }
    int width = 0;
    int height = 0;
    if (bytes.empty() || stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width,
                                               &height, nullptr) == 0) {
        return diagnose_header(bytes);
    }
    // A BMP stored top row first has a negative height.
    const std::int64_t row_count = std::abs(std::int64_t{height});
    if (width <= 0 || row_count == 0) return Error{ErrorCode::bad_data, "the image has no pixels"};
    if (width > Mask::max_side || row_count > Mask::max_side)
        return make_side_limit_error(width, row_count);
    const bool has_16_bits = is_16_bit(bytes);
    const std::int64_t max_pixels = has_16_bits ? limits.image_pixels / 2 : limits.image_pixels;
    if (width * row_count > max_pixels) {
        return Error{ErrorCode::too_large,
                     std::format("the image is {} x {}, which exceeds the limit of {} pixels{} "
                                 "(Limits::image_pixels)",
                                 width, row_count, max_pixels,
                                 has_16_bits ? " at 16 bits per channel" : "")};
    }
    return ImageSize{width, static_cast<int>(row_count)};
}

Result<Image> decode_image(std::span<const std::uint8_t> bytes, const Limits& limits) {
    const auto size = detail::read_image_size(bytes, limits);
    if (!size) return size.error();
    const std::size_t padded_pixels = std::size_t(size->width + 8) * std::size_t(size->height + 8);
    max_block_size = 2 * std::max(padded_pixels * (is_16_bit(bytes) ? 8 : 4), bytes.size()) + 65536;

    Image image;
    StbReader reader{bytes};
    const stbi_io_callbacks callbacks{StbReader::read, StbReader::skip, StbReader::is_at_end};
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_callbacks(&callbacks, &reader, &image.width, &image.height, &channels, 4),
        stbi_image_free);
    if (reader.is_truncated) return Error{ErrorCode::bad_data, "the image is truncated"};
    if (!pixels) {
        const std::string reason = stbi_failure_reason() != nullptr ? stbi_failure_reason() : "";
        return Error{
            ErrorCode::bad_data,
            reason == "Out of memory"
                ? "the image decompresses to more than its size allows, or memory is exhausted"
                : "the image is corrupt: " + reason};
    }
    image.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

Result<detail::Bytes> encode_png(const ImageView& image) {
    if (image.format != PixelFormat::rgba && image.format != PixelFormat::rgb &&
        image.format != PixelFormat::gray_alpha && image.format != PixelFormat::gray) {
        return Error{ErrorCode::unsupported,
                     "ImageView::format must be rgba, rgb, gray_alpha or gray for a PNG"};
    }
    if (std::min(image.width, image.height) < 1 ||
        std::max(image.width, image.height) > Mask::max_side) {
        return Error{ErrorCode::invalid_argument,
                     std::format("a PNG's width and height must be 1 to {}, got {} x {}",
                                 Mask::max_side, image.width, image.height)};
    }
    if (const Status status = validate_image(image); !status) return status.error();
    const int channels = bytes_per_pixel(image.format);
    const std::size_t stride =
        image.stride == 0 ? std::size_t(image.width) * channels : image.stride;
    // stb computes row offsets as int.
    if (const int max_stride = INT_MAX / image.height; stride > std::size_t(max_stride)) {
        return Error{ErrorCode::invalid_argument,
                     std::format("ImageView::stride must be <= {} for this PNG, got {}", max_stride,
                                 stride)};
    }

    using detail::Bytes;
    Bytes file;
    const auto append = [](void* output, void* data, int size) {
        const auto* first = static_cast<const std::uint8_t*>(data);
        static_cast<Bytes*>(output)->insert(static_cast<Bytes*>(output)->end(), first,
                                            first + size);
    };
    if (stbi_write_png_to_func(append, &file, image.width, image.height, channels,
                               image.bytes.data(), static_cast<int>(stride)) == 0) {
        return Error{ErrorCode::too_large, "not enough memory to encode the PNG"};
    }
    return file;
}

}  // namespace urto::assets
