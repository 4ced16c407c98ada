// The one panel beside the code. "Turtle: Show picture" redraws it on every save, and the debugger at every stop.

import { basename } from "node:path";
import * as vscode from "vscode";
import { draw, type Drawing } from "./draw";
import { page } from "./page";
import { findProgram } from "./program";
import { LANGUAGES, type Script } from "./script";

export class PicturePanel {
  private panel: vscode.WebviewPanel | undefined;
  private script: Script | undefined;
  private running: AbortController | undefined;
  /** While a script is debugged, the panel shows its drawing and no other. */
  private debugged: { session: string; path: string; svg: Drawing["svg"] } | undefined;

  async show(script: Script): Promise<void> {
    this.script = script;
    this.reveal(this.debugged?.path ?? script.uri.fsPath);
    await this.redraw();
  }

  follow(session: string, path: string): void {
    this.running?.abort();
    this.debugged = { session, path, svg: "none" };
    this.reveal(path);
    void this.redraw();
  }

  showDebugged(session: string, svg: Drawing["svg"]): void {
    if (this.debugged?.session === session) {
      this.debugged.svg = svg;
      void this.redraw();
    }
  }

  /** The session's last picture stays on show. */
  unfollow(session: string): void {
    if (this.debugged?.session === session) {
      this.debugged = undefined;
    }
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private reveal(path: string): void {
    this.panel ??= this.open();
    this.panel.title = title(path);
    this.panel.reveal(undefined, true);
  }

  private open(): vscode.WebviewPanel {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const panel = vscode.window.createWebviewPanel("turtle.picture", "", place, { localResourceRoots: [] });
    const saves = vscode.workspace.onDidSaveTextDocument((document) => {
      // Any script counts, since the one that is shown may load it.
      if (LANGUAGES.includes(document.languageId)) {
        void this.redraw();
      }
    });
    panel.onDidDispose(() => {
      saves.dispose();
      this.running?.abort();
      this.panel = undefined;
      this.script = undefined;
    });
    return panel;
  }

  private async redraw(): Promise<void> {
    const { panel, script, debugged } = this;
    if (panel && debugged) {
      fill(panel, debugged.path, { svg: debugged.svg, printed: "", messages: "", failed: false });
      return;
    }
    if (!panel || !script) {
      return;
    }
    this.running?.abort();
    this.running = new AbortController();
    const { signal } = this.running;
    // The setting may have changed since the panel was opened.
    const program = await findProgram();
    if (program === undefined) {
      return;
    }
    const drawing = await draw({ ...script, program }, signal).catch(
      (error: unknown): Drawing => ({ svg: "none", printed: "", messages: String(error), failed: true }),
    );
    if (!signal.aborted) {
      fill(panel, script.uri.fsPath, drawing);
    }
  }
}

function title(path: string): string {
  return vscode.l10n.t("Picture of {0}", basename(path));
}

function fill(panel: vscode.WebviewPanel, path: string, drawing: Drawing): void {
  const command = `turtle ${basename(path)} -o picture.png`;
  const tooLarge = vscode.l10n.t("The picture is too large to show here. Save it with “{0}”.", command);
  panel.title = title(path);
  panel.webview.html = page(drawing, { title: panel.title, tooLarge });
}
