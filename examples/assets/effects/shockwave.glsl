// A ring that bends what lies under it.
uniform vec2 center;
uniform float radius;
uniform float strength;

vec4 effect(vec4 color, vec2 uv) {
  vec2 away = uv * source_size - center;
  float far = max(length(away), 1.0);
  float across = clamp((far - radius) / 50.0, -1.0, 1.0);
  float swell = (1.0 - across * across) * (1.0 - across * across);
  vec4 bent = texture(source, uv - away / far * across * swell * strength / source_size);
  return vec4(bent.rgb + swell * strength * 0.002, bent.a);
}
