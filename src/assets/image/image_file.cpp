#include <urto/assets/image_file.hpp>

#include "assets/io/error_state.hpp"
#include "assets/io/files.hpp"

namespace urto::assets {

Result<Image> load_image(const std::filesystem::path& path, const Limits& limits) {
    const auto bytes = detail::read_file(path, limits.file_bytes);
    auto image = bytes ? decode_image(*bytes, limits) : bytes.error();
    if (!image) return detail::add_context(detail::to_utf8(path), image.error());
    return image;
}

Result<Mask> load_mask(const std::filesystem::path& path, const MaskOptions& options,
                       const Limits& limits) {
    const auto image = load_image(path, limits);
    if (!image) return image.error();
    auto mask = Mask::from_image(image->view(), options);
    if (!mask) return detail::add_context(detail::to_utf8(path), mask.error());
    return mask;
}

Status save_png(const std::filesystem::path& path, const ImageView& image) {
    return detail::save_file(path, encode_png(image), detail::OutputFormat::png);
}

}  // namespace urto::assets
