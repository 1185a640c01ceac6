// The theme's colours and font, for canvases.

export const darkness = matchMedia("(prefers-color-scheme: dark)");
const style = getComputedStyle(document.body);

export const colour = (name) => style.getPropertyValue(`--${name}`);

/** Sizes the canvas in CSS pixels, and gives a cleared context that is sharp on this screen. */
export function contextOf(canvas, width, height, scale = devicePixelRatio) {
  const pixels = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const context = canvas.getContext("2d");
  if (canvas.width === pixels.width && canvas.height === pixels.height) context.reset();
  else Object.assign(canvas, pixels);
  context.scale(scale, scale);
  return Object.assign(context, { textAlign: "center", lineCap: "round", lineJoin: "round" });
}

export function setPen(context, size, ink, weight) {
  Object.assign(context, {
    font: `${weight} ${size}px ${style.fontFamily}`,
    fillStyle: colour(ink),
  });
}
