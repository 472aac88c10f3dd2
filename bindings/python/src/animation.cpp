#include "src/pixels.hpp"

namespace urto::python {

URTO_RECORD(AnimationFrame, mask, origin, duration);
URTO_PYTHON_TYPE(FrameOrMask, "urto._values.AnimationFrame | Mask");

namespace {

using std::optional;

std::vector<AnimationFrame> load_frames(const std::vector<FrameOrMask>& argument) {
    if (argument.size() > Animation::max_frames) {
        fail({ErrorCode::too_large, std::format("frames has {} entries, but the limit is {}",
                                                argument.size(), Animation::max_frames)});
    }
    std::vector<AnimationFrame> frames;
    frames.reserve(argument.size());
    for (const FrameOrMask& frame : argument) {
        const Mask* mask = find_instance<Mask>(frame.object);
        frames.push_back(mask != nullptr ? AnimationFrame{*mask}
                                         : load<AnimationFrame>(frame.object));
    }
    return frames;
}

#define URTO_SHEET_ARGUMENTS                                                                   \
    "margin"_a = 0, "spacing"_a = 0, "origin"_a = make_default_pair(0, 0), "duration"_a = 0.1, \
    "clips"_a = nb::tuple(), URTO_MASK_ARGUMENTS

void bind_sheets(nb::class_<Animation>& animation) {
    animation
        .def_static(
            "from_sheet",
            [](const ImageSource& source, Pixel size, int count, int margin, int spacing,
               Vec2 origin, double duration, const std::vector<Clip>& clips, int threshold,
               optional<Color> key, int tolerance, optional<PixelRect> area,
               Flag trim_antialiasing) {
                const Pixels pixels(source, {}, threshold);
                return Animation::from_sheet(pixels.view(),
                                             {size.x,
                                              size.y,
                                              margin,
                                              spacing,
                                              count,
                                              origin,
                                              duration,
                                              {threshold, key, tolerance, area, trim_antialiasing},
                                              clips});
            },
            "source"_a, "frame_size"_a, nb::kw_only(), "count"_a = 0, URTO_SHEET_ARGUMENTS,
            "Splits an image into frames in row-major order: `count` of them, or all that fit.")
        .def_static(
            "from_strip",
            [](const ImageSource& source, int count, int margin, int spacing, Vec2 origin,
               double duration, const std::vector<Clip>& clips, int threshold, optional<Color> key,
               int tolerance, optional<PixelRect> area, Flag trim_antialiasing) {
                const Pixels pixels(source, {}, threshold);
                return Animation::from_strip(pixels.view(), count,
                                             {0,
                                              0,
                                              margin,
                                              spacing,
                                              0,
                                              origin,
                                              duration,
                                              {threshold, key, tolerance, area, trim_antialiasing},
                                              clips});
            },
            "source"_a, "count"_a, nb::kw_only(), URTO_SHEET_ARGUMENTS,
            "Splits an image into one row of `count` frames of equal width.");
}

ReadOnlyRecords<std::vector<AnimationFrame>> copy_frames(const Animation& self) {
    std::vector<AnimationFrame> frames;
    frames.reserve(static_cast<std::size_t>(self.frame_count()));
    for (int i = 0; i < self.frame_count(); ++i)
        frames.push_back({self.mask(i), self.origin(i), self.duration(i)});
    return {std::move(frames)};
}

void bind_playback(nb::class_<Animation>& animation) {
    animation
        .def(
            "play", [](Animation& self, const std::string& clip) { return self.play(clip); },
            "clip"_a, "Starts a clip, unless it is the one playing and has not finished.")
        .def("restart", &Animation::restart, "Seeks to the start of the current clip.")
        .def("advance", &Animation::advance, "seconds"_a, "Advances the playback time.")
        .def_prop_rw(
            "frame", &Animation::frame,
            [](Animation& self, int frame) { check(self.set_frame(frame)); },
            "The index of the current frame.")
        .def_prop_ro(
            "clip",
            [](const Animation& self) {
                return ReadOnlyRecords{self.clip() != nullptr ? optional(*self.clip())
                                                              : std::nullopt};
            },
            "The clip that is playing; None when looping over all frames.")
        .def_prop_ro("finished", &Animation::finished,
                     "Whether the clip has completed all its repeats.")
        .def_prop_ro("time", &Animation::time,
                     "The playback position in the current clip, in seconds.")
        .def("sprite",
             with_pose<const Animation&>([](const Animation& self, const PoseArguments& argument) {
                 Pose pose = argument.apply_to_pose();
                 const Sprite sprite = self.sprite(pose);
                 pose.origin += self.origin(self.frame());
                 return SpriteObject{sprite, pose, {}};
             }),
             URTO_POSE_ARGUMENTS, "The current frame, with its origin added to the pose's.");
}

}  // namespace

void bind_animation(nb::module_& module) {
    auto animation = bind_class<Animation>(
        module, "Animation",
        "Frames, clips and a playback position. It loops over all frames until a clip is played.");
    animation
        .def(
            "__init__",
            [](Animation* self, const std::vector<FrameOrMask>& frames, std::vector<Clip> clips) {
                new (self) Animation(
                    unwrap(Animation::from_frames(load_frames(frames), std::move(clips))));
            },
            "frames"_a, "clips"_a = nb::tuple(), "The animation takes copies of the masks.")
        .def(
            "copy", [](const Animation& self) { return self; },
            "An animation of the same frames with an independent playback position.")
        .def_prop_ro("frame_count", &Animation::frame_count)
        .def("frames", &copy_frames, "Read-only copies of all the frames.")
        .def(
            "mask",
            [](const Animation& self, optional<int> frame) {
                return ReadOnly{self.mask(frame.value_or(self.frame()))};
            },
            "frame"_a = nb::none(),
            "A read-only copy of a frame's mask; by default that of the current frame.")
        .def("origin", &Animation::origin, "frame"_a, "A frame's own origin.")
        .def("duration", &Animation::duration, "frame"_a, "A frame's duration, in seconds.")
        .def_prop_ro(
            "clips",
            [](const Animation& self) {
                return ReadOnlyRecords{std::vector(self.clips().begin(), self.clips().end())};
            })
        .def(
            "union_mask",
            [](const Animation& self, const optional<std::string>& clip) {
                return clip ? self.union_mask(*clip) : self.union_mask();
            },
            "clip"_a = nb::none(), "A mask that covers every frame, or every frame of a clip.");
    bind_sheets(animation);
    bind_playback(animation);
}

}  // namespace urto::python
