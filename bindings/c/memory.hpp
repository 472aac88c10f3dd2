#pragma once

// In WebAssembly a failed allocation leaves the call as a JavaScript exception, without running
// destructors. So that a call that builds a new object leaks nothing, the module's allocator frees
// its blocks. Native builds unwind the stack instead.

namespace urto::capi {

#ifdef __wasm__
/// If an allocation fails while rollback is enabled, every block allocated since then is freed.
void set_rollback_enabled(bool enabled);
#else
inline void set_rollback_enabled(bool /*enabled*/) {}
#endif

}  // namespace urto::capi
