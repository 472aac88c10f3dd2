#include "src/arrays.hpp"
#include "src/pixels.hpp"

namespace urto::python {

using assets::Asset;
using assets::Grid;
using assets::Limits;
using assets::Page;
using assets::Region;
using assets::TileLayer;
using assets::TileObject;

template <>
struct Convert<assets::Image> {
    static constexpr auto name = type_annotation<ByteArray>;
    static nb::object dump(const assets::Image& image) {
        if (image.pixels.empty()) return nb::none();
        return create_array<std::uint8_t>(
            [&](std::span<std::uint8_t> all) { std::ranges::copy(image.pixels, all.begin()); },
            image.height, image.width, 4);
    }
};

template <>
struct Convert<TileObject> {
    static constexpr auto name = const_name("urto._asset_values.TileObject");
    static constexpr const char* module_name = "urto._asset_values";
    static constexpr const char* class_name = "TileObject";
    static constexpr const char* field_names =
        "id, name, type, layer, visible, frame, pose, sprite";

    static nb::object dump(const TileObject& object) {
        const auto& [id, title, type, layer, visible, frame, pose, sprite] = object;
        return dump_tuple(get_record_class<TileObject>(), id, title, type, layer, visible, frame,
                          pose, make_sprite_object(sprite, pose));
    }
};

URTO_ENUM(assets::Format,
          "'image', 'aseprite', 'texture_packer', 'starling', 'libgdx', 'tiled_map', "
          "'tiled_tileset', 'baked'");
URTO_ASSET_RECORD(AtlasFrame, name, mask, origin, duration);
URTO_ASSET_RECORD(Atlas, frames, clips);
URTO_ASSET_RECORD(Page, path, width, height, opaque, image);
URTO_ASSET_RECORD(Region, page, area, quarter_turns, offset);
URTO_ASSET_RECORD(TileLayer, name, group, visible, properties, offset, tiles, frames);
URTO_ASSET_RECORD(Asset, format, atlas, layers, objects, pages, regions, notes);
URTO_ASSET_RECORD(Grid, width, height, margin, spacing);
URTO_ASSET_RECORD(Limits, file_bytes, image_pixels, total_pixels, text_bytes, text_values,
                  map_cells);
URTO_PYTHON_TYPE(ProgressCallback, "collections.abc.Callable[[int, int], object]");
URTO_PYTHON_TYPE(ReadCallback, "collections.abc.Callable[[str], urto._values.BytesLike | None]");

namespace {

using std::optional;
using std::filesystem::path;

/// Runs Python callbacks for the loader, and defers the first exception until the load returns.
class CallbackRunner {
  public:
    template <class Callback>
    void run(const Callback& callback) {
        if (exception_) return;
        try {
            callback();
        } catch (const nb::python_error&) {
            exception_ = std::current_exception();
        }
    }

    void rethrow_exception() const {
        if (exception_) std::rethrow_exception(exception_);
    }

  private:
    std::exception_ptr exception_;
};

Result<Asset> load_asset(const path& file, int threshold, optional<Color> key, int tolerance,
                         optional<PixelRect> area, Flag trim_antialiasing,
                         const optional<path>& image, optional<Grid> grid, Flag keep_images,
                         Flag apply_scale, const optional<ProgressCallback>& progress,
                         optional<Limits> limits, const optional<Bytes>& data,
                         const optional<ReadCallback>& read) {
    if (read && !data)
        fail(PyExc_TypeError, "read requires data, the bytes of the first file, but data is None");
    assets::LoadOptions options{.mask = {threshold, key, tolerance, area, trim_antialiasing},
                                .image = image.value_or(path()),
                                .grid = grid,
                                .keep_images = keep_images,
                                .limits = limits.value_or(Limits{})};
    options.apply_scale = apply_scale;
    CallbackRunner callbacks;
    if (progress) {
        options.progress = [&](int done, int total) {
            callbacks.run([&] { call(progress->object, dump(done), dump(total)); });
        };
    }
    const auto read_file = [&](const std::string& name) -> Result<Bytes> {
        optional<Bytes> bytes;
        if (read)
            callbacks.run([&] { bytes = load<optional<Bytes>>(call(read->object, dump(name))); });
        if (!bytes)
            return Error{ErrorCode::io, read ? "read returned None for this path"
                                             : "this file is needed, but read is None"};
        return *std::move(bytes);
    };
    const auto run_load = [&] {
        if (!data) return assets::load(file, options);
        const std::u8string name = file.generic_u8string();
        return assets::load({name.begin(), name.end()}, *data, read_file, options);
    };
    Result<Asset> asset = progress || read ? run_load() : run_without_gil(run_load);
    callbacks.rethrow_exception();
    return asset;
}

}  // namespace

void bind_assets(nb::module_& module) {
    module
        .def("load", &load_asset, "path"_a, nb::kw_only(), URTO_MASK_ARGUMENTS,
             "image"_a = nb::none(), "grid"_a = nb::none(), "keep_images"_a = false,
             "apply_scale"_a = true, "progress"_a = nb::none(), "limits"_a = nb::none(),
             "data"_a = nb::none(), "read"_a = nb::none(),
             "Loads an image, an atlas, a Tiled map or tileset, or a baked file.\n\n`image` "
             "replaces an atlas's page, and `grid` splits a plain image. `apply_scale` divides "
             "sizes by an atlas's scale. Given `data`, the file's bytes, no file is opened: "
             "`read(path)` returns the bytes of any other, or None.")
        .def(
            "load_image",
            [](const path& file, optional<Limits> limits) {
                return run_without_gil(
                    [&] { return assets::load_image(file, limits.value_or(Limits{})); });
            },
            "path"_a, "limits"_a = nb::none(), "An image file as RGBA of shape (height, width, 4).")
        .def(
            "decode_image",
            [](const Bytes& data, optional<Limits> limits) {
                return run_without_gil(
                    [&] { return assets::decode_image(data, limits.value_or(Limits{})); });
            },
            "data"_a, "limits"_a = nb::none(), "`load_image` for the bytes of a file.")
        .def(
            "save_png",
            [](const path& file, const ImageSource& image) {
                int threshold = 0;
                const Pixels pixels(image, {}, threshold);
                ImageView view = pixels.view();
                if (view.format == PixelFormat::alpha) view.format = PixelFormat::gray;
                return assets::save_png(file, view);
            },
            "path"_a, "image"_a, "Writes an array of 1 to 4 channels of uint8 as a PNG file.")
        .def("save_baked", &assets::save_baked, "path"_a, "atlas"_a, "Writes a `.urto` file.")
        .def("write_baked", &write_baked, "atlas"_a, "The bytes of a `.urto` file.")
        .def(
            "read_baked",
            [](const Bytes& data, std::int64_t max_pixels) { return read_baked(data, max_pixels); },
            "data"_a, "max_pixels"_a = default_max_pixels,
            "Reads the bytes of a `.urto` file, which need not be trusted.")
        .def(
            "is_baked", [](const Bytes& data) { return is_baked(data); }, "data"_a,
            "Whether the bytes start with the `.urto` signature.")
        .def("_get_default_limits",
             [] {
                 Limits limits;
                 return std::apply([](auto... all) { return std::vector{all...}; },
                                   Convert<Limits>::fields(limits));
             })
        .def(
            "_find_source_pixel",
            [](const Region& region, Pixel pixel) { return region.source_of(pixel); }, "region"_a,
            "pixel"_a);
}

}  // namespace urto::python
