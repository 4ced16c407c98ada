// The side panel. Each section is filled when it is first opened in a language.

import { byId } from "../dom.ts";
import type { Desk } from "../keeping/desk.ts";
import { preferences } from "../keeping/preferences.ts";
import { attempt } from "../notices.ts";
import { showScripts } from "./scripts.ts";
import { showGallery, showReference, showTutorial } from "./sections.ts";

const SECTIONS = { scripts: showScripts, gallery: showGallery, tutorial: showTutorial, reference: showReference };
type Section = keyof typeof SECTIONS;
const NAMES = Object.keys(SECTIONS) as Section[];

export class Panel {
  private section?: Section;
  private readonly filled = new Map<Section, string>();

  constructor(private readonly desk: Desk) {
    for (const name of NAMES) {
      byId(`show-${name}`).onclick = () => {
        this.show(this.section === name ? undefined : name);
        if (this.section) byId(name === "reference" ? "search" : `${name}-section`).focus({ preventScroll: true });
        byId("panel").scrollTop = 0;
      };
    }
    byId("close-panel").onclick = () => this.close();
    byId("panel").onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.close();
    };
  }

  /** On a narrow screen it covers what the user has just opened. */
  makeWay(): void {
    if (getComputedStyle(byId("panel")).position === "fixed") this.close();
  }

  refresh(): void {
    this.show(this.section);
  }

  private close(): void {
    if (this.section) byId(`show-${this.section}`).focus();
    this.show(undefined);
  }

  private show(section: Section | undefined): void {
    this.section = section;
    byId("panel").hidden = !section;
    for (const name of NAMES) {
      byId(`${name}-section`).hidden = name !== section;
      byId(`show-${name}`).ariaExpanded = String(name === section);
    }
    if (!section || (section !== "scripts" && this.filled.get(section) === preferences.language)) return;
    this.filled.set(section, preferences.language);
    attempt(Promise.resolve(SECTIONS[section](this.desk)));
  }
}
