#pragma once

#include <dlfcn.h>

namespace troupe::formats {

/// A library that is loaded when it is first wanted, so that it slows no other command and need not be installed.
/// It is never unloaded.
class SharedLibrary {
public:
    explicit SharedLibrary(const char* name) : handle_(dlopen(name, RTLD_LAZY | RTLD_NODELETE)) {}

    /// Whether the library is there, with every function that has been asked for.
    [[nodiscard]] bool complete() const { return handle_ != nullptr; }

    template <typename Signature>
    [[nodiscard]] Signature* find(const char* name) {
        void* address = complete() ? dlsym(handle_, name) : nullptr;
        if (address == nullptr) handle_ = nullptr;
        return reinterpret_cast<Signature*>(address);
    }

private:
    void* handle_;
};

} // namespace troupe::formats
