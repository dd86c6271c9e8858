import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { extractFacts } from '../../server/src/extract/extractor';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { openWorkspace } from '../support/workspace';

async function open(files) {
  const workspace = await openWorkspace(files);
  onTestFinished(() => workspace.close());
  return { workspace, ask: async (tool, input) => (await runTool(workspace.engine, tool, input)).text };
}

const notebook = (...cells: string[]) =>
  JSON.stringify(
    { cells: cells.map((cell) => ({ cell_type: 'code', source: cell.split(/(?<=\n)/) })), metadata: {} },
    undefined,
    1,
  );

test('a chain runs through a template, whose types follow the edits of its renderer', async () => {
  const view = (type) =>
    `from models import Boat, Raft\ndef berth(request, craft: ${type}):\n    return render(request, 'berth.html', {'craft': craft})`;
  const { workspace, ask } = await open({
    'dock/models.py': 'class Boat:\n    def draught(self): ...\nclass Raft:\n    def draught(self): ...',
    'dock/views.py': view('Boat'),
    'dock/templates/berth.html': '{% include "row.html" with it=craft %}',
    'dock/templates/row.html': '{{ it.draught }}\n{{ other.draught }}',
    'dock/main.go':
      'package main\ntype Boat struct{}\nfunc (Boat) Sail() {}\nfunc page() { show.Render("page", Boat{}) }',
    'dock/page.gohtml': '{{ define "content" }}{{ .Sail }}{{ end }}',
  });
  expect(await ask('get_call_chain', { symbol: 'berth', to: 'models.py#Boat.draught' })).toMatch(
    /berth\.html[^]*row\.html/,
  );
  expect(await ask('get_call_chain', { symbol: 'page', to: 'Sail' })).toContain('content');
  const before = await ask('get_callers', { symbol: 'Raft.draught' });
  expect(before).toContain('row.html:2');
  expect(before).not.toContain('row.html:1');

  await workspace.write({ 'dock/views.py': view('Raft') });
  expect(await ask('get_callers', { symbol: 'Raft.draught' })).toContain('row.html:1');
  expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  await workspace.write({ 'dock/templates/berth.html': '<p></p>' });
  expect(await ask('get_callers', { symbol: 'Raft.draught' })).not.toContain('[django/jinja]');
  expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
});

test('views and components follow the edits of the files beside them', async () => {
  const { workspace } = await open({
    'dock/Dock.csproj': '<Project></Project>',
    'dock/Tides.cs': 'namespace Sea;\npublic class Tides { public int Level() => 1; }',
    'dock/Berth.razor': '@inject Tides Tides\n<Flag /> @Tides.Level() @Moor()',
    'dock/Same.razor': '<i></i>',
    'dock/app/models/boat.rb': 'class Boat\n  def draught; end\nend',
    'dock/app/views/boats/show.html.erb': '<%= @boat.draught %><%= knots %>',
    'dock/lib/page.ex': 'defmodule Page do\nend',
    'dock/lib/page_html/show.html.heex': '<.hull /><b phx-click="moor" />',
  });
  const size = graphLines(workspace.engine).length;
  await workspace.write({
    'dock/_Imports.razor': '@using Sea',
    'dock/Flag.razor': '<i></i>',
    'dock/Berth.razor.cs': 'namespace Dock;\npartial class Berth { int Moor() => 1; }',
    'dock/app/controllers/boats_controller.rb': 'class BoatsController\n  def load\n    @boat = Boat.new\n  end\nend',
    'dock/app/helpers/sea_helper.rb': 'module SeaHelper\n  def knots; end\nend',
    'dock/lib/page.ex':
      'defmodule Page do\n  embed_templates "page_html/*"\n  def hull(a), do: a\n  def handle_event("moor", _, s), do: s\nend',
  });
  const { graph } = workspace.engine;
  const targets = (key) => graph.edgesIn(graph.file(key)!).flatMap(({ to }) => (to >= 0 ? graph.nameOf(to) : []));
  expect(targets('dock/Berth.razor')).toEqual(expect.arrayContaining(['Flag', 'Level', 'Moor']));
  expect(targets('dock/app/views/boats/show.html.erb')).toEqual(['@boat', 'draught', 'knots']);
  expect(targets('dock/lib/page_html/show.html.heex')).toEqual(['hull', 'handle_event']);
  expect(graphLines(workspace.engine).length).toBeGreaterThan(size);
  expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
});

test('irregular code is matched by name, and says so', async () => {
  const { workspace, ask } = await open({
    'dock/boat.rb': 'class Boat\n  def draught; end\nend',
    'dock/odd.erb': '<p>\n<%= } => ? draught . ( %>',
  });
  expect(workspace.engine.graph.file('dock/odd.erb')?.reason).toBe('irregular code at line 2 is matched by name only');
  const text = await ask('get_callers', { symbol: 'draught' });
  expect(text).toContain('odd.erb:2');
  expect(text).toContain('1 file read in part');
});

test("a notebook's cells are one program, without its magics, and no refactoring edits it", async () => {
  const text = notebook(
    '!pip install sea\nfrom sea import tide\nif True:\n    %cd ..\n',
    '%%bash\ntide(0) )',
    'def level():\n    print("é\\t\\"")\n    return tide(1)\n%time level()\nlevel?',
  );
  const { workspace, ask } = await open({ 'dock/sea.py': 'def tide(n):\n    return n\n', 'dock/log.ipynb': text });
  const { graph } = workspace.engine;
  const file = graph.file('dock/log.ipynb')!;
  const calls = graph.edgesIn(file).filter(({ kind, to }) => kind === 'calls' && to >= 0);
  expect(file.status).toBe('indexed');
  expect(calls.map(({ at }) => text.slice(at, at + 7))).toEqual(['tide(1)', 'level()']);
  expect(await ask('get_symbol_source', { symbols: ['level'] })).toContain('return tide(1)');
  for (const [tool, input] of [
    ['move_symbol', { symbol: 'tide', to: 'dock/moon.py' }],
    ['inline_symbol', { symbol: 'tide' }],
  ] as const)
    expect(await ask(tool, input)).toMatch(/log\.ipynb:\d+ may use it/);
});

test('a component does not move away from its template', async () => {
  const { ask } = await open({
    'dock/flag.ts':
      "import { Component } from '@angular/core';\n@Component({ templateUrl: './flag.html' })\nexport class Flag {}",
    'dock/flag.html': '<i></i>',
  });
  expect(await ask('move_symbol', { symbol: 'Flag', to: 'dock/parts/flag.ts' })).toContain('templateUrl is relative');
  expect(await ask('move_symbol', { symbol: 'Flag', to: 'dock/parts.ts' })).toContain('2 files would change');
});

const samples = {
  'a.blade.php':
    '@foreach ($a as $b) <x-c :d="$e" wire:click="f" /> {{ g($b) }} @endforeach\n@php $h = 1; @endphp {{-- i --}}',
  'a.erb': '<% a.each do |b| -%>\n<%= c "#{b}" %><%# d %><% end %>',
  'a.haml': '- if a\n  %b.c{ d: e }(f=g)= h 1,\n    2\n- else\n  :ruby\n    i\n  #{j}',
  'a.cshtml':
    '@model A\n@{ var b = C(new { @class = "d" }); }\n@if (b) { <p>@Model.E[0]</p> } else { @:f\n}\n@section G { @(h ? @i : @j) }',
  'a.razor': '@inject A B\n<C D="@E" @onclick="F" />@* g *@\n@code { RenderFragment H => @<p>@I</p>; }',
  'a.heex': '<.a :if={b} phx-click="c">{d(?")}</.a>\n<%= for e <- f do %><%!-- g --%><% end %>',
  'a.ex': 'defmodule A do\n  def b(assigns), do: ~H"""\n  <.c d={e(1)} />\n  """\nend',
  'a.astro': "---\nimport A from './a'\nexport const b = /'/\n---\n{c.map((d) => <A e={d} />)}<script>f()</script>",
  'a.mdx': "import A from './a'\n\n<A b={c()} /> `d`\n```\n{e}\n```",
  'a.ipynb': notebook('import a\n%time a.b("\\n")'),
  'a.jinja':
    '{% from "a" import b %}{% for c in d|e(f=1) %}{{ b(c.g[0], {h: i}) }}{% endfor %}\n{% macro j(k) %}{# l #}{% endmacro %}',
  'a.gohtml':
    '{{ define "a" }}{{ range $b := .C }}{{ d (e $b.F) | g }}{{ else }}\n{{ template "h" . }}{{ end }}{{ end }}',
  'a.html': '<a-b *ngFor="let c of d" [e]="{f: c}" (g)="h($event)">{{ i | j: k }}</a-b>\n@if (l; as m) { @let n = m; }',
};

test.each(Object.entries(samples))('%s is read whole, with either line end', async (name, text) => {
  const [plain, crlf] = [await extractFacts(name, text), await extractFacts(name, text.replaceAll('\n', '\r\n'))];
  const linesOf = ({ exprs }) => exprs.map(({ name, line }) => `${line} ${name}`);
  expect(plain.problem).toBe('');
  expect(plain.exprs.length).toBeGreaterThan(3);
  expect(linesOf(crlf)).toEqual(linesOf(plain));
});

test.each(Object.entries(samples))('a broken %s keeps its places within the text', async (name, text) => {
  const offset = fc.nat(text.length);
  const broken = fc.tuple(offset, offset).map(([a, b]) => text.slice(0, a) + text.slice(b) + text);
  for (const one of fc.sample(broken, { numRuns: 40, seed: 1 })) {
    const { decls, exprs } = await extractFacts(name, one);
    expect([...decls, ...exprs].filter(({ at, line }) => !(at >= 0 && at <= one.length && line >= 1))).toEqual([]);
    expect(decls.filter(({ start, end }) => start > end || end > one.length)).toEqual([]);
  }
});
