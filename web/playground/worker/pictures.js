// The engine has no decoders for compressed pictures here, because the browser has them all.
import { refusal } from "../../../bindings/js/src/errors.js";

/**
 * A BMP file with a version 4 header, which can say that its pixels are RGBA bytes from the top row down.
 * @param {ImageData} image
 */
function bmpOf({ width, height, data }) {
  const [fileHeader, infoHeader] = [14, 108];
  const file = new Uint8Array(fileHeader + infoHeader + data.length);
  const onePlaneOf32Bits = 1 + (32 << 16);
  const bitFields = 3;
  // prettier-ignore
  const words = [file.length, 0, fileHeader + infoHeader,
                 infoHeader, width, -height, onePlaneOf32Bits, bitFields, data.length, 0, 0, 0, 0,
                 0xff, 0xff00, 0xff0000, 0xff000000];
  file.set(new TextEncoder().encode("BM"));
  words.forEach((word, i) => new DataView(file.buffer).setUint32(2 + 4 * i, word, true));
  file.set(data, fileHeader + infoHeader);
  return file;
}

/**
 * Firefox decodes as much as there is of a picture that is cut short, and says nothing. So this looks for its end.
 * @param {Uint8Array} bytes
 */
function isCutShort(bytes) {
  const text = new TextDecoder("latin1").decode(bytes);
  const numbers = new DataView(bytes.buffer);
  if (text.startsWith("PNG\r\n", 1)) return !text.includes("IEND");
  if (text.startsWith("GIF8")) return !text.includes("\0;", text.length - 64);
  if (text.startsWith("WEBP", 8)) return numbers.getUint32(4, true) + 8 > bytes.length;
  if (!text.startsWith("\xff\xd8")) return false;
  // A JPEG's first segments may hold a whole thumbnail. Its own end marker comes after the start of its scan.
  const startOfScan = 0xffda;
  let at = 2;
  while (at + 4 <= bytes.length && bytes[at] === 0xff && numbers.getUint16(at) !== startOfScan)
    at += 2 + numbers.getUint16(at + 2);
  return !text.includes("\xff\xd9", at);
}

/**
 * A file's bytes in a form that the engine reads.
 * @param {File} file
 * @param {(rows: number, cols: number) => void} requireSize
 */
export async function bytesOf(file, requireSize) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isPicture(bytes)) return bytes;
  if (isCutShort(bytes)) throw refusal("it is cut short: the file ends before its data does", "malformed");
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap && /^image\/(png|jpeg|gif|webp)$/.test(file.type))
    throw refusal("the browser cannot decode this picture, which may be damaged or too large", "malformed");
  if (!bitmap) return bytes;
  const { width, height } = bitmap;
  requireSize(height, width);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  pen.drawImage(bitmap, 0, 0);
  return bmpOf(pen.getImageData(0, 0, width, height));
}

/** Whether the bytes are a BMP or a Netpbm file, which the engine reads itself. @param {Uint8Array} bytes */
export const isPicture = (bytes) => /^(BM|P[1-6]\s)/.test(String.fromCharCode(...bytes.subarray(0, 3)));
