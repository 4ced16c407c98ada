// All that a worker can be asked.

import * as engine from "../../build/engine.js";
import type { Bulletin, Completions, Datum, Help, Journal, Pick, Range, Request, Review, Setup } from "../protocol.ts";
import { newJournal } from "../protocol.ts";
import { pictureOf } from "./pictures.ts";
import { Player } from "./player.ts";
import { Recorder } from "./recorder.ts";

function withMachine<T>(setup: Setup, use: (machine: engine.Machine) => T): T {
  const machine = new engine.Machine(JSON.stringify(setup), new Recorder(newJournal(), []));
  try {
    return use(machine);
  } finally {
    machine.free();
  }
}

/** `isWanted` lets messages in, and says whether another call is waiting. */
export function service(tell: (bulletin: Bulletin) => void, isWanted: () => Promise<boolean>) {
  let player: Player | undefined;
  let read: { setup: string; advisor: engine.Advisor } | undefined;

  function advisor(script: Setup): engine.Advisor {
    const setup = JSON.stringify(script);
    if (read?.setup !== setup) {
      read?.advisor.free();
      read = { setup, advisor: new engine.Advisor(setup) };
    }
    return read.advisor;
  }

  function playing(): Player {
    if (!player) throw new Error("no script has been opened");
    return player;
  }

  return {
    review: (setup: Setup) => JSON.parse(advisor(setup).review()) as Review,
    complete: (setup: Setup, at: number) => JSON.parse(advisor(setup).complete(at)) as Completions,
    hover: (setup: Setup, at: number) => JSON.parse(advisor(setup).hover(at)) as { range: Range; help: Help } | null,
    loaded: (setup: Setup) => advisor(setup).loaded(),
    format: (setup: Setup) => advisor(setup).format(),
    isUnfinished: (setup: Setup, entry: string) => withMachine(setup, (machine) => machine.isUnfinished(entry)),
    reference: (language: string) => JSON.parse(engine.reference(language)) as { names: string[]; help: Help }[],
    decode: (bytes: Uint8Array, encoding: string | undefined, locale: string, language: string) =>
      JSON.parse(engine.decode(bytes, encoding, locale, language)) as { text: string; guessed: string | null },
    translate: (english: string, language: string) => engine.translate(english, language),
    font: () => engine.font(),

    advance(request: Request) {
      if (request.open) {
        const { open } = request;
        player?.free();
        const journal = "journal" in open ? open.journal : (open.recorded ?? newJournal());
        player = new Player(open.setup, journal, open.isTracked, tell);
        if ("journal" in open) player.goTo(open.step);
      }
      return playing().advance(request, isWanted);
    },
    /** Like any call, it cuts short an `advance` that is under way. */
    nudge: () => undefined,
    pick: (x: number, y: number, reach: number) => JSON.parse(playing().machine.pick(x, y, reach)) as Pick | null,
    drawnBy: ([from, to]: Range) => playing().machine.drawnBy(from, to),
    export: (kind: string) => playing().shownMachine.export(kind),
    file: (name: string) => playing().shownMachine.file(name),

    /** Runs ahead for so many milliseconds, to learn how long the run is and how much room its picture takes. */
    async scout(setup: Setup, journal: Journal | undefined, patience: number) {
      const scout = new Player(setup, journal ?? newJournal(), true, () => undefined);
      const deadline = performance.now() + patience;
      const advance = () => scout.advance({ actions: [], breakpoints: [], scale: 1 }, isWanted);
      scout.goTo();
      let frame = await advance();
      while (frame.state === "travelling" && performance.now() < deadline) frame = await advance();
      scout.free();
      return {
        length: frame.position ?? 0,
        isWhole: ["ended", "failed"].includes(frame.state),
        sheet: frame.view?.picture.sheet,
      };
    },

    /** Runs a script to its end, for its last value and its picture. */
    evaluate: (setup: Setup, scale: number) =>
      withMachine(setup, (machine) => ({
        value: JSON.parse(machine.evaluate(setup.text)) as Datum | null,
        picture: pictureOf(machine, scale),
      })),

    thumbnail: (setup: Setup, side: number) =>
      withMachine(setup, (machine) => {
        machine.evaluate(setup.text);
        return machine.export("png", side);
      }),
  };
}

export type Service = ReturnType<typeof service>;
