// Seeded random actions in two tabs. Only typing over a text may take it away: every other text stays stored.

import { expect } from "@playwright/test";

import { generator, Playground, test } from "./playground.ts";

const SEEDS = [31];
const ACTIONS = 40;

class Tab {
  constructor(readonly playground: Playground) {}

  /** Each text of these tests is one line that no other script has. */
  async text(): Promise<string> {
    return /^; text \d+$/.exec((await this.playground.code.textContent()) ?? "")?.[0] ?? "";
  }

  async showScripts(): Promise<void> {
    await this.playground.page.click("#show-scripts");
    await this.playground.page.locator("#trash").evaluate((trash) => trash.toggleAttribute("open", true));
  }

  /** The click goes straight to the button, since a notice may cover it or be about to leave. */
  async pressAny(selector: string, random: (limit: number) => number): Promise<void> {
    await this.playground.page
      .locator(selector)
      .evaluateAll((buttons: HTMLElement[], choice) => buttons[choice % buttons.length]?.click(), random(1000));
  }
}

for (const seed of SEEDS) {
  test(`no text is lost in a random sequence, seed ${seed}`, async ({ playground, context }) => {
    test.slow();
    const random = generator(seed);
    const [first, second] = [new Tab(playground), new Tab(new Playground(await context.newPage()))];
    const tabs = [first, second];
    await second.playground.open();
    for (const tab of tabs) await tab.showScripts();
    /** The model: every stored text, once for each script or trashed script that has it. */
    const texts: string[] = [];
    let count = 0;
    const fresh = () => `; text ${++count}`;

    const actions: Record<string, (tab: Tab) => Promise<void>> = {
      async new(tab) {
        await tab.pressAny("#new-logo", random);
        await actions.edit?.(tab);
      },
      async edit(tab) {
        const isStored = (await tab.playground.page.locator('#script-list [aria-current="true"]').count()) > 0;
        if (isStored) texts.splice(texts.indexOf(await tab.text()), 1);
        const text = fresh();
        texts.push(text);
        await tab.playground.write(text);
      },
      async "open a file"({ playground }) {
        const text = fresh();
        texts.push(text);
        await playground.choose({ [["untitled.lg", "lib.lg", "lib.logo"][random(3)] ?? ""]: text });
        await expect(playground.code).toHaveText(text);
      },
      "open a script": (tab) => tab.pressAny("#script-list button:first-child", random),
      delete: (tab) => tab.pressAny("#script-list button + button", random),
      undo: (tab) => tab.pressAny('#notices button:text-is("Undo")', random),
      async "delete or replace, perhaps edit, and undo"(tab) {
        for (const name of [random(2) ? "delete" : "open a file", random(2) ? "edit" : "", "undo"])
          await actions[name]?.(tab);
      },
      restore: (tab) => tab.pressAny("#trashed button", random),
      async share(tab) {
        const { code, page } = tab.playground;
        const [text, fragment] = [await code.textContent(), await tab.playground.share()];
        await tab.pressAny("#new-logo", random);
        await page.locator("#name").evaluate((name: HTMLInputElement) => (name.value = ""));
        await tab.playground.open(fragment);
        // The name shows that the link has opened, even if its script is as empty as the new one.
        await expect(page.locator("#name")).not.toHaveValue("");
        await expect(code).toHaveText(text ?? "");
      },
      async reload(tab) {
        const text = await tab.text();
        await tab.playground.reload();
        if (text) expect(await tab.text()).toBe(text);
        await tab.showScripts();
      },
    };

    const names = Object.keys(actions);
    for (let step = 0; step < ACTIONS; step++) {
      const [name = "", tab] = [names[random(names.length)], random(2) ? second : first];
      await test.step(`${step}: ${name} in tab ${tabs.indexOf(tab)}`, async () => {
        await actions[name]?.(tab);
        const stored = await tab.playground.stored("script");
        const trashed = await tab.playground.stored("trash");
        const found = [...stored, ...trashed].map((script) => script.replace(/.*: /, ""));
        expect(found.sort()).toEqual(texts.toSorted());
        const listed = await tab.playground.scriptNames.allTextContents();
        expect([listed.length, new Set(listed).size]).toEqual([stored.length, stored.length]);
        // The other tab comes to list the same, and shows a stored script only with its stored text.
        for (const other of tabs) {
          await expect(other.playground.scriptNames).toHaveText(listed);
          await expect(other.playground.page.locator("#trashed li")).toHaveCount(trashed.length);
          const isCurrent = async () =>
            (await other.playground.page.locator('#script-list [aria-current="true"]').count()) === 0 ||
            (await other.text().then((text) => stored.some((script) => script.endsWith(`: ${text}`))));
          await expect.poll(isCurrent).toBe(true);
        }
      });
    }
  });
}
