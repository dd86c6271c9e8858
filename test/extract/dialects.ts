import { languages } from '../../server/src/languages';
import { samples } from './samples';

/** Components hold their code in a script element. */
const wrapped = (name: string, text: string) =>
  /^(vue|svelte|html)$/.test(name)
    ? `<script lang="ts">\n${text}</script>\n<template><a @click="moor">{sail()}</a></template>\n`
    : text;

/** For each dialect that a grammar reads as it is written: its name, an extension of it and a sample. */
export const dialects = languages.flatMap(({ name: language, dialects }) =>
  dialects
    .filter(({ name, grammar, translate }) => grammar && (!translate || name === language))
    .flatMap(({ name, extensions }) =>
      extensions.slice(0, 1).map((extension) => [name, extension, wrapped(name, samples[language])]),
    ),
);
