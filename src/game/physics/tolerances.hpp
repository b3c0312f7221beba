// The distance tolerances of collision detection and response, in pixels. Recorded replays depend on their values.
#pragma once

namespace lutin::detail {

/// The rounding error that a sweep tolerates. Every penetration tolerance derives from it.
inline constexpr double epsilon = 1e-6;
/// A shallower penetration is a contact. A sweep ignores a shape that the box starts deeper in, so depenetration
/// resolves that overlap.
inline constexpr double max_contact_depth = 2 * epsilon;
/// `max_contact_depth` for tests that round differently from the overlap test. The margin leaves no depth that is
/// neither a contact nor an overlap.
inline constexpr double skin_width = 1.5 * max_contact_depth;
/// A body that is at most this far above a floor is grounded.
inline constexpr double ground_probe_distance = 1e-3;

}  // namespace lutin::detail
