// The methods that the page can call in a worker.

import * as engine from "../../build/engine.js";
import type { Setup, TextRange } from "../../build/engine.js";
import { type Journal, newJournal } from "../journal.ts";
import type { AdvanceRequest, WorkerEvent } from "../protocol.ts";
import { Player } from "./player.ts";
import { Recorder } from "./recorder.ts";

function withMachine<T>(setup: Setup, use: (machine: engine.Machine) => T): T {
  const machine = new engine.Machine(setup, new Recorder(newJournal(), []));
  try {
    return use(machine);
  } finally {
    machine.free();
  }
}

/** `isCallWaiting` lets messages arrive, and returns whether another call is waiting. */
export function service(sendEvent: (event: WorkerEvent) => void, isCallWaiting: () => Promise<boolean>) {
  let player: Player | undefined;
  let cached: { key: string; analysis: engine.Analysis } | undefined;

  function analysisOf(setup: Setup): engine.Analysis {
    const key = JSON.stringify(setup);
    if (cached?.key !== key) {
      cached?.analysis.free();
      cached = { key, analysis: new engine.Analysis(setup) };
    }
    return cached.analysis;
  }

  function currentPlayer(): Player {
    if (!player) throw new Error("no script has been opened");
    return player;
  }

  return {
    annotations: (setup: Setup) => analysisOf(setup).annotations(),
    complete: (setup: Setup, at: number) => analysisOf(setup).complete(at),
    hover: (setup: Setup, at: number) => analysisOf(setup).hover(at),
    loadedFiles: (setup: Setup) => analysisOf(setup).loadedFiles(),
    format: (setup: Setup) => analysisOf(setup).format(),
    isUnfinished: (setup: Setup, entry: string) => withMachine(setup, (machine) => machine.isUnfinished(entry)),
    reference: engine.reference,
    decode: engine.decode,
    font: engine.font,

    advance(request: AdvanceRequest) {
      if (request.open) {
        const { open } = request;
        player?.free();
        const journal = "journal" in open ? open.journal : (open.recorded ?? newJournal());
        player = new Player(open.setup, journal, open.isDebugged, sendEvent);
        if ("journal" in open) player.goTo(open.step);
      }
      return currentPlayer().advance(request, isCallWaiting);
    },
    /** Does nothing, but like any call it cuts short an `advance` that is under way. */
    interrupt: () => undefined,
    pick: (x: number, y: number, reach: number) => currentPlayer().machine.pick(x, y, reach),
    drawnBy: ([from, to]: TextRange) => currentPlayer().machine.drawnBy(from, to),
    export: (kind: string) => currentPlayer().shownMachine.export(kind),
    file: (name: string) => currentPlayer().shownMachine.file(name),

    /** Runs ahead for so many milliseconds, to learn how long the run is and how much room its picture takes. */
    async lookAhead(setup: Setup, journal: Journal | undefined, limitMs: number) {
      const ahead = new Player(setup, journal ?? newJournal(), true, () => undefined);
      const deadline = performance.now() + limitMs;
      const advance = () => ahead.advance({ actions: [], breakpoints: [], scale: 1 }, isCallWaiting);
      ahead.goTo();
      let snapshot = await advance();
      while (snapshot.state === "seeking" && performance.now() < deadline) snapshot = await advance();
      ahead.free();
      return {
        length: snapshot.position ?? 0,
        isComplete: ["ended", "failed"].includes(snapshot.state),
        scene: snapshot.view?.picture.scene,
      };
    },

    /** Runs a script to its end, for its last value and its picture. */
    evaluate: (setup: Setup, scale: number) =>
      withMachine(setup, (machine) => ({
        value: machine.evaluate(setup.text),
        unsolvedReason: { en: machine.unsolvedReason("en"), zh: machine.unsolvedReason("zh") },
        picture: machine.pictureUpdate(scale),
      })),

    thumbnail: (setup: Setup, side: number) =>
      withMachine(setup, (machine) => {
        machine.evaluate(setup.text);
        return machine.export("png", side);
      }),
  };
}

export type Service = ReturnType<typeof service>;

/** A message to a worker. */
export interface Call {
  method: keyof Service;
  inputs: unknown[];
}

/** A message from a worker. All but an event end the oldest pending call. */
export type Reply = { value: unknown } | { userError: string } | { crash: string } | { event: WorkerEvent };
