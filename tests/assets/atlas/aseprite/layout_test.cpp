#include <map>

#include "assets/atlas/aseprite/exporter.hpp"
#include "assets/temporary_directory.hpp"

namespace urto::test::aseprite {
namespace {

using ClipFrames = std::map<std::string, std::vector<int>>;

const Sprite hero{"hero",
                  16,
                  {{"idle", 0, 2},
                   {"attack", 3, 7},
                   {"windup", 4, 5},
                   {"attack 2", 8, 8},
                   {"fall", 9, 10},
                   {"run2", 12, 15}},
                  {1, 6, 12}};
const Sprite enemy{"enemy 2", 5, {{"idle", 0, 1}, {"bite", 2, 4}}, {3}};

ClipFrames get_clip_frames(const assets::Asset& asset) {
    ClipFrames clips;
    for (const Clip& clip : asset.atlas.clips) clips[clip.name] = clip.frames;
    return clips;
}

/// The clips that follow from the source of each sample.
ClipFrames compute_expected_clips(const std::vector<Sprite>& sprites,
                                  const ExportOptions& options) {
    const std::vector<Sample> samples = capture_samples(sprites, options);
    ClipFrames clips;
    for (int i = 0; i < std::ssize(sprites); ++i) {
        for (const Tag& tag : sprites[i].tags) {
            ClipFrames frames_by_layer;
            for (int k = 0; k < std::ssize(samples); ++k) {
                const Sample& sample = samples[k];
                if (sample.sprite != i || sample.frame < tag.from || sample.frame > tag.to)
                    continue;
                const Tag* item = sample.item_tag;
                const bool is_nested = item != nullptr && !options.tag.empty() &&
                                       item->from <= tag.from && item->to >= tag.to;
                if (item == nullptr || item == &tag || is_nested) {
                    frames_by_layer[sample.layer].push_back(k);
                }
            }
            for (const auto& [layer, frames] : frames_by_layer) {
                std::string name = format_name(
                    options.tagname_format, {{"{title}", sprites[i].title}, {"{tag}", tag.name}});
                if (!layer.empty()) name += " (" + layer + ")";
                clips[clips.contains(name) ? name + "#2" : name] = frames;
            }
        }
    }
    return clips;
}

class AsepriteSheet : public testing::Test {
  protected:
    AsepriteSheet() { directory.write_png("page.png", "#."); }

    assets::Asset load_export(const std::vector<Sprite>& sprites,
                              const ExportOptions& options) const {
        return directory.load_text("sheet.json", write_json(sprites, options));
    }

    static std::string join_notes(const assets::Asset& asset) {
        std::string text;
        for (const std::string& note : asset.notes) text += note + "\n";
        return text;
    }

    /// With `allow_omissions`, a clip or pivot may be absent if a note says so, but never wrong.
    void expect_source_data(const std::vector<Sprite>& sprites, const ExportOptions& options,
                            bool allow_omissions = false) const {
        const assets::Asset asset = load_export(sprites, options);
        const std::vector<Sample> samples = capture_samples(sprites, options);
        std::string trace = join_notes(asset) + options.tagname_format;
        for (const Sample& sample : samples) trace += " | " + sample.name;
        SCOPED_TRACE(trace);

        const ClipFrames actual = get_clip_frames(asset);
        ClipFrames expected = compute_expected_clips(sprites, options);
        if (allow_omissions) {
            std::erase_if(expected, [&](const auto& clip) {
                const std::string tag = clip.first.substr(0, clip.first.find(" ("));
                return !actual.contains(clip.first) && join_notes(asset).contains('"' + tag + '"');
            });
        }
        EXPECT_EQ(actual, expected);
        ASSERT_EQ(asset.atlas.frames.size(), samples.size());
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const Vec2 origin = asset.atlas.frames[i].origin;
            if (allow_omissions && origin == Vec2{} &&
                join_notes(asset).contains("pivots left out")) {
                continue;
            }
            ASSERT_EQ(origin, get_pivot(samples[i].sprite, samples[i].frame)) << samples[i].name;
        }
    }

    /// Every combination of the boolean options, with and without `--tag`.
    static std::vector<ExportOptions> list_option_combinations() {
        std::vector<ExportOptions> combinations;
        for (int bits = 0; bits < 32; ++bits) {
            const auto is_set = [&](int bit) { return (bits >> bit & 1) != 0; };
            ExportOptions options{is_set(0), is_set(1), is_set(2), is_set(3), is_set(4)};
            combinations.push_back(options);
            options.tag = "attack";
            if (!options.split_tags) combinations.push_back(options);
        }
        return combinations;
    }

    TemporaryDirectory directory;
};

TEST_F(AsepriteSheet, DefaultNamesGiveSourceClipsAndPivots) {
    for (const ExportOptions& options : list_option_combinations()) {
        expect_source_data({hero}, options);
        expect_source_data({hero, enemy}, options);
        expect_source_data({enemy, hero}, options);
    }
}

TEST_F(AsepriteSheet, CustomFilenameFormatsGiveSourceClipsAndPivots) {
    for (ExportOptions options : list_option_combinations()) {
        for (const char* format :
             {"{title}_{layer}_{tag}_{tagframe}", "{title}/{layer}/{tag}:{frame}",
              "{title}-{layer}-{tag}-{frame001}.png"}) {
            options.filename_format = format;
            expect_source_data({hero}, options);
            expect_source_data({hero, enemy}, options);
        }
    }
}

TEST_F(AsepriteSheet, FormatsWithoutTagsGiveSourceClipsAndPivots) {
    for (const bool ignore_empty : {false, true}) {
        for (const char* format :
             {"{frame}", "{frame001}", "{title}{frame}.{extension}", "{frame}_v2"}) {
            expect_source_data({hero}, {.ignore_empty = ignore_empty, .filename_format = format});
        }
        expect_source_data({hero, enemy},
                           {.ignore_empty = ignore_empty, .filename_format = "{title}_{frame}"});
        expect_source_data(
            {hero, enemy},
            {.ignore_empty = ignore_empty, .is_array = true, .filename_format = "{frame}"});
        expect_source_data({hero}, {.ignore_empty = ignore_empty,
                                    .split_layers = true,
                                    .filename_format = "{frame}-{layer}"});
    }
}

TEST_F(AsepriteSheet, PlainExportsLoadWithoutNotesInAnyFormat) {
    for (const char* format :
         {"", "{title}", "{tag}", "{tagframe}", "{tag}{tagframe}", "{tag} {tagframe}.{extension}",
          "{title} {tag} {frame}.{extension}", "{title} #{tag} {frame}.{extension}",
          "{title} ({frame}).{extension}", "{frame001}"}) {
        const ExportOptions options{.is_array = true, .filename_format = format};
        expect_source_data({hero}, options);
        EXPECT_EQ(join_notes(load_export({hero}, options)), "") << format;
    }
    // With no separators, tag "run2" and frame 12 read as 212, which is noted.
    expect_source_data({hero}, {.filename_format = "{title}{tag}{frame}"});
}

TEST_F(AsepriteSheet, CustomTagnameFormatsGiveSourceClipsAndPivots) {
    for (ExportOptions options : list_option_combinations()) {
        for (const char* format : {"{title}_{tag}", "anim/{tag}"}) {
            options.tagname_format = format;
            expect_source_data({hero, enemy}, options);
        }
    }
}

TEST_F(AsepriteSheet, TagsOfOneNameStaySeparate) {
    const Sprite sprite{"a", 7, {{"fall", 0, 1}, {"run", 2, 3}, {"fall", 4, 6}}, {5}};
    for (const char* format : {"", "{tag}_{tagframe}", "{tag}:{frame}"}) {
        for (const bool split_tags : {false, true}) {
            expect_source_data({sprite}, {.ignore_empty = true,
                                          .split_tags = split_tags,
                                          .is_array = true,
                                          .filename_format = format});
        }
    }
}

TEST_F(AsepriteSheet, FrameRangeGivesNoWrongClipOrPivot) {
    const Sprite sprite{"a", 9, {{"idle", 0, 2}, {"run", 3, 5}, {"jump", 6, 8}}};
    for (int first = 0; first < 9; ++first) {
        for (int last = first; last < 9; ++last) {
            for (const bool is_split : {false, true}) {
                expect_source_data({sprite},
                                   {.split_tags = is_split,
                                    .split_layers = first % 2 == 0,
                                    .frame_range = std::pair(first, last)},
                                   true);
            }
        }
    }
    expect_source_data({sprite},
                       {.frame_range = std::pair(1, 7), .filename_format = "{tag}:{frame}"});
}

TEST_F(AsepriteSheet, OmittedFirstAndLastFramesKeepIndices) {
    const std::vector<Tag> tags{{"idle", 0, 1}, {"fade", 2, 5}};
    expect_source_data({{"a", 6, tags, {0}}}, {.ignore_empty = true});
    expect_source_data({{"a", 6, tags, {3, 5}}}, {.ignore_empty = true});
    expect_source_data({{"a", 6, tags, {0, 1}}}, {.ignore_empty = true});
    expect_source_data({{"a", 6, tags, {5}}}, {.ignore_empty = true, .split_tags = true});
    expect_source_data({{"a", 3, {tags[0]}, {0}}},
                       {.ignore_empty = true, .filename_format = "{tag}_{frame}"});
    // Indistinguishable from --frame-range 1,5.
    const assets::Asset asset = load_export({{"a", 6, tags, {5}}}, {.ignore_empty = true});
    EXPECT_EQ(asset.atlas.frames.size(), 5);
    EXPECT_TRUE(asset.atlas.clips.empty());
    EXPECT_PRED2(contains, join_notes(asset), R"(frames: "idle", "fade")");
}

TEST_F(AsepriteSheet, TagOfUnknownSpriteIsOmittedWithNote) {
    const std::vector<Sprite> sprites{{"a", 2}, {"b", 2, {{"run", 0, 1}}}};
    const assets::Asset asset = load_export(sprites, {});
    EXPECT_TRUE(asset.atlas.clips.empty());
    EXPECT_PRED2(contains, join_notes(asset), "\"run\"");
    expect_source_data(sprites, {.tagname_format = "{title} {tag}"});
    expect_source_data(sprites, {.split_tags = true});
    expect_source_data({{"a", 1}, sprites[1]}, {});
    expect_source_data({{"a", 4, {{"bite", 0, 3}}}, sprites[1]}, {});
    expect_source_data({{"a", 2, {{"bite", 0, 1}}}, sprites[1]}, {});
    expect_source_data({{"a", 1}, {"b", 1}}, {});
}

TEST_F(AsepriteSheet, PivotOfUnknownSpriteIsOmittedWithNote) {
    const std::string json = write_json({{"a", 2}, {"b", 2}, {"c", 2}}, {});
    const assets::Asset asset = directory.load_text(
        "sheet.json", replace_first(replace_first(json, R"("pivot", "keys")", R"("box", "x")"),
                                    R"("name": "pivot")", R"("name": "feet")"));
    for (const AtlasFrame& frame : asset.atlas.frames) EXPECT_EQ(frame.origin, Vec2{});
    EXPECT_PRED2(contains, join_notes(asset), "pivots left out");
}

}  // namespace
}  // namespace urto::test::aseprite
