// Finds the `turtle` program, and says what to do when it will not serve.

import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import which from "which";

const INSTALL = "cargo install --locked --path .";

/** Gives a full path, so that a program of the same name in the workspace is never started. */
export async function findProgram(): Promise<string | undefined> {
  const name = vscode.workspace.getConfiguration("turtle").get<string>("path")?.trim() || "turtle";
  const program = await which(name, { nothrow: true });
  if (program === null) {
    void offerSetting(
      vscode.l10n.t(
        "Cannot find the program “{0}”. Install it with “{1}” in the turtle project's folder, or set turtle.path.",
        name,
        INSTALL,
      ),
    );
    return undefined;
  }
  return resolve(program);
}

/** Asked beforehand, because the language client answers a failed start with a row of crash messages. */
export function hasServer(program: string): Promise<boolean> {
  const otherwise = vscode.l10n.t(
    "“{0}” has no language server. Update it with “{1}” in the turtle project's folder, or set turtle.path.",
    program,
    INSTALL,
  );
  return hasSubcommand(program, "lsp", otherwise);
}

export function hasDebugger(program: string): Promise<boolean> {
  const otherwise = vscode.l10n.t(
    "“{0}” has no debug adapter. Update it with “{1}” in the turtle project's folder, or set turtle.path.",
    program,
    INSTALL,
  );
  return hasSubcommand(program, "dap", otherwise);
}

async function hasSubcommand(program: string, name: string, otherwise: string): Promise<boolean> {
  try {
    await promisify(execFile)(program, ["help", name], { timeout: 10_000 });
    return true;
  } catch {
    void offerSetting(otherwise);
    return false;
  }
}

async function offerSetting(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, vscode.l10n.t("Open the setting"))) {
    // In a remote window, a machine's settings are on a tab of their own.
    const open = vscode.env.remoteName ? "workbench.action.openRemoteSettings" : "workbench.action.openSettings";
    await vscode.commands.executeCommand(open, { query: "turtle.path" });
  }
}
