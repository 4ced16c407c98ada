// Links, which hold a script in the URL's fragment, where no server sees it.
//
// A link is `#v1=` or `#v2=`, and then that version of `SharedScript` as UTF-8 JSON, in the zlib format, in base64url.
// A link that is written by hand is `#src=` and then the percent-encoded text.

import { deflate, fromBase64, inflate, toBase64Url } from "../bytes.ts";
import { MAX_SCRIPT_BYTES } from "../storage/script.ts";
import { asSharedScript, type SharedScript, toJson } from "../storage/shared-script.ts";

/** Version 2 ends with this, since Markdown cuts a last `_` off an address. */
const END = "-end";
/** The longest address that Chromium opens. */
const MAX_LINK_LENGTH = 2 << 20;
const MAX_JSON_BYTES = 2 * MAX_SCRIPT_BYTES;

/** Returns `undefined` if the link would be too long to open. */
export async function linkTo(shared: SharedScript): Promise<string | undefined> {
  const json = toJson(shared);
  const link = `${location.href.replace(/#.*/s, "")}#v2=${toBase64Url(await deflate(json))}${END}`;
  return link.length > MAX_LINK_LENGTH || new Blob([json]).size > MAX_JSON_BYTES ? undefined : link;
}

export async function readLink(fragment: string): Promise<SharedScript | "none" | "damaged" | "too new"> {
  const [, kind, body = ""] = /^#(src|v\d+)=(.*)$/s.exec(fragment) ?? [];
  if (!kind) return fragment.length > 1 ? "damaged" : "none";
  try {
    if (kind === "src")
      return { script: { name: "link", dialect: "turtle", text: decodeURIComponent(body) }, files: [] };
    if (kind !== "v1" && kind !== "v2") return "too new";
    const bytes = await inflate(fromBase64(kind === "v2" ? body.slice(0, -END.length) : body), MAX_JSON_BYTES);
    return asSharedScript(JSON.parse(new TextDecoder().decode(bytes))) ?? "damaged";
  } catch {
    return "damaged";
  }
}
