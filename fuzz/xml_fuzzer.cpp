#include "load_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const int first = urto::fuzz::find_first_character({data, size});
    if (first != '<') return -1;
    urto::fuzz::load_input({data, size});
    return 0;
}
