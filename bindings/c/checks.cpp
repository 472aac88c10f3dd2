#include "c/checks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "c/call.hpp"

namespace urto::capi {
namespace {

using ErrorText = std::array<char, 192>;

thread_local ErrorText error_text{};

constexpr std::array kind_names{"sprite", "shape",      "tile_map",  "posed_map",
                                "world",  "view",       "animation", "atlas",
                                "batch",  "controller", "mask",      "snapshot"};
static_assert(kind_names.size() == get_kind_index(Kind::snapshot) + 1);

/// Builds a `ValidationError` without allocating. Text beyond the buffer is truncated.
class ErrorBuilder {
  public:
    ErrorBuilder& append(std::string_view part) {
        size_ += part.copy(&text_[size_], text_.size() - 1 - size_);
        return *this;
    }
    ErrorBuilder& append_number(std::uint64_t value) {
        std::array<char, 20> digits{};
        std::size_t start = digits.size();
        for (; value != 0 || start == digits.size(); value /= 10) {
            digits[--start] = static_cast<char>('0' + (value % 10));
        }
        return append({&digits[start], digits.size() - start});
    }
    ValidationError finish() const {
        error_text = text_;
        return error_text.data();
    }

  private:
    ErrorText text_{};
    std::size_t size_ = 0;
};

/// `field` is such as ".layout". Returns null if `error` is.
ValidationError prepend_field(const char* field, ValidationError error) {
    return error != nullptr ? ErrorBuilder().append(field).append(error).finish() : nullptr;
}

ValidationError prepend_field(const char* field, CheckResult result) {
    return prepend_field(field, result.error);
}

ValidationError validate_connectivity(urto_connectivity connectivity) {
    return prepend_field(".connectivity", check_range(connectivity, URTO_CONNECTIVITY_EIGHT));
}

ValidationError validate_paint(const urto_paint& paint) {
    return paint.has_image != 0 ? validate_fields(paint.image) : nullptr;
}

}  // namespace

ValidationError format_error(const char* format, std::initializer_list<std::uint64_t> values) {
    ErrorBuilder builder;
    std::string_view rest = format;
    for (const std::uint64_t value : values) {
        const std::size_t length = rest.find('{');
        builder.append(rest.substr(0, length)).append_number(value);
        rest.remove_prefix(length + 2);
    }
    return builder.append(rest).finish();
}

ValidationError make_range_error(std::int64_t value, std::int64_t max_value) {
    ErrorBuilder builder;
    if (max_value < 0) {
        builder.append(" must be an index into a list that is empty");
    } else {
        builder.append(" must be 0 to ").append_number(static_cast<std::uint64_t>(max_value));
    }
    const auto bits = static_cast<std::uint64_t>(value);
    builder.append(value < 0 ? ", got -" : ", got ");
    return builder.append_number(value < 0 ? 0 - bits : bits).finish();
}

ValidationError make_kind_error(Kind kind, std::uint32_t expected_kinds) {
    ErrorBuilder builder;
    const char* separator = " must be a handle of kind ";
    for (std::size_t i = 0; i < kind_names.size(); ++i) {
        const std::uint32_t remaining = expected_kinds >> i;
        if (remaining % 2 == 0) continue;
        builder.append(separator).append(kind_names[i]);
        separator = std::has_single_bit(remaining >> 1) ? " or " : ", ";
    }
    const std::size_t index = get_kind_index(kind);
    builder.append(", got ");
    return builder.append(index < kind_names.size() ? kind_names[index] : "no handle").finish();
}

ValidationError make_array_error(const void* first, std::size_t count, std::size_t max_count) {
    if (first == nullptr) return format_error(" must not be null when its length is {}", {count});
    return format_error(" must have a length of at most {}, got {}", {max_count, count});
}

ValidationError prepend_index(std::size_t index, ValidationError error) {
    return ErrorBuilder().append("[").append_number(index).append("]").append(error).finish();
}

ValidationError validate_fields(const urto_anchors& anchors) {
    return prepend_field(".areas", check_array(anchors.areas, anchors.area_count));
}

ValidationError validate_fields(const urto_atlas_region& region) {
    return prepend_field(".triangle_vertices",
                         check_array(region.triangle_vertices, region.triangle_vertex_count));
}

ValidationError validate_fields(const urto_clip& clip) {
    if (const ValidationError error = check_array(clip.frames, clip.frame_count).error) {
        return prepend_field(".frames", error);
    }
    return prepend_field(".direction", check_range(clip.direction, URTO_PLAY_PING_PONG_REVERSE));
}

ValidationError validate_fields(const urto_frame_def& frame) {
    return prepend_field(".mask", validate_argument(frame.mask));
}

ValidationError validate_fields(const urto_image& image) {
    if (const ValidationError error = check_array(image.bytes, image.size).error) {
        return prepend_field(".bytes", error);
    }
    return prepend_field(".layout", validate_fields(image.layout));
}

ValidationError validate_fields(const urto_image_layout& layout) {
    return prepend_field(".format", check_range(layout.format, URTO_FORMAT_ALPHA));
}

ValidationError validate_fields(const urto_island_options& options) {
    if (const ValidationError error = check_range(options.masks, URTO_ISLAND_MASKS_NONE).error) {
        return prepend_field(".masks", error);
    }
    return validate_connectivity(options.connectivity);
}

ValidationError validate_fields(const urto_outline_options& options) {
    return validate_connectivity(options.connectivity);
}

ValidationError validate_fields(const urto_paint_options& options) {
    if (const ValidationError error = validate_paint(options.solid)) {
        return prepend_field(".solid.image", error);
    }
    return prepend_field(".empty.image", validate_paint(options.empty));
}

ValidationError validate_fields(const urto_query_filter& filter) {
    return prepend_field(".ignore", check_array(filter.ignore, filter.ignore_count));
}

ValidationError validate_fields(const urto_scan& scan) {
    return prepend_field(".order", check_range(scan.order, URTO_ORDER_SPIRAL));
}

ValidationError validate_fields(const urto_shape_def& def) {
    if (def.kind == URTO_SHAPE_KIND_POLYGON) {
        return prepend_field(".points", check_array(def.points, def.point_count));
    }
    return prepend_field(".kind", check_range(def.kind, URTO_SHAPE_KIND_POLYGON));
}

ValidationError validate_fields(const urto_sheet_options& options) {
    return prepend_field(".clips", check_array(options.clips, options.clip_count));
}

ValidationError validate_fields(const urto_mask* const& mask) { return validate_argument(mask); }

CheckResult check_collider(const void* handle) {
    if (handle == nullptr) return {null_error};
    const Kind kind = get_kind(handle);
    if (kind == Kind::world) return {validate_unlocked(*get_value<urto_world>(handle))};
    if (kind == Kind::view) return {validate_unlocked(*get_value<urto_view>(handle).shared)};
    if (kind >= Kind::sprite && kind < Kind::world) return {};
    return {make_kind_error(kind, (2 * get_kind_bit(Kind::view)) - 1)};
}

urto_status report_invalid_argument(const char* expression, ValidationError error) {
    std::string_view name = expression;
    if (const std::size_t call = name.find('('); call != std::string_view::npos) {
        name.remove_prefix(call + 1);
    }
    const std::size_t length = std::min({name.find(','), name.find(')'), name.size()});
    return report_error(URTO_INVALID_ARGUMENT, {name.substr(0, length), error});
}

}  // namespace urto::capi
