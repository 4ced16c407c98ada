// The text form of the page's compressed parts. It is a sixteenth shorter than base64, which keeps the page under its
// limit. The digits are the 85 characters from `)`, with `~` for `<`, since that could end an element.

import type { Bytes } from "./bytes.ts";

const [FIRST, LESS_THAN, TILDE] = [41, 60, 126];

/** Each four bytes become five digits, and fewer bytes at the end become one digit more than their number. */
export function toBase85(bytes: Uint8Array): string {
  const digits = new Uint8Array(Math.ceil((bytes.length * 5) / 4));
  for (let from = 0, to = 0; from < bytes.length; from += 4, to += 5) {
    let number = 0;
    for (let at = 0; at < 4; at++) number = number * 256 + (bytes[from + at] ?? 0);
    for (let at = 4; at >= 0; at--, number = Math.floor(number / 85)) digits[to + at] = FIRST + (number % 85);
  }
  return new TextDecoder().decode(digits.map((digit) => (digit === LESS_THAN ? TILDE : digit)));
}

export function fromBase85(text: string): Bytes {
  const digits = new TextEncoder().encode(text);
  const groups = new DataView(new ArrayBuffer(Math.ceil(digits.length / 5) * 4));
  for (let from = 0, to = 0; from < digits.length; from += 5, to += 4) {
    let number = 0;
    for (let at = 0; at < 5; at++) {
      const digit = digits[from + at] ?? FIRST + 84;
      number = number * 85 + (digit === TILDE ? LESS_THAN : digit) - FIRST;
    }
    groups.setUint32(to, number);
  }
  return new Uint8Array(groups.buffer, 0, Math.floor((digits.length * 4) / 5));
}
