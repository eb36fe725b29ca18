"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/**
 * Starts `sheer lsp`, which does all the work.
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
exports.activate = function activate(context) {
  const command = vscode.workspace.getConfiguration("sheer").get("path", "sheer");
  const client = new LanguageClient("sheer", "Sheer", { command, args: ["lsp"] }, {
    documentSelector: [{ scheme: "file", language: "sheer" }],
  });
  context.subscriptions.push(client);
  return client.start();
};
