// The browser's own letters as TrueType fonts, so that a downloaded picture has what the page draws.
//
// The library draws labels from font files, which a browser does not expose. So a character is drawn on a canvas,
// and its pixels become the rectangles of a font's only glyph. `engine/src/fonts.rs` calls this.

/** The pixels of the drawn character's em, which are also the font's units. */
const EM = 256;
/** The canvas has this much room around the em. */
const MARGIN = EM / 2;
/** The characters that look the same whatever stands beside them. The rest need their font's rules for shaping. */
const UNSHAPED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}\p{sc=Hangul}\p{sc=Latin}\p{sc=Common}]/u;

/** With y growing upward from the baseline. */
type Rectangle = [left: number, top: number, right: number, bottom: number];

function trace(character: string): { rectangles: Rectangle[]; advance: number } | undefined {
  const side = EM + 2 * MARGIN;
  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  if (!context) return;
  context.font = `${EM}px sans-serif`;
  context.fillText(character, MARGIN, MARGIN + EM);
  const { data } = context.getImageData(0, 0, side, side);
  const rectangles: Rectangle[] = [];
  for (let row = 0; row < side; row++) {
    const isInk = (column: number) => column < side && (data[4 * (row * side + column) + 3] ?? 0) >= 128;
    const top = MARGIN + EM - row;
    for (let column = 0; column < side; column++) {
      const left = column;
      while (isInk(column)) column++;
      if (column > left) rectangles.push([left - MARGIN, top, column - MARGIN, top - 1]);
    }
  }
  return { rectangles, advance: Math.round(context.measureText(character).width) };
}

/** Splits a 32-bit number in two, since the tables here are lists of 16-bit numbers. */
function long(value: number): number[] {
  return [value >>> 16, value & 0xffff];
}

function zeros(count: number): number[] {
  return new Array<number>(count).fill(0);
}

/** Builds a font file of one glyph. It has only what the library's reader needs: no checksums, names or hints. */
function trueType(codePoint: number, rectangles: Rectangle[], advance: number): Uint8Array {
  const xs = rectangles.flatMap(([left, , right]) => [left, right, right, left]);
  const ys = rectangles.flatMap(([, top, , bottom]) => [top, top, bottom, bottom]);
  const deltas = (values: number[]) => values.map((value, index) => value - (values[index - 1] ?? 0));
  const box = [-MARGIN, -MARGIN, EM + MARGIN, EM + MARGIN];
  const contourEnds = rectangles.map((_, index) => 4 * index + 3);
  // Each point has a byte of flags, and 1 says that it lies on the curve.
  const flags = rectangles.flatMap(() => [0x0101, 0x0101]);
  const glyf = [rectangles.length, ...box, ...contourEnds, 0, ...flags, ...deltas(xs), ...deltas(ys)];
  // Glyph 0 stands for a missing character, and is empty here.
  const tables = Object.entries({
    cmap: [0, 1, 3, 10, ...long(12), 12, 0, ...[28, 0, 1, codePoint, codePoint, 1].flatMap(long)],
    glyf,
    head: [1, ...zeros(5), ...long(0x5f0f3cf5), 0, EM, ...zeros(8), ...box, 0, 0, 0, 1, 0],
    hhea: [1, 0, EM, -MARGIN, ...zeros(13), 2],
    hmtx: [0, 0, advance, -MARGIN],
    loca: [0, 0, 2 * glyf.length].flatMap(long),
    maxp: [0, 0x5000, 2],
  });
  let end = 12 + 16 * tables.length;
  const directory = tables.flatMap(([tag, table]) => {
    const name = new DataView(new TextEncoder().encode(tag).buffer).getUint32(0);
    end += 2 * table.length;
    return [name, 0, end - 2 * table.length, 2 * table.length].flatMap(long);
  });
  const file = new DataView(new ArrayBuffer(end));
  [1, 0, tables.length, ...zeros(3), ...directory, ...tables.flatMap(([, table]) => table)].forEach((number, index) =>
    file.setUint16(2 * index, number),
  );
  return new Uint8Array(file.buffer);
}

export function fontFor(character: string): Uint8Array | undefined {
  const glyph = UNSHAPED.test(character) ? trace(character) : undefined;
  return glyph && trueType(character.codePointAt(0) ?? 0, glyph.rectangles, glyph.advance);
}
