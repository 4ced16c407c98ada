// The side panel's gallery, tutorial and reference.

import { examples, tutorials } from "content";
import { button, byId, element } from "../dom.ts";
import type { Desk } from "../keeping/desk.ts";
import { preferences } from "../keeping/preferences.ts";
import { ofFile, type Script } from "../keeping/script.ts";
import { words } from "../words/index.ts";
import { advisor, Helper } from "../workers.ts";
import { explain } from "./help.ts";

const THUMBNAIL = 320;

export const gallery = examples.map(([name, text]) => ofFile(name, text));

export async function showGallery(desk: Desk): Promise<void> {
  const titles: Record<string, string | undefined> = words().examples;
  const cards = gallery.map((script) => ({
    script,
    image: element("img", { alt: "", width: THUMBNAIL, height: THUMBNAIL }),
  }));
  const card = ({ script, image }: (typeof cards)[number]) =>
    element("button", { type: "button", onclick: () => desk.open(script) }, image, titles[script.name] ?? script.name);
  byId("gallery").replaceChildren(...cards.map(card));
  const painter = new Helper();
  for (const { script, image } of cards) {
    const bytes = await painter.call("thumbnail", desk.setup(script), THUMBNAIL);
    image.src = URL.createObjectURL(new Blob([bytes as BlobPart], { type: "image/png" }));
  }
  painter.dismiss();
}

function tryButton(desk: Desk, text: string, dialect: Script["dialect"]): HTMLElement {
  return button(words().tryIt, () => desk.open({ name: words().example, dialect, text }), "try");
}

export function showTutorial(desk: Desk): void {
  const lessons = byId("lessons");
  // This is the project's own manual, and holds nothing of a user's.
  lessons.innerHTML = tutorials[preferences.language];
  for (const code of lessons.querySelectorAll("code.language-turtle, code.language-logo")) {
    code.parentElement?.after(tryButton(desk, code.textContent, code.matches(".language-logo") ? "logo" : "turtle"));
  }
}

export async function showReference(desk: Desk): Promise<void> {
  const [search, entries] = [byId("search", HTMLInputElement), await advisor.call("reference", preferences.language)];
  const items = entries.map(({ names, help }) => {
    const others = element("p", { className: "hint" }, names.slice(1).join(" · "));
    const item = element(
      "li",
      {},
      explain(help),
      others,
      help.example ? tryButton(desk, help.example + "\n", "turtle") : "",
    );
    return { item, names, text: `${names.join(" ")} ${help.summary}`.toLowerCase() };
  });
  const filter = () => {
    const wanted = search.value.toLowerCase().trim();
    const rank = (names: string[]) =>
      !wanted || names.includes(wanted) ? 0 : names.some((name) => name.includes(wanted)) ? 1 : 2;
    const found = items
      .filter(({ text }) => wanted.split(/\s+/).every((word) => text.includes(word)))
      .sort((a, b) => rank(a.names) - rank(b.names));
    byId("entries").replaceChildren(
      ...(found.length > 0 ? found.map(({ item }) => item) : [element("li", {}, words().nothingFound)]),
    );
  };
  search.oninput = filter;
  filter();
}
