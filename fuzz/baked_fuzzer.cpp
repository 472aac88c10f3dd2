#include <cstdlib>

#include <urto/baked.hpp>

#include "baked/format.hpp"

namespace {

void store_uint32(std::uint8_t* to, std::size_t value) {
    for (int i = 0; i < 4; ++i) to[i] = static_cast<std::uint8_t>(value >> (8 * i));
}

void read_and_rewrite(std::span<const std::uint8_t> file) {
    const auto atlas = urto::read_baked(file, 1 << 18);
    if (!atlas) return;
    if (urto::read_baked(urto::write_baked(*atlas).value()).value() != *atlas) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::vector<std::uint8_t> file(data, data + size);
    read_and_rewrite(file);
    if (size < 16) return 0;
    // With its length and checksum recomputed, a mutated file passes the header validation.
    store_uint32(&file[8], size);
    store_uint32(&file[size - 4], urto::detail::baked::Crc32()({file.data(), size - 4}));
    read_and_rewrite(file);
    return 0;
}
