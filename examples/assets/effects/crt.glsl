// An old television: a bulging screen, colours that do not quite meet, scan lines and dark corners.
uniform float time;

vec4 effect(vec4 color, vec2 uv) {
  vec2 off_center = uv - 0.5;
  vec2 at = uv + off_center * dot(off_center, off_center) * 0.18;
  vec2 fringe = vec2(1.0 / source_size.x, 0.0);
  vec3 light = vec3(texture(source, at + fringe).r, texture(source, at).g, texture(source, at - fringe).b);

  light *= 0.92 + 0.16 * sin(at.y * source_size.y * 2.0944 + time * 4.0);
  vec2 inside = max(at * (1.0 - at), 0.0);
  return vec4(light * pow(16.0 * inside.x * inside.y, 0.2), 1.0);
}
