// Generates the four vertices of one Quad, and passes its brush to the fragment shader.

layout(location = 0) in vec4 sides;
layout(location = 1) in vec2 corner;
layout(location = 2) in vec4 quad_color;
layout(location = 3) in uint brush;

flat out uvec4 links;  // The brush's first word, and the record indices of its shape or triangle, soft clip and shader.
flat out vec4 to_unit;
flat out vec4 origin;  // The quad's origin, and the distances between its opposite edges.
flat out vec4 pixel_bounds;
flat out vec4 source;
flat out vec4 texels;
flat out vec4 tint;
flat out vec4 flash;

void main() {
  uvec4 head = read_record(3u * brush);
  uvec4 rest = read_record(3u * brush + 1u);
  uvec4 clip = read_record(head.y);
  uint flags = head.x;
  uint primitive_type = get_primitive_type(flags);
  vec2 unit_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 u = sides.xy;
  vec2 v = sides.zw;
  float area = u.x * v.y - u.y * v.x;
  vec2 spans = abs(area) / vec2(length(v), length(u));

  bool is_axis_aligned = u.y == 0.0 && v.x == 0.0;
  bool is_antialiased = primitive_type == PRIMITIVE_BOX && !(is_axis_aligned && get_source(flags) == SOURCE_IMAGE);
  vec2 from = corner + min(u, 0.0) + min(v, 0.0);
  vec2 to = corner + max(u, 0.0) + max(v, 0.0);
  // The pixels whose centers the quad contains, or all that it overlaps, rounded as in the CPU renderer.
  vec4 box = floor(vec4(from, to) + (0.5 + 1.0 / 300.0));
  float margin = is_axis_aligned ? 0.0 : 0.25;
  if (is_antialiased || primitive_type == PRIMITIVE_DISC) box = vec4(floor(from - margin), ceil(to + margin));
  vec4 clip_bounds = unpack_box(clip.xy);
  pixel_bounds = vec4(max(box.xy, clip_bounds.xy), min(box.zw, clip_bounds.zw));

  vec2 position = mix(pixel_bounds.xy, pixel_bounds.zw, unit_corner);
  if (!is_axis_aligned && abs(area) > 0.01 * length(u) * length(v)) {
    // The quad itself, expanded by more than half a pixel. A nearly degenerate quad would become too long, and uses its
    // AABB.
    vec2 unit = unit_corner + (unit_corner - 0.5) * 1.5 / spans;
    position = corner + u * unit.x + v * unit.y;
  }
  if (primitive_type == PRIMITIVE_TRIANGLE) {
    // The fourth vertex repeats the third. The bias assigns a pixel center on an edge to the same side as the CPU
    // renderer.
    position = corner + (unit_corner.y > 0.0 ? v : u * unit_corner.x) - vec2(2.0, 1.0) / 256.0;
    pixel_bounds = clip_bounds;
    uvec4 bytes = uvec4(quad_color * 255.0 + 0.5);
    head.z += 3u * (bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
  }
  bool is_visible = area != 0.0 && all(lessThan(pixel_bounds.xy, pixel_bounds.zw));
  gl_Position = is_visible ? vec4(position * settings[0].xy - 1.0, 0.0, 1.0) : vec4(-2.0, -2.0, 0.0, 1.0);

  links = uvec4(is_antialiased ? flags | BRUSH_ANTIALIASED_FLAG : flags, head.z, clip.z != 0u ? head.y : 0u, head.w);
  source = read_floats(3u * brush + 2u);
  to_unit = vec4(v.y, -u.y, -v.x, u.x) / area;
  if (primitive_type == PRIMITIVE_BOX && !is_antialiased) {
    // Maps directly to texels, which is exact for an unscaled image of any size.
    to_unit = vec4(source.z == u.x ? 1.0 : source.z / u.x, 0.0, 0.0, source.w == v.y ? 1.0 : source.w / v.y);
    source.zw = vec2(1.0);
  }
  if (primitive_type == PRIMITIVE_TRIANGLE) source = vec4(0.0, 0.0, 1.0, 1.0);
  origin = vec4(corner, spans);
  texels = unpack_box(rest.xy);
  tint = quad_color;
  flash = unpack_color(rest.z);
}
