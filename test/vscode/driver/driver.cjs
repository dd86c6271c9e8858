const net = require('node:net');
const readline = require('node:readline');
const vscode = require('vscode');

/** What the scripted model was sent. */
const requests = [];

/** Calls the tool that the last message spells out as `use NAME JSON`, then repeats the tool's answer. */
const scriptedModel = {
  provideLanguageModelChatInformation: () => [
    {
      id: 'script',
      name: 'Script',
      family: 'script',
      version: '1',
      maxInputTokens: 1e5,
      maxOutputTokens: 1e3,
      isUserSelectable: true,
      capabilities: { toolCalling: true },
    },
  ],
  async provideLanguageModelChatResponse(_model, messages, options, progress) {
    const { content } = messages.at(-1);
    requests.push({ tools: options.tools?.map(({ name }) => name) ?? [] });
    const result = content.find((part) => part instanceof vscode.LanguageModelToolResultPart);
    const [, tool, input] = /use (\w+) (\{.*\})/.exec(content.map((part) => part.value).join('')) ?? [];
    if (result) progress.report(new vscode.LanguageModelTextPart(`The tool said: ${result.content[0].value}`));
    else if (tool)
      progress.report(new vscode.LanguageModelToolCallPart(`call${requests.length}`, tool, JSON.parse(input)));
    else progress.report(new vscode.LanguageModelTextPart('Nothing to do.'));
  },
  provideTokenCount: async (_model, text) => Math.ceil(JSON.stringify(text).length / 4),
};

const helpers = {
  requests,
  exec: vscode.commands.executeCommand,
  /** Of `repo/path`. */
  uriOf(key) {
    const [name, ...steps] = key.split('/');
    return vscode.Uri.joinPath(vscode.workspace.workspaceFolders.find((folder) => folder.name === name).uri, ...steps);
  },
  /** Such as `web/src/cart.ts:3`. */
  placeOf: (uri, range) => `${vscode.workspace.asRelativePath(uri, true)}:${range.start.line + 1}`,
  /** The position just inside the first occurrence of a text. */
  async find(key, text) {
    const document = await vscode.workspace.openTextDocument(helpers.uriOf(key));
    const offset = document.getText().indexOf(text);
    if (offset < 0) throw new Error(`${key} does not hold ${text}`);
    return [document.uri, document.positionAt(offset + 1)];
  },
};

exports.activate = (context) => {
  context.subscriptions.push(vscode.lm.registerLanguageModelChatProvider('scripted', scriptedModel));
  // Awaiting this here would deadlock.
  void vscode.lm.selectChatModels({ vendor: 'scripted' });
  const socket = net.connect(process.env.CLEW_TEST_DRIVER);
  readline.createInterface({ input: socket }).on('line', async (line) => {
    const { id, source, args } = JSON.parse(line);
    const run = async () => new Function(`return ${source}`)()({ vscode, ...helpers }, ...args);
    const reply = await run().then(
      (result) => ({ result }),
      (error) => ({ error: error.message }),
    );
    socket.write(`${JSON.stringify({ id, ...reply })}\n`);
  });
};
