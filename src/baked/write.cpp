#include <bit>
#include <functional>
#include <map>

#include <urto/detail/memory.hpp>

#include "baked/format.hpp"
#include "base/errors.hpp"
#include "mask/access.hpp"

namespace urto {
namespace {

using namespace detail;

class Writer {
  public:
    Vector<std::uint8_t> bytes;

    void write_fixed(std::uint64_t value, int size) {
        for (int i = 0; i < size; ++i) bytes.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
    }

    void write_varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) write_fixed(value | 0x80, 1);
        write_fixed(value, 1);
    }

    void write_double(double value) { write_fixed(std::bit_cast<std::uint64_t>(value), 8); }

    void write_vec2(Vec2 value) {
        write_double(value.x);
        write_double(value.y);
    }

    void write_bytes(std::span<const std::uint8_t> data) {
        bytes.insert(bytes.end(), data.begin(), data.end());
    }

    void write_string(std::string_view value) {
        write_varint(value.size());
        write_bytes({reinterpret_cast<const std::uint8_t*>(value.data()), value.size()});
    }
};

/// Each row XOR the one above, which is zero except along the outline.
Vector<std::uint8_t> compute_row_changes(const BitGrid& grid) {
    const int row_bytes = (grid.width + 7) / 8;
    Vector<std::uint8_t> changes(static_cast<std::size_t>(row_bytes) * grid.height);
    auto next = changes.begin();
    for (int y = 0; y < grid.height; ++y) {
        for (int i = 0; i < row_bytes; ++i) {
            const std::uint64_t above = y > 0 ? grid.row(y - 1)[i / 8] : 0;
            *next++ = static_cast<std::uint8_t>((grid.row(y)[i / 8] ^ above) >> (i % 8 * 8));
        }
    }
    return changes;
}

void write_pixels(Writer& writer, const BitGrid& grid) {
    const Vector<std::uint8_t> changes = compute_row_changes(grid);
    const std::size_t size = changes.size();
    const auto is_zero = [&](std::size_t i) { return i >= size || changes[i] == 0; };
    for (std::size_t offset = 0; offset < size;) {
        std::size_t first = offset;
        while (first < size && is_zero(first)) ++first;
        // A new run costs two bytes, so it is started only after three zeros.
        std::size_t end = first;
        while (!is_zero(end) || !is_zero(end + 1) || !is_zero(end + 2)) ++end;
        writer.write_varint(first - offset);
        writer.write_varint(end - first);
        writer.write_bytes(std::span(changes).subspan(first, end - first));
        offset = end;
    }
}

bool needs_frame(const Mask& mask) {
    return mask.frame() != baked::make_default_frame(mask.width(), mask.height());
}

void write_mask(Writer& writer, const Mask& mask) {
    writer.write_varint(static_cast<unsigned>(mask.width()));
    writer.write_varint(static_cast<unsigned>(mask.height()));
    if (needs_frame(mask)) {
        writer.write_vec2(mask.frame().bounds.min);
        writer.write_vec2(mask.frame().bounds.max);
        writer.write_vec2(mask.frame().offset);
        writer.write_double(mask.frame().pixel_size);
    }
    write_pixels(writer, *Access::get_storage(mask));
}

void write_frames(Writer& writer, std::span<const AtlasFrame> frames, const baked::Crc32& crc) {
    std::map<std::uint32_t, std::size_t, std::less<>,
             HookAllocator<std::pair<const std::uint32_t, std::size_t>>>
        first_with_checksum;
    double duration = baked::first_duration;
    writer.write_varint(frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const AtlasFrame& frame = frames[i];
        Writer mask;
        write_mask(mask, frame.mask);
        const std::size_t duplicate_of =
            first_with_checksum.emplace(crc(mask.bytes), i).first->second;

        unsigned flags = needs_frame(frame.mask) ? baked::has_frame : 0U;
        if (duplicate_of != i && frames[duplicate_of].mask == frame.mask)
            flags = baked::repeats_mask;
        if (frame.origin != Vec2{}) flags |= baked::has_origin;
        if (frame.duration != duration) flags |= baked::has_duration;
        duration = frame.duration;

        writer.write_string(frame.name);
        writer.write_varint(flags);
        if ((flags & baked::has_origin) != 0) writer.write_vec2(frame.origin);
        if ((flags & baked::has_duration) != 0) writer.write_double(duration);
        if ((flags & baked::repeats_mask) != 0) {
            writer.write_varint(duplicate_of);
        } else {
            writer.write_bytes(mask.bytes);
        }
    }
}

void write_clips(Writer& writer, std::span<const Clip> clips) {
    writer.write_varint(clips.size());
    for (const Clip& clip : clips) {
        writer.write_string(clip.name);
        writer.write_varint(static_cast<unsigned>(clip.direction));
        writer.write_varint(static_cast<unsigned>(clip.repeat));
        writer.write_varint(clip.frames.size());
        for (const int frame : clip.frames) writer.write_varint(static_cast<unsigned>(frame));
    }
}

}  // namespace

Result<std::vector<std::uint8_t>> write_baked(const Atlas& atlas) {
    if (const Status status = baked::validate_atlas(atlas); !status) return status.error();
    std::size_t step_count = 0;
    for (const Clip& clip : atlas.clips) step_count += clip.frames.size();
    if (atlas.frames.size() > Atlas::max_frames || atlas.clips.size() > Atlas::max_frames ||
        step_count > Atlas::max_clip_steps) {
        return too_large_error(
            "atlas.frames.size() ({}) and atlas.clips.size() ({}) must be <= {}, and the clips' "
            "total length ({}) <= {}",
            {atlas.frames.size(), atlas.clips.size(), Atlas::max_frames, step_count,
             Atlas::max_clip_steps});
    }

    const baked::Crc32 crc;
    Writer body;
    write_frames(body, atlas.frames, crc);
    write_clips(body, atlas.clips);
    const std::uint64_t length = baked::header_size + body.bytes.size() + baked::checksum_size;
    if (length > INT32_MAX)
        return too_large_error("a baked file must be under 2 GiB, got {} bytes", {length});

    Writer file{{baked::magic.begin(), baked::magic.end()}};
    file.write_fixed(baked_version, 4);
    file.write_fixed(length, 4);
    file.write_bytes(body.bytes);
    file.write_fixed(crc(file.bytes), baked::checksum_size);
    return std::vector<std::uint8_t>(file.bytes.begin(), file.bytes.end());
}

}  // namespace urto
