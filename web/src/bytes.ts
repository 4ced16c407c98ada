// Base64 for links, and zlib.

export type Bytes = Uint8Array<ArrayBuffer>;

/** Decodes both standard base64 and base64url. */
export function fromBase64(text: string): Bytes {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function toBase64Url(bytes: Bytes): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function readAll(stream: ReadableStream): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Compresses to the zlib format, whose checksum shows when a link has been damaged. */
export function deflate(text: string): Promise<Bytes> {
  return readAll(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate")));
}

export function inflate(bytes: Bytes, maxBytes: number): Promise<Bytes> {
  let length = 0;
  const counted = new TransformStream<Bytes, Bytes>({
    transform(chunk, next) {
      length += chunk.length;
      if (length > maxBytes) throw new RangeError("too long");
      next.enqueue(chunk);
    },
  });
  return readAll(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(counted));
}
