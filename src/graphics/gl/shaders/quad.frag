// Shades a pixel of any quad. Each LEVEL has more features and is slower. Level 0 has colors, images and hard clips,
// which covers most draws. Level 1 adds gradients, patterns, soft clips, tiled images and triangles. Level 2 adds blend
// modes.

flat in uvec4 links;
flat in vec4 to_unit;
flat in vec4 origin;
flat in vec4 pixel_bounds;
flat in vec4 source;
flat in vec4 texels;
flat in vec4 tint;
flat in vec4 flash;

out vec4 result;

// Coverage

float get_shape_coverage(uint shape) {
  uvec2 pixel = uvec2(gl_FragCoord.xy);
  uvec4 grid = read_record(shape);  // The position and size of the shape's grid, in blocks.
  uvec2 cell = (pixel >> uvec2(4, 5)) - grid.xy;
  if (cell.x >= grid.z || cell.y >= grid.w) return 0.0;
  uvec4 block = read_record(shape + 1u + cell.y * grid.z + cell.x);
  uint row = pixel.y & 31u;
  if ((block.y >> row & 1u) != 0u) return 1.0;
  if ((block.x >> row & 1u) == 0u) return 0.0;
  uvec4 levels = read_record(block.z + row);
  uvec2 pair = (pixel.x & 8u) == 0u ? levels.xy : levels.zw;
  return float(((pixel.x & 4u) == 0u ? pair.x : pair.y) >> 8u * (pixel.x & 3u) & 255u) / 255.0;
}

// The pixel's area beyond each of two sides, minus 0.5. It matches SlabArea in the CPU renderer.
vec2 get_area_beyond(vec2 depth, vec2 slant) {
  vec2 corner = max(slant / 2.0 - abs(abs(depth) - 0.5), 0.0);
  return clamp(depth, -0.5, 0.5) - sign(depth) * corner * corner / max(2.0 * slant, 1e-6);
}

float get_box_coverage(vec2 unit) {
  // The normals of the sides. An image's border uses distance-based coverage.
  bool is_image = get_source(links.x) == SOURCE_IMAGE;
  vec2 x = is_image ? vec2(1.0) : abs(to_unit.xy) * origin.zw;
  vec2 y = is_image ? vec2(0.0) : abs(to_unit.zw) * origin.zw;
  vec2 widths = origin.zw / max(x, y);
  vec2 slant = min(x, y) / max(x, y);
  vec2 fraction = get_area_beyond(unit * widths, slant) - get_area_beyond(unit * widths - widths, slant);
  return fraction.x * fraction.y;
}

float get_disc_coverage(vec2 unit) {
  float radius = origin.z / 2.0;
  vec2 offset = (unit - 0.5) * origin.z;
  float fraction = saturate(0.5 + (radius * radius - dot(offset, offset)) / origin.z);
  return radius < 1.0 ? fraction * 4.0 * radius / ((radius + 1.0) * (radius + 1.0)) : fraction;
}

// Images

// Without smoothing, a pixel center exactly between two texels selects the lower one.
const float tie_bias = 1.0 / 512.0;

vec4 sample_linear(sampler2D from, vec2 point) { return textureLod(from, point / vec2(textureSize(from, 0)), 0.0); }

#if LEVEL > 0

vec4 fetch_texel(ivec2 position) {
  if (get_storage(links.x) == STORAGE_ATLAS) return texelFetch(atlas, position, 0);
  if (get_storage(links.x) == STORAGE_IMAGE) return texelFetch(image, position, 0);
  ivec2 side = textureSize(tiles, 0).xy;
  return texelFetch(tiles, ivec3(position % side, position.y / side.y * int(links.x >> BRUSH_TILE_COLUMNS_SHIFT) + position.x / side.x), 0);
}

// `position` is relative to the corner of `texels`. Each axis repeats or is clamped.
vec4 fetch_wrapped(vec2 position, bvec2 repeats) {
  vec2 size = texels.zw - texels.xy;
  position = mix(position, position - size * floor((position + 0.5) / size), repeats);
  return fetch_texel(ivec2(texels.xy + clamp(position, vec2(0.0), size - 1.0)));
}

vec4 sample_wrapped(vec2 point, bvec2 repeats) {
  if ((links.x & BRUSH_SMOOTH_FLAG) == 0u) return fetch_wrapped(floor(point - tie_bias), repeats);
  vec2 first = floor(point - 0.5);
  vec2 t = point - 0.5 - first;
  return mix(mix(fetch_wrapped(first, repeats), fetch_wrapped(first + vec2(1, 0), repeats), t.x),
             mix(fetch_wrapped(first + vec2(0, 1), repeats), fetch_wrapped(first + 1.0, repeats), t.x), t.y);
}

#endif

vec4 get_image_color(vec2 unit) {
  vec2 point = source.xy + unit * source.zw;
  if ((links.x & BRUSH_SMOOTH_FLAG) == 0u) point = floor(point - tie_bias) + 0.5;
#if LEVEL > 0
  if (get_storage(links.x) == STORAGE_TILES) return sample_wrapped(point, bvec2(false));
#endif
  // Rounded to the sampler's precision before the atlas offset is added, so the result does not depend on that offset.
  point = clamp(floor(point * 256.0 + 0.5) / 256.0 + texels.xy, texels.xy + 0.5, texels.zw - 0.5);
  if (get_storage(links.x) == STORAGE_ATLAS) return sample_linear(atlas, point);
  return sample_linear(image, point);
}

#if LEVEL > 0

// Gradients and patterns

vec4 get_stop_color(uvec2 stops, float t) {
  uint first = stops.x;
  uint last = first + stops.y - 1u;
  uint after = first;  // Becomes the first stop past t.
  for (uint end = last + 1u; after < end;) {
    uint middle = (after + end) / 2u;
    if (read_floats(middle).x <= t) after = middle + 1u; else end = middle;
  }
  uvec4 from = read_record(max(after, first + 1u) - 1u);
  uvec4 to = read_record(min(after, last));
  float start = uintBitsToFloat(from.x);
  float span = uintBitsToFloat(to.x) - start;
  return premultiply(mix(unpack_color(from.y), unpack_color(to.y), span > 0.0 ? (t - start) / span : 0.0));
}

// The largest t for which the point is on the circle of center t * step and radius + t * growth, if that is positive.
vec4 get_radial_color(uvec2 stops, vec2 point, vec4 circles, float a) {
  float radius = circles.z;
  float radius_step = circles.w;
  float b = dot(point, circles.xy) + radius * radius_step;
  float c = dot(point, point) - radius * radius;
  float discriminant = b * b - a * c;
  if (discriminant < 0.0 || (a == 0.0 && b == 0.0)) return vec4(0.0);
  // This form loses no precision when a is near 0.
  float q = b + (b < 0.0 ? -1.0 : 1.0) * sqrt(discriminant);
  float near = q == 0.0 ? 0.0 : c / q;
  float far = a == 0.0 ? near : q / a;
  float t = radius + max(near, far) * radius_step >= 0.0 ? max(near, far) : min(near, far);
  return radius + t * radius_step >= 0.0 ? get_stop_color(stops, t) : vec4(0.0);
}

vec4 get_shader_color(uint shader) {
  vec4 to_paint = read_floats(shader);
  vec4 translation = read_floats(shader + 1u);
  uvec4 counts = read_record(shader + 2u);
  vec2 point = mat2(to_paint) * gl_FragCoord.xy + translation.xy;
  uint flags = get_source(links.x);
  if (flags == SOURCE_LINEAR) return get_stop_color(counts.xy, point.x);
  if (flags == SOURCE_RADIAL) return get_radial_color(counts.xy, point, read_floats(shader + 3u), translation.z);
  if (flags != SOURCE_PATTERN) return get_stop_color(counts.xy, point == vec2(0.0) ? 0.0 : fract(atan(point.y, point.x) / 6.2831853));

  bvec2 repeats = bvec2(counts.zw);
  vec2 size = texels.zw - texels.xy;
  bool smoothed = (links.x & BRUSH_SMOOTH_FLAG) != 0u;
  // Outside a non-repeating edge the pattern is transparent.
  vec2 inside = smoothed ? clamp(min(point, size - point) + 0.5, 0.0, 1.0) : step(0.0, point - tie_bias) - step(size, point - tie_bias);
  inside = mix(inside, vec2(1.0), repeats);
  return sample_wrapped(point, repeats) * inside.x * inside.y;
}

#endif
#if LEVEL > 1

// The blend modes of "Compositing and Blending Level 1"

float get_luminosity(vec3 c) { return dot(c, vec3(0.3, 0.59, 0.11)); }
float get_min_channel(vec3 c) { return min(c.r, min(c.g, c.b)); }
float get_max_channel(vec3 c) { return max(c.r, max(c.g, c.b)); }

vec3 set_luminosity(vec3 c, float l) {
  c += l - get_luminosity(c);
  float low = get_min_channel(c);
  float high = get_max_channel(c);
  if (low < 0.0) c = l + (c - l) * l / max(l - low, 1e-6);
  if (high > 1.0) c = l + (c - l) * (1.0 - l) / max(high - l, 1e-6);
  return c;
}

vec3 copy_saturation(vec3 c, vec3 reference) {
  float range = get_max_channel(c) - get_min_channel(c);
  return range > 1e-5 ? (c - get_min_channel(c)) * (get_max_channel(reference) - get_min_channel(reference)) / range : vec3(0.0);
}

vec3 hard_light(vec3 b, vec3 s) { return mix(2.0 * b * s, 1.0 - 2.0 * (1.0 - b) * (1.0 - s), step(0.5, s)); }

vec3 soft_light(vec3 b, vec3 s) {
  vec3 lighter = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), step(0.25, b));
  return b + (2.0 * s - 1.0) * mix(b * (1.0 - b), lighter - b, step(0.5, s));
}

// `mode` is a Composite value.
vec3 blend(uint mode, vec3 b, vec3 s) {
  if (mode == BLEND_MULTIPLY) return b * s;
  if (mode == BLEND_OVERLAY) return hard_light(s, b);
  if (mode == BLEND_DARKEN) return min(b, s);
  if (mode == BLEND_LIGHTEN) return max(b, s);
  if (mode == BLEND_COLOR_DODGE) return min(b / max(1.0 - s, 1e-6), 1.0);
  if (mode == BLEND_COLOR_BURN) return 1.0 - min(max(1.0 - b - 1e-6, 0.0) / max(s, 1e-6), 1.0);
  if (mode == BLEND_HARD_LIGHT) return hard_light(b, s);
  if (mode == BLEND_SOFT_LIGHT) return soft_light(b, s);
  if (mode == BLEND_DIFFERENCE) return abs(b - s);
  if (mode == BLEND_EXCLUSION) return b + s - 2.0 * b * s;
  if (mode == BLEND_HUE) return set_luminosity(copy_saturation(s, b), get_luminosity(b));
  if (mode == BLEND_SATURATION) return set_luminosity(copy_saturation(b, s), get_luminosity(b));
  if (mode == BLEND_COLOR) return set_luminosity(s, get_luminosity(b));
  return set_luminosity(b, get_luminosity(s));
}

vec4 blend_with_backdrop(uint mode, vec4 s) {
  vec4 b = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
  vec4 mixed_color = vec4(blend(mode, min(unpremultiply(b).rgb, 1.0), min(s.rgb / s.a, 1.0)), 1.0);
  return s * (1.0 - b.a) + b * (1.0 - s.a) + mixed_color * s.a * b.a;
}

#endif

void main() {
  vec2 pixel = gl_FragCoord.xy;
  vec2 unit = mat2(to_unit) * (pixel - origin.xy);
  uint primitive_type = get_primitive_type(links.x);

  float coverage = 1.0;
  bool is_in_bounds = all(greaterThan(pixel, pixel_bounds.xy)) && all(lessThan(pixel, pixel_bounds.zw));
  if ((links.x & BRUSH_ANTIALIASED_FLAG) != 0u) {
    coverage = is_in_bounds ? get_box_coverage(unit) : 0.0;
  } else if (primitive_type == PRIMITIVE_DISC) {
    coverage = get_disc_coverage(unit);
  } else if (primitive_type == PRIMITIVE_SHAPE) {
    coverage = get_shape_coverage(links.y);
  }

  vec4 color = tint;
#if LEVEL > 0
  if (primitive_type == PRIMITIVE_TRIANGLE) {
    if (!is_in_bounds) discard;
    vec3 weights = vec3(1.0 - unit.x - unit.y, unit);
    uvec4 colors = read_record(links.y + 2u);
    color = clamp(mat3x4(unpack_color(colors.x), unpack_color(colors.y), unpack_color(colors.z)) * weights, 0.0, 1.0);
    unit = vec2(dot(read_floats(links.y).xyz, weights), dot(read_floats(links.y + 1u).xyz, weights));
  }
#endif
  if (get_source(links.x) == SOURCE_IMAGE) {
    color *= get_image_color(unit);
    color.rgb = color.rgb * (1.0 - flash.a) + flash.rgb * color.a;
  }

#if LEVEL > 0
  for (uint clip = links.z; clip != 0u && coverage > 0.0;) {
    uvec4 link = read_record(clip);
    coverage *= get_shape_coverage(link.z);
    clip = link.w;
  }
  if (uses_shader(links.x) && coverage > 0.0) color *= get_shader_color(links.w);
#endif

  result = color * coverage;

#if LEVEL > 1
  if (result.a == 0.0) discard;
  result = blend_with_backdrop(uint(settings[0].z), result);
#endif
}
