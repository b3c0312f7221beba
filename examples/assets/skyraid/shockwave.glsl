// A bomb's blast: a ring that pushes the sky outwards, and is hot at its front.
uniform vec2 center;
uniform float age;  // From 0 to 1.

vec4 effect(vec4 color, vec2 uv) {
  vec2 away = uv * source_size - center;
  float far = max(length(away), 1.0);
  float heat = (1.0 - age) * (1.0 - smoothstep(0.0, 110.0, abs(far - 1400.0 * age)));
  return vec4(texture(source, uv - away / far * heat * 60.0 / source_size).rgb + heat * vec3(0.5, 0.35, 0.1), 1.0);
}
