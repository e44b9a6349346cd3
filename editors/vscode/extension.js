// Starts `gamekit lsp` once a file of gamekit's is open. The server does the rest.
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const VERSION_LINE = /(^|[{,])\s*["']?gamekit["']?\s*:/m;
const IN_VENV = process.platform === "win32" ? ".venv/Scripts/gamekit.exe" : ".venv/bin/gamekit";

let client;

function command() {
  const folders = vscode.workspace.workspaceFolders ?? [];
  const own = folders.map((folder) => path.join(folder.uri.fsPath, IN_VENV)).find(fs.existsSync);
  return vscode.workspace.getConfiguration("gamekit").get("command") || own || "gamekit";
}

async function startFor(document) {
  if (client || document.languageId !== "yaml" || !VERSION_LINE.test(document.getText())) return;
  const program = command();
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "yaml" }));
  client = new LanguageClient("gamekit", { command: program, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    const advice = "Install gamekit with its editor extra, or set gamekit.command.";
    vscode.window.showErrorMessage(`"${program} lsp" did not start. ${advice}`);
  }
}

async function stop() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.stop();
}

function activate(context) {
  const { workspace } = vscode;
  context.subscriptions.push(
    workspace.onDidOpenTextDocument(startFor),
    workspace.onDidChangeTextDocument((change) => startFor(change.document)),
    workspace.onDidChangeConfiguration(async (change) => {
      if (!change.affectsConfiguration("gamekit.command")) return;
      await stop();
      workspace.textDocuments.forEach(startFor);
    }),
  );
  workspace.textDocuments.forEach(startFor);
}

module.exports = { activate, deactivate: stop };
