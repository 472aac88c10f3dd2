import { crc32, deflateSync } from "node:zlib";

/** Encodes RGBA pixels. */
export function encodePng({ data, width, height }) {
  const encodeU32 = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const encodeChunk = (type, ...parts) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    return [encodeU32(body.length - 4), body, encodeU32(crc32(body))];
  };
  const rows = Array.from({ length: height }, (_, y) => [
    Buffer.of(0),
    Buffer.from(data.subarray(4 * y * width, 4 * (y + 1) * width)),
  ]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    ...encodeChunk("IHDR", encodeU32(width), encodeU32(height), Buffer.of(8, 6, 0, 0, 0)),
    ...encodeChunk("IDAT", deflateSync(Buffer.concat(rows.flat()))),
    ...encodeChunk("IEND"),
  ]);
}
