#include "capi/handles.hpp"

// The runtime's troupe_draw. A library that links capi_draw has that one instead.
TroupeStatus troupe_draw(TroupeWorld* world, const TroupeViewDef*, const TroupeFrame** frame) {
    using namespace troupe::capi;
    clear(frame);
    return reading(world, [](WorldBody& body) {
        return body.fail(TROUPE_UNSUPPORTED, "this library cannot draw: use libtroupe-present in place of libtroupe");
    });
}
