#include "load_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto image = urto::assets::decode_image({data, size}, urto::fuzz::limits);
    if (image) urto::fuzz::require(urto::Mask::from_image(image->view()).ok());
    return 0;
}
