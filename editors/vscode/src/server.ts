// Starts and stops `turtle lsp`.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findProgram, hasServer } from "./program";
import { LANGUAGES } from "./script";

export class Server {
  private readonly output = vscode.window.createOutputChannel("Turtle");
  private client: LanguageClient | undefined;
  private isMissing = false;
  private queue = Promise.resolve();

  restart(): Promise<void> {
    return this.inTurn(async () => {
      await this.stop();
      await this.start();
    });
  }

  startIfMissing(): Promise<void> {
    return this.inTurn(async () => {
      if (this.isMissing) {
        await this.start();
      }
    });
  }

  async dispose(): Promise<void> {
    await this.inTurn(() => this.stop());
    this.output.dispose();
  }

  /** A client cannot be stopped while it starts, so each step waits for the one before. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error: unknown) => {
      this.output.appendLine(String(error));
    });
    return this.queue;
  }

  private async start(): Promise<void> {
    const command = await findProgram();
    this.isMissing = command === undefined;
    if (command === undefined || !(await hasServer(command))) {
      return;
    }
    this.client = new LanguageClient(
      "turtle",
      "Turtle",
      // Standard input and output are the default. Naming them would add a `--stdio` flag.
      { command, args: ["lsp"] },
      {
        documentSelector: LANGUAGES.flatMap((language) => [
          { language, scheme: "file" },
          { language, scheme: "untitled" },
        ]),
        outputChannel: this.output,
      },
    );
    await this.client.start();
  }

  private async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that has crashed or hangs must not keep the next one from starting.
    await client?.dispose().catch((error: unknown) => {
      this.output.appendLine(String(error));
    });
  }
}
