// Starts the page's main script, which is stored compressed to keep the file small.

import { fromBase64, inflate } from "./bytes.ts";
import { byId, element } from "./dom.ts";

void inflate(fromBase64(byId("main-script").textContent), Infinity).then((code) =>
  document.body.append(element("script", {}, new TextDecoder().decode(code))),
);
