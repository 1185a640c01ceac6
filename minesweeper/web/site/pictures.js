// The site has no Pillow, so the browser decodes screenshots, to the pixels that Pillow would give.

const MAX_PIXELS = 50_000_000; // as in deduce/screenshots
const STRIP_ROWS = 512; // phones refuse a large canvas

/** An upright ImageBitmap, or undefined if the browser sees no whole picture in the bytes. */
export async function pictureIn(bytes) {
  const file = new Blob([bytes]);
  const { naturalWidth: width, naturalHeight: height } = await undecoded(file);
  if (width * height > MAX_PIXELS) {
    throw new Error("This picture is too large: take a screenshot of the board alone.");
  }
  if (!width) return undefined;
  // The reader knows the colours that games draw, and a screen's profile would shift them.
  return createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => undefined);
}

/** RGBA, with white where the picture is transparent. It uses the picture up. */
export function pixelsOf(picture) {
  const { width, height } = picture;
  const pixels = new Uint8Array(4 * width * height);
  const strip = new OffscreenCanvas(width, STRIP_ROWS).getContext("2d", {
    willReadFrequently: true,
  });
  strip.fillStyle = "white";
  for (let top = 0; top < height; top += STRIP_ROWS) {
    strip.fillRect(0, 0, width, STRIP_ROWS);
    strip.drawImage(picture, 0, -top);
    const rows = Math.min(STRIP_ROWS, height - top);
    pixels.set(strip.getImageData(0, 0, width, rows).data, 4 * width * top);
  }
  picture.close();
  return pixels;
}

/** An image knows its size before it is decoded, which for a huge one could end the tab. */
async function undecoded(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  URL.revokeObjectURL(image.src);
  return image;
}
