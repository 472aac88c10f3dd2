#ifndef URTO_C_ANNOTATIONS_H
#define URTO_C_ANNOTATIONS_H

// The contract of each pointer in the C API. These macros expand to nothing: the binding generator
// reads them from the source text, and records them in api.json.

// Direction. Every pointer parameter has one of these, or URTO_CONTEXT.

/// The call reads it, and does not keep the pointer.
#define URTO_IN
/// The call writes it on success.
#define URTO_OUT
/// The call reads and modifies it.
#define URTO_INOUT
/// An opaque pointer that is only passed to the caller's callbacks. It may be null.
#define URTO_CONTEXT

// Ownership. Every handle that a call outputs, and every pointer that it returns, has one of these.

/// Ownership is transferred: an output handle is the caller's to pass to `urto_destroy`.
#define URTO_OWNED
/// Ownership stays with whoever supplied the pointer.
#define URTO_BORROWED

/// It may be null. Other pointers may not, except arrays of length 0.
#define URTO_NULLABLE
/// A NUL-terminated UTF-8 string.
#define URTO_STRING
/// An array whose length is the parameter or field `count`.
#define URTO_ARRAY(count)
/// An output array of `capacity` elements. `*count` receives the total number of results.
#define URTO_LIST(capacity, count)
/// The handle types that a `urto_handle` parameter accepts.
#define URTO_KINDS(...)

/// A field that applies only if the field `flag` is true.
#define URTO_OPTIONAL(flag)
/// The field that is false if its struct holds no result.
#define URTO_FOUND
/// The function that returns the default value of a struct.
#define URTO_DEFAULTS

#endif
