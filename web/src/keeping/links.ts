// A script in an address's fragment, which no server ever sees.
//
// A link is `#v1=` or `#v2=`, and then that version of `Shared` as UTF-8 JSON, in the zlib format, in base64url.

import { deflate, fromBase64, inflate, toBase64Url } from "../bytes.ts";
import { LARGEST_SCRIPT } from "./script.ts";
import { asShared, type Shared, toJson } from "./shared.ts";

/** Version 2 ends with this, since Markdown cuts a last `_` off an address. */
const END = "-end";
/** Chromium opens no longer address. */
const LONGEST_LINK = 2 << 20;
const MOST_BYTES = 2 * LARGEST_SCRIPT;

/** `undefined` if the link would be too long to open. */
export async function linkTo(shared: Shared): Promise<string | undefined> {
  const json = toJson(shared);
  const link = `${location.href.replace(/#.*/s, "")}#v2=${toBase64Url(await deflate(json))}${END}`;
  return link.length > LONGEST_LINK || new Blob([json]).size > MOST_BYTES ? undefined : link;
}

export async function readLink(fragment: string): Promise<Shared | "none" | "damaged" | "too new"> {
  const [, kind, body = ""] = /^#(src|v\d+)=(.*)$/s.exec(fragment) ?? [];
  if (!kind) return fragment.length > 1 ? "damaged" : "none";
  try {
    if (kind === "src")
      return { script: { name: "link", dialect: "turtle", text: decodeURIComponent(body) }, files: [] };
    if (kind !== "v1" && kind !== "v2") return "too new";
    const bytes = await inflate(fromBase64(kind === "v2" ? body.slice(0, -END.length) : body), MOST_BYTES);
    return asShared(JSON.parse(new TextDecoder().decode(bytes))) ?? "damaged";
  } catch {
    return "damaged";
  }
}
