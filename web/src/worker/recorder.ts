// The host of a script in the worker. It collects the transcript, and answers the script's reads from the journal.
// Beyond the journal's end it answers from what the user types, and records that.

import type { HostCallbacks, Problem } from "../../build/engine.js";
import type { Journal } from "../journal.ts";
import type { TranscriptLine } from "../protocol.ts";

const MAX_LINES = 400;
const MAX_TEXT_LENGTH = 100_000;

export class Recorder implements HostCallbacks {
  /** The input that the user has typed and the script has not yet read. */
  readonly typed: (string | null)[] = [];
  failure?: Problem;
  hasAskedForKeys = false;
  /** Called whenever the machine polls for an interrupt. `Replay` sets it before each slice. */
  shouldStop = (): boolean => false;
  private lines: TranscriptLine[] = [{ kind: "clear" }];
  private inputs = 0;
  private keyQuestions = 0;
  private keyAnswers = 0;
  private clockCalls = 0;

  constructor(
    private readonly journal: Journal,
    private readonly clockReadings: number[],
  ) {}

  emit(line: TranscriptLine): void {
    const last = this.lines.at(-1);
    if (line.kind === "problem" && line.problem.isError) this.failure ??= line.problem;
    if (line.kind === "printed" && last?.kind === "printed") {
      last.text += line.text;
      if (last.text.length > 2 * MAX_TEXT_LENGTH) last.text = "…" + last.text.slice(-MAX_TEXT_LENGTH);
    } else {
      this.lines.push(line);
    }
    if (this.lines.length > 2 * MAX_LINES) this.lines.splice(0, MAX_LINES, { kind: "clear" });
  }

  takeLines(): TranscriptLine[] {
    return this.lines.splice(0);
  }

  isKeyReady(): boolean {
    const { journal } = this;
    const question = this.keyQuestions++;
    this.hasAskedForKeys = true;
    if (question === journal.keyQuestions) {
      journal.keyQuestions++;
      if (this.typed.length > 0) journal.keyAnswers.push(question);
    }
    const isReady = journal.keyAnswers[this.keyAnswers] === question;
    this.keyAnswers += Number(isReady);
    return isReady;
  }

  clock(): number {
    return (this.clockReadings[this.clockCalls++] ??= Date.now() - 60_000 * new Date().getTimezoneOffset());
  }

  /** `null` is the end of the input, and `undefined` says that the user has yet to type it. */
  nextInput(isKey: boolean): string | null | undefined {
    if (this.inputs === this.journal.inputs.length) this.journal.inputs.push(...this.typed.splice(0, 1));
    const input = this.journal.inputs[this.inputs];
    if (input !== undefined) this.inputs++;
    if (input && !isKey) this.emit({ kind: "input", text: input });
    return input;
  }

  /** The part of the journal's input that the script has read. */
  answersSoFar(): Omit<Journal, "runs"> {
    const { inputs, keyAnswers } = this.journal;
    return {
      inputs: inputs.slice(0, this.inputs),
      keyQuestions: this.keyQuestions,
      keyAnswers: keyAnswers.slice(0, this.keyAnswers),
    };
  }

  /** Removes the input that the script has not yet read from the journal. */
  discardFuture(): void {
    Object.assign(this.journal, this.answersSoFar());
    this.clockReadings.length = this.clockCalls;
  }
}
