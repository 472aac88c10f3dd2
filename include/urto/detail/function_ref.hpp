#pragma once

#include <type_traits>
#include <utility>

namespace urto::detail {

template <class Signature>
class FunctionRef;

/// A callback parameter that neither owns nor allocates.
template <class R, class... Args>
class FunctionRef<R(Args...)> {
  public:
    template <class F>
        requires(!std::is_same_v<F, FunctionRef> && std::is_invocable_r_v<R, const F&, Args...>)
    FunctionRef(const F& function)
        : function_(&function), call_([](const void* erased, Args... args) -> R {
              return (*static_cast<const F*>(erased))(std::forward<Args>(args)...);
          }) {}

    R operator()(Args... args) const { return call_(function_, std::forward<Args>(args)...); }

  private:
    const void* function_;
    R (*call_)(const void*, Args...);
};

}  // namespace urto::detail
