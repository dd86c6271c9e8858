import fc from 'fast-check';
import { expect, test } from 'vitest';
import { languages } from '../../server/src/languages';
import { openWorkspace } from '../support/workspace';
import { brokenSources, fuzzing } from './broken-sources';
import { samples } from './samples';

/** Components hold their code in a script element. */
const wrapped = (name: string, text: string) =>
  /^(vue|svelte)$/.test(name)
    ? `<script lang="ts">\n${text}</script>\n<template><a @click="moor">{sail()}</a></template>\n`
    : text;
const dialects = languages.flatMap(({ name: language, dialects }) =>
  dialects.map(({ name, extensions }) => [name, extensions[0], wrapped(name, samples[language])]),
);

test.each(dialects)('no broken %s source crashes its reader or the linker', async (_, extension, sample) => {
  const texts = [sample, ...fc.sample(brokenSources(sample), fuzzing(60))];
  const files = Object.fromEntries(texts.map((text, i) => [`app/folder${i}/file${extension}`, text]));
  const workspace = await openWorkspace(files);
  try {
    const { graph } = workspace.engine;
    const failed = graph.files().filter(({ reason }) => /failed|crashed|could not/.test(reason));
    expect(failed.slice(0, 3).map(({ key, reason }) => [reason, files[key]])).toEqual([]);
    expect(graph.file(`app/folder0/file${extension}`)?.symbols.length).toBeGreaterThan(2);
  } finally {
    await workspace.close();
  }
});
