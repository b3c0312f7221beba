// Swaps each grey for a colour from one row of a table.
uniform sampler2D palettes;
uniform int row;

vec4 effect(vec4 color, vec2 uv) {
  vec2 size = vec2(textureSize(palettes, 0));
  vec2 at = vec2(color.r * (size.x - 1.0), row) + 0.5;
  return vec4(texture(palettes, at / size).rgb, color.a);
}
