// Full-screen passes over a source image of size settings[0].xy. A define selects the pass.

out vec4 result;

vec4 fetch_clamped(vec2 position) { return texelFetch(image, ivec2(clamp(position, vec2(0.0), settings[0].xy - 1.0)), 0); }

vec4 fetch_or_transparent(vec2 position) {
  return all(greaterThanEqual(position, vec2(0.0))) && all(lessThan(position, settings[0].xy)) ? fetch_clamped(position) : vec4(0.0);
}

void main() {
  vec2 position = floor(gl_FragCoord.xy);

#if defined(PRESENT)
  // The default framebuffer's y axis points up. The image starts at settings[0].zw.
  vec4 color = texelFetch(image, ivec2(settings[0].zw + vec2(position.x, settings[0].y - 1.0 - position.y)), 0);
  result = vec4(color.rgb + settings[1].rgb * (1.0 - color.a), 1.0);

#elif defined(OVERLAY)
  // Like PRESENT, but scaled to the viewport in settings[1].
  vec2 fraction = (gl_FragCoord.xy - settings[1].xy) / settings[1].zw;
  vec2 point = clamp(vec2(fraction.x, 1.0 - fraction.y) * settings[0].xy, vec2(0.5), settings[0].xy - 0.5);
  result = textureLod(image, (point + settings[0].zw) / vec2(textureSize(image, 0)), 0.0);

#elif defined(DOWNSAMPLE)
  vec2 reduced_axes = settings[0].zw;
  vec2 first = position * (1.0 + reduced_axes);
  result = (fetch_clamped(first) + fetch_clamped(first + vec2(reduced_axes.x, 0.0)) + fetch_clamped(first + vec2(0.0, reduced_axes.y)) +
            fetch_clamped(first + reduced_axes)) / 4.0;

#elif defined(RECOLOR)
  mat4 factors = mat4(settings[1], settings[2], settings[3], settings[4]);
  result = premultiply(clamp(unpremultiply(fetch_clamped(position)) * factors + settings[5], 0.0, 1.0));

#elif defined(SHRINK)
  // The mean of each `count` pixels along the axis.
  vec2 axis = settings[0].zw;
  float count = settings[1].x;
  result = vec4(0.0);
  for (float i = 0.0; i < count; ++i) result += fetch_or_transparent(position + axis * (dot(position, axis) * (count - 1.0) + i));
  result /= count;

#elif defined(BLUR)
  // The source is downsampled by settings[1].x along the axis. Weighting texels by their exact distance also upsamples
  // it.
  vec2 axis = settings[0].zw;
  float center = (dot(position, axis) + 0.5) / settings[1].x - 0.5;
  float deviation = settings[1].y;
  float total = 0.0;
  result = vec4(0.0);
  for (float i = ceil(center - 3.0 * deviation); i <= center + 3.0 * deviation; ++i) {
    float normalized_distance = (i - center) / deviation;
    float weight = exp(-0.5 * normalized_distance * normalized_distance) - exp(-4.6);
    result += weight * fetch_or_transparent(mix(position, vec2(i), axis));
    total += weight;
  }
  result /= total;
#endif
}
