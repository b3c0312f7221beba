// Keeps only what is bright enough to glow.
vec4 effect(vec4 color, vec2 uv) {
  return vec4(color.rgb * smoothstep(0.6, 1.0, max(color.r, max(color.g, color.b))), color.a);
}
