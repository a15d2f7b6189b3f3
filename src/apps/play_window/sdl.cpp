#include "apps/play_window/sdl.hpp"

#include <dlfcn.h>

namespace troupe::play {

namespace {

#ifdef __APPLE__
constexpr const char* sdlLibrary = "libSDL2-2.0.0.dylib";
#else
constexpr const char* sdlLibrary = "libSDL2-2.0.so.0";
#endif

Sdl loadSdl() {
    Sdl loaded;
    void* library = dlopen(sdlLibrary, RTLD_LAZY);
    loaded.complete = library != nullptr;
    const auto find = [&]<typename Function>(Function*& function, const char* name) {
        if (loaded.complete) function = reinterpret_cast<Function*>(dlsym(library, name));
        loaded.complete = function != nullptr;
    };
#define TROUPE_FIND(name) find(loaded.name, "SDL_" #name);
    TROUPE_SDL_FUNCTIONS(TROUPE_FIND)
#undef TROUPE_FIND
    return loaded;
}

} // namespace

const Sdl& sdl() {
    static const Sdl loaded = loadSdl();
    return loaded;
}

} // namespace troupe::play
