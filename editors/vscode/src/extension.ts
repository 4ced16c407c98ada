// The entry point: connects the commands, the debugger and the setting to the parts that do the work.

import * as vscode from "vscode";
import { registerDebugger } from "./debug";
import { PicturePanel } from "./panel";
import { runInTerminal } from "./run";
import { prepareScript, type Script } from "./script";
import { Server } from "./server";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const panel = new PicturePanel();
  server = new Server();
  void server.restart();

  const command = (name: string, action: (script: Script) => Promise<void>) =>
    vscode.commands.registerCommand(name, async (uri: unknown) => {
      const script = await prepareScript(uri instanceof vscode.Uri ? uri : undefined);
      if (script) {
        // `turtle` may have been installed since the server last failed to start.
        void server?.startIfMissing();
        await action(script);
      }
    });

  context.subscriptions.push(
    panel,
    registerDebugger(panel),
    command("turtle.run", runInTerminal),
    command("turtle.showPicture", (script) => panel.show(script)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("turtle.path")) {
        void server?.restart();
      }
    }),
  );
}

export async function deactivate(): Promise<void> {
  await server?.dispose();
}
