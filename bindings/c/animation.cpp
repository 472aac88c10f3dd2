#include "c/call.hpp"

namespace urto::capi {
namespace {

static_assert(static_cast<int>(PlayDirection::ping_pong_reverse) == URTO_PLAY_PING_PONG_REVERSE);

const char* replace_null_name(const char* name) { return name != nullptr ? name : ""; }

std::int32_t get_length(const auto& range) { return static_cast<std::int32_t>(range.size()); }

}  // namespace

Clip from_c(const urto_clip& clip) {
    return {replace_null_name(clip.name),
            {clip.frames, clip.frames + clip.frame_count},
            static_cast<PlayDirection>(clip.direction),
            clip.repeat};
}

urto_clip to_c(const Clip& clip) {
    return {clip.name.c_str(), clip.frames.data(), clip.frames.size(),
            static_cast<urto_play>(clip.direction), clip.repeat};
}

SheetOptions from_c(const urto_sheet_options& options) {
    return {options.frame_width,
            options.frame_height,
            options.margin,
            options.spacing,
            options.count,
            from_c(options.origin),
            options.duration,
            from_c(options.mask),
            from_c_array_as<std::vector<Clip>>(options.clips, options.clip_count)};
}

}  // namespace urto::capi

using namespace urto;
using namespace urto::capi;

urto_clip urto_default_clip() { return {}; }
urto_frame_def urto_default_frame_def() {
    return {nullptr, nullptr, {}, AnimationFrame{}.duration};
}

urto_sheet_options urto_default_sheet_options() {
    urto_sheet_options options{};
    options.duration = SheetOptions{}.duration;
    return options;
}

urto_status urto_animation_create(const urto_frame_def* frames, size_t frame_count,
                                  const urto_clip* clips, size_t clip_count,
                                  urto_animation** animation) {
    URTO_CHECK(check_array(frames, frame_count), check_array(clips, clip_count), animation);
    return build_output(animation, [&] {
        std::vector<AnimationFrame> converted_frames(frame_count);
        for (std::size_t i = 0; i < frame_count; ++i) {
            converted_frames[i] = {frames[i].mask->value, from_c(frames[i].origin),
                                   frames[i].duration};
        }
        return Animation::from_frames(std::move(converted_frames),
                                      from_c_array_as<std::vector<Clip>>(clips, clip_count));
    });
}

urto_status urto_animation_from_sheet(const urto_image* image, const urto_sheet_options* options,
                                      urto_animation** animation) {
    URTO_CHECK(image, check_nullable(options), animation);
    return build_output(animation, [&] {
        return Animation::from_sheet(from_c(*image), from_c_or_default(options));
    });
}

urto_status urto_animation_from_strip(const urto_image* image, int32_t frame_count,
                                      const urto_sheet_options* options,
                                      urto_animation** animation) {
    URTO_CHECK(image, check_nullable(options), animation);
    return build_output(animation, [&] {
        return Animation::from_strip(from_c(*image), frame_count, from_c_or_default(options));
    });
}

urto_status urto_animation_copy(const urto_animation* animation, urto_animation** copy) {
    URTO_CHECK(animation, copy);
    return build_output(copy, [&] { return animation->value; });
}

urto_status urto_animation_get_info(const urto_animation* animation, urto_animation_info* info) {
    URTO_CHECK(animation, info);
    const Animation& a = animation->value;
    const auto clip =
        static_cast<std::int32_t>(a.clip() != nullptr ? a.clip() - a.clips().data() : -1);
    *info = {a.frame_count(), get_length(a.clips()), a.frame(), clip, a.finished()};
    return URTO_OK;
}

urto_status urto_animation_get_time(const urto_animation* animation, double* seconds) {
    URTO_CHECK(animation, seconds);
    return write_output(animation->value.time(), seconds);
}

urto_status urto_animation_get_frame(const urto_animation* animation, int32_t frame,
                                     urto_frame_info* info) {
    URTO_CHECK(animation, info);
    URTO_CHECK(check_range(frame, animation->value.frame_count() - 1));
    *info = {"", to_c(animation->value.origin(frame)), animation->value.duration(frame)};
    return URTO_OK;
}

urto_status urto_animation_get_clip(const urto_animation* animation, int32_t index,
                                    urto_clip* clip) {
    URTO_CHECK(animation, clip);
    URTO_CHECK(check_range(index, get_length(animation->value.clips()) - 1));
    *clip = to_c(animation->value.clips()[index]);
    return URTO_OK;
}

urto_status urto_animation_mask(const urto_animation* animation, int32_t frame, urto_mask** mask) {
    URTO_CHECK(animation, mask);
    URTO_CHECK(check_range(frame, animation->value.frame_count() - 1));
    return build_output(mask, [&] { return animation->value.mask(frame); });
}

urto_status urto_animation_union_mask(const urto_animation* animation, const char* clip,
                                      urto_mask** mask) {
    URTO_CHECK(animation, mask);
    const Animation& a = animation->value;
    return build_output(mask,
                        [&] { return clip != nullptr ? a.union_mask(clip) : a.union_mask(); });
}

urto_status urto_animation_play(urto_animation* animation, const char* clip) {
    URTO_CHECK(animation, clip);
    return catch_bad_alloc([&] { return animation->value.play(clip); });
}

urto_status urto_animation_restart(urto_animation* animation) {
    URTO_CHECK(animation);
    animation->value.restart();
    return URTO_OK;
}

urto_status urto_animation_advance(urto_animation* animation, double seconds) {
    URTO_CHECK(animation);
    return catch_bad_alloc([&] { return animation->value.advance(seconds); });
}

urto_status urto_animation_set_frame(urto_animation* animation, int32_t frame) {
    URTO_CHECK(animation);
    return catch_bad_alloc([&] { return animation->value.set_frame(frame); });
}

urto_status urto_atlas_create(const urto_frame_def* frames, size_t frame_count,
                              const urto_clip* clips, size_t clip_count, urto_atlas** atlas) {
    URTO_CHECK(check_array(frames, frame_count), check_array(clips, clip_count), atlas);
    return build_output(atlas, [&] {
        Atlas result{std::vector<AtlasFrame>(frame_count),
                     from_c_array_as<std::vector<Clip>>(clips, clip_count)};
        for (std::size_t i = 0; i < frame_count; ++i) {
            result.frames[i] = {replace_null_name(frames[i].name), frames[i].mask->value,
                                from_c(frames[i].origin), frames[i].duration};
        }
        return result;
    });
}

urto_status urto_atlas_from_animation(const urto_animation* animation, urto_atlas** atlas) {
    URTO_CHECK(animation, atlas);
    return build_output(atlas, [&] { return Atlas::from_animation(animation->value); });
}

urto_status urto_is_baked(const uint8_t* bytes, size_t size, urto_bool* baked) {
    URTO_CHECK(check_array(bytes, size), baked);
    return write_output(is_baked({bytes, size}), baked);
}

urto_status urto_atlas_read_baked(const uint8_t* bytes, size_t size, int64_t max_pixels,
                                  urto_atlas** atlas) {
    URTO_CHECK(check_array(bytes, size), check_range(max_pixels, INT64_MAX), atlas);
    return build_output(atlas, [&] {
        return read_baked({bytes, size}, max_pixels > 0 ? max_pixels : default_max_pixels);
    });
}

urto_status urto_atlas_write_baked(const urto_atlas* atlas, uint8_t* bytes, size_t capacity,
                                   size_t* count) {
    URTO_CHECK(atlas, check_array(bytes, capacity), count);
    return run_with_rollback([&] {
        const Result<std::vector<std::uint8_t>> file = write_baked(atlas->value);
        return file ? make_output_list(bytes, capacity, count).write_all(*file)
                    : report_error(file.error());
    });
}

urto_status urto_atlas_get_info(const urto_atlas* atlas, urto_atlas_info* info) {
    URTO_CHECK(atlas, info);
    *info = {get_length(atlas->value.frames), get_length(atlas->value.clips)};
    return URTO_OK;
}

urto_status urto_atlas_get_frame(const urto_atlas* atlas, int32_t frame, urto_frame_info* info) {
    URTO_CHECK(atlas, info);
    URTO_CHECK(check_range(frame, get_length(atlas->value.frames) - 1));
    const AtlasFrame& found = atlas->value.frames[frame];
    *info = {found.name.c_str(), to_c(found.origin), found.duration};
    return URTO_OK;
}

urto_status urto_atlas_get_clip(const urto_atlas* atlas, int32_t index, urto_clip* clip) {
    URTO_CHECK(atlas, clip);
    URTO_CHECK(check_range(index, get_length(atlas->value.clips) - 1));
    *clip = to_c(atlas->value.clips[index]);
    return URTO_OK;
}

urto_status urto_atlas_find(const urto_atlas* atlas, const char* name, int32_t* frame) {
    URTO_CHECK(atlas, name, frame);
    const AtlasFrame* found = atlas->value.find(name);
    if (found == nullptr) {
        return report_error(URTO_INVALID_ARGUMENT, {"the atlas has no frame named \"", name, "\""});
    }
    return write_output(found - atlas->value.frames.data(), frame);
}

urto_status urto_atlas_mask(const urto_atlas* atlas, int32_t frame, urto_mask** mask) {
    URTO_CHECK(atlas, mask);
    URTO_CHECK(check_range(frame, get_length(atlas->value.frames) - 1));
    return build_output(mask, [&] { return atlas->value.frames[frame].mask; });
}

urto_status urto_atlas_animation(const urto_atlas* atlas, urto_animation** animation) {
    URTO_CHECK(atlas, animation);
    return build_output(animation, [&] { return atlas->value.animation(); });
}
