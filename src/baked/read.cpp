#include <algorithm>
#include <bit>

#include <urto/detail/memory.hpp>

#include "baked/format.hpp"
#include "base/errors.hpp"
#include "mask/access.hpp"

namespace urto {
namespace {

using namespace detail;

/// After the first error every read returns zeros, so callers check once, at the end.
class Reader {
  public:
    explicit Reader(std::span<const std::uint8_t> bytes) : remaining_(bytes) {}

    bool has_failed() const { return failed_; }
    std::size_t get_remaining_size() const { return remaining_.size(); }

    void require(bool condition) {
        if (condition) return;
        failed_ = true;
        remaining_ = {};
    }

    std::span<const std::uint8_t> read_bytes(std::size_t size) {
        require(size <= get_remaining_size());
        const auto bytes = remaining_.first(failed_ ? 0 : size);
        remaining_ = remaining_.subspan(bytes.size());
        return bytes;
    }

    std::uint64_t read_fixed(std::size_t size) {
        std::uint64_t value = 0;
        for (int shift = 0; const std::uint64_t byte : read_bytes(size)) {
            value |= byte << shift;
            shift += 8;
        }
        return value;
    }

    int read_varint(int max_value = INT32_MAX) {
        std::uint64_t value = 0;
        std::uint64_t byte = 0x80;
        for (int shift = 0; byte >= 0x80 && shift < 35; shift += 7) {
            byte = read_fixed(1);
            value |= (byte & 0x7FU) << shift;
        }
        require(byte < 0x80 && static_cast<std::int64_t>(value) <= max_value);
        return failed_ ? 0 : static_cast<int>(value);
    }

    /// Reads a list length. Each item takes at least one byte, so it cannot exceed the remaining
    /// size.
    std::size_t read_length(int max_value = INT32_MAX) {
        const auto item_count = static_cast<std::size_t>(read_varint(max_value));
        require(item_count <= get_remaining_size());
        return failed_ ? 0 : item_count;
    }

    double read_double() { return std::bit_cast<double>(read_fixed(8)); }
    Vec2 read_vec2() { return {read_double(), read_double()}; }

    std::string read_string() {
        const auto bytes = read_bytes(read_length());
        return {bytes.begin(), bytes.end()};
    }

  private:
    std::span<const std::uint8_t> remaining_;
    bool failed_ = false;
};

/// A validated mask record that has not been decoded yet.
struct MaskRecord {
    int width = 0;
    int height = 0;
    Frame frame{};
    /// The index of the earlier frame whose mask it duplicates, or -1.
    int duplicate_of = -1;
    Reader runs{{}};
};

/// Calls `visit(offset, bytes)` for each run of row changes.
template <class Visit>
void for_each_run(Reader& reader, const MaskRecord& mask, Visit visit) {
    const int size = (mask.width + 7) / 8 * mask.height;
    for (int offset = 0; offset < size && !reader.has_failed();) {
        const int zero_count = reader.read_varint(size - offset);
        const int changes = reader.read_varint(size - offset - zero_count);
        reader.require(zero_count + changes > 0);
        visit(offset + zero_count, reader.read_bytes(static_cast<std::size_t>(changes)));
        offset += zero_count + changes;
    }
}

MaskRecord read_mask(Reader& reader, bool has_frame) {
    MaskRecord mask{.width = reader.read_varint(Mask::max_side),
                    .height = reader.read_varint(Mask::max_side)};
    mask.frame = baked::make_default_frame(mask.width, mask.height);
    if (has_frame) {
        mask.frame = {
            {reader.read_vec2(), reader.read_vec2()}, reader.read_vec2(), reader.read_double()};
        reader.require(Mask().with_frame(mask.frame).ok());
    }
    mask.runs = reader;
    for_each_run(reader, mask, [](int, std::span<const std::uint8_t>) {});
    return mask;
}

Vector<MaskRecord> read_frames(Reader& reader, std::vector<AtlasFrame>& frames) {
    frames.resize(reader.read_length(Atlas::max_frames));
    Vector<MaskRecord> masks(frames.size());
    double duration = baked::first_duration;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        frames[i].name = reader.read_string();
        const auto flags = static_cast<unsigned>(reader.read_varint(baked::has_frame * 2 - 1));
        if ((flags & baked::has_origin) != 0) frames[i].origin = reader.read_vec2();
        if ((flags & baked::has_duration) != 0) duration = reader.read_double();
        frames[i].duration = duration;
        if ((flags & baked::repeats_mask) != 0) {
            const int duplicate_of = reader.read_varint(static_cast<int>(i) - 1);
            masks[i] = masks[static_cast<std::size_t>(duplicate_of)];
            masks[i].duplicate_of = duplicate_of;
        } else {
            masks[i] = read_mask(reader, (flags & baked::has_frame) != 0);
        }
    }
    return masks;
}

void read_clips(Reader& reader, std::vector<Clip>& clips) {
    clips.resize(reader.read_length(Atlas::max_frames));
    int steps_left = Atlas::max_clip_steps;
    for (Clip& clip : clips) {
        clip.name = reader.read_string();
        clip.direction = static_cast<PlayDirection>(reader.read_varint());
        clip.repeat = reader.read_varint();
        clip.frames.resize(reader.read_length(steps_left));
        steps_left -= static_cast<int>(clip.frames.size());
        for (int& frame : clip.frames) frame = reader.read_varint();
    }
}

Mask decode_mask(MaskRecord& mask) {
    auto storage = create_shared<MaskStorage>(mask.width, mask.height, mask.frame);
    if (storage->box().empty()) return Access::make_mask(std::move(storage));

    const int row_bytes = (mask.width + 7) / 8;
    for_each_run(mask.runs, mask, [&](int offset, std::span<const std::uint8_t> changes) {
        int y = offset / row_bytes;
        int column = offset % row_bytes;
        for (const std::uint64_t change : changes) {
            storage->writable_row(y)[column >> 3] |= change << (column % 8 * 8);
            if (++column < row_bytes) continue;
            column = 0;
            ++y;
        }
    });

    // Derived data is updated only over the solid pixels, as a trimmed frame is mostly empty.
    PixelBox solid_box{mask.width, mask.height, 0, 0};
    const int last = storage->words_per_row - 1;
    for (int y = 0; y < mask.height; ++y) {
        std::uint64_t* row = storage->writable_row(y);
        row[last] &= make_word_mask(last, 0, mask.width);
        for (int i = 0; i <= last; ++i) {
            if (y > 0) row[i] ^= row[i - last - 1];
            if (row[i] == 0) continue;
            solid_box = {std::min(solid_box.x0, i * 64 + std::countr_zero(row[i])),
                         std::min(solid_box.y0, y),
                         std::max(solid_box.x1, i * 64 + 64 - std::countl_zero(row[i])), y + 1};
        }
    }
    storage->update_derived_data(solid_box);
    return Access::make_mask(std::move(storage));
}

Error corrupt_file_error(std::string_view cause) {
    return make_error(ErrorCode::bad_data, "the baked file is corrupt: {}", {cause});
}

Status validate_header_and_checksum(std::span<const std::uint8_t> bytes) {
    if (!is_baked(bytes))
        return make_error(ErrorCode::bad_data,
                          "not a baked .urto file: bytes must start with \"URTO\"", {});
    Reader header(bytes.subspan(baked::magic.size()));
    const std::uint64_t version = header.read_fixed(4);
    if (version > baked_version) {
        return make_error(ErrorCode::unsupported,
                          "the baked file is version {}, newer than this urto reads; update urto",
                          {version});
    }
    const std::uint64_t length = header.read_fixed(4);
    if (header.get_remaining_size() < baked::checksum_size || bytes.size() < length) {
        return make_error(
            ErrorCode::bad_data,
            "the baked file is truncated: bytes.size() is {}, but must be at least {}",
            {bytes.size(),
             std::max<std::uint64_t>(length, baked::header_size + baked::checksum_size)});
    }
    if (version == 0) return corrupt_file_error("its version must be >= 1, got 0");
    if (bytes.size() > length) {
        return make_error(ErrorCode::bad_data,
                          "the baked file is corrupt: bytes.size() is {}, but its header gives {}",
                          {bytes.size(), length});
    }
    const auto checked = bytes.first(bytes.size() - baked::checksum_size);
    if (Reader(bytes.subspan(checked.size())).read_fixed(4) != baked::Crc32()(checked)) {
        return corrupt_file_error("its checksum does not match its contents");
    }
    return {};
}

}  // namespace

bool is_baked(std::span<const std::uint8_t> bytes) {
    return bytes.size() >= baked::magic.size() &&
           std::equal(baked::magic.begin(), baked::magic.end(), bytes.begin());
}

Result<Atlas> read_baked(std::span<const std::uint8_t> bytes, std::int64_t max_pixels) {
    if (const Status envelope = validate_header_and_checksum(bytes); !envelope)
        return envelope.error();
    Reader reader(bytes.first(bytes.size() - baked::checksum_size).subspan(baked::header_size));
    Atlas atlas;
    Vector<MaskRecord> masks = read_frames(reader, atlas.frames);
    read_clips(reader, atlas.clips);
    if (reader.has_failed() || reader.get_remaining_size() != 0)
        return corrupt_file_error("a size or count is out of range");
    if (const Status status = baked::validate_atlas(atlas); !status) {
        return corrupt_file_error(status.error().message);
    }

    std::int64_t pixels = 0;
    for (const MaskRecord& mask : masks)
        pixels += baked::count_padded_pixels(mask.width, mask.height);
    if (pixels > max_pixels) {
        return too_large_error("the masks have {} pixels, but max_pixels is {}",
                               {pixels, max_pixels});
    }

    for (std::size_t i = 0; i < masks.size(); ++i) {
        const int duplicate_of = masks[i].duplicate_of;
        atlas.frames[i].mask =
            duplicate_of < 0 ? decode_mask(masks[i])
                             : Mask(atlas.frames[static_cast<std::size_t>(duplicate_of)].mask);
    }
    return atlas;
}

}  // namespace urto
