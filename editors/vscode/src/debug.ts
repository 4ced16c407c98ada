// F5: starts `turtle dap` on the open script, and shows the pictures that it sends.

import { dirname } from "node:path";
import * as vscode from "vscode";
import type { PicturePanel } from "./panel";
import { findProgram, hasDebugger } from "./program";
import { LANGUAGES, prepareScript } from "./script";

const TYPE = "turtle";

interface Launch extends vscode.DebugConfiguration {
  program?: string;
  cwd?: string;
  flags?: string[];
}

export function registerDebugger(panel: PicturePanel): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugConfigurationProvider(TYPE, {
      // Without a launch.json, the configuration is empty.
      resolveDebugConfiguration: (_, launch: Partial<Launch>) => ({
        type: TYPE,
        request: "launch",
        name: "Turtle",
        ...launch,
      }),
      // The open script's path is added only now, so that a `${…}` in it is not expanded.
      resolveDebugConfigurationWithSubstitutedVariables: async (folder, given: Launch) => {
        const launch = given.program ? { cwd: folder?.uri.fsPath, ...given } : await withOpenScript(given);
        if (!launch) {
          return undefined;
        }
        const program = await findProgram();
        return program && (await hasDebugger(program)) ? { pictures: true, ...launch } : undefined;
      },
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory(TYPE, {
      async createDebugAdapterDescriptor(session) {
        const program = await findProgram();
        if (session.configuration.pictures) {
          panel.follow(session.id, String(session.configuration.program));
        }
        return program === undefined ? undefined : new vscode.DebugAdapterExecutable(program, ["dap"]);
      },
    }),
    vscode.debug.registerDebugAdapterTrackerFactory(TYPE, {
      // Unlike the events of `vscode.debug`, a tracker also hears of a session whose launch fails.
      createDebugAdapterTracker: (session) => ({
        onDidSendMessage(message: { event?: string; body?: { svg: string | null } }) {
          if (message.event === "picture" && message.body) {
            panel.showDebugged(session.id, message.body.svg === null ? "too large" : Buffer.from(message.body.svg));
          }
        },
        onWillStopSession: () => {
          panel.unfollow(session.id);
        },
      }),
    }),
  );
}

async function withOpenScript(launch: Launch): Promise<Launch | undefined> {
  if (!LANGUAGES.includes(vscode.window.activeTextEditor?.document.languageId ?? "")) {
    void vscode.window.showWarningMessage(vscode.l10n.t("Open the script that you want to debug first."));
    return undefined;
  }
  const script = await prepareScript(undefined);
  if (!script) {
    return undefined;
  }
  const [program = "", ...flags] = script.args;
  const own = launch.flags ?? [];
  return { cwd: dirname(program), ...launch, program, flags: [...own, ...flags.filter((flag) => !own.includes(flag))] };
}
