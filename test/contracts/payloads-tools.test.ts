import { afterEach, expect, test } from 'vitest';
import { comparedContractsOf } from '../../server/src/tools/contracts/service';
import { runTool } from '../../server/src/tools/run-tool';
import { openWorkspace, type TestWorkspace } from '../support/workspace';
import { filesOf } from './support';

const files = filesOf(`
--- port/go.mod
module port
--- port/boat.go
package main

type Boat struct {
	HullName string \`json:"hull_name"\`
	Seats    int    \`json:"seats"\`
	Unread   int    \`json:"unread"\`
}
--- port/main.go
package main

import (
	"encoding/json"
	"net/http"
)

func main() {
	http.HandleFunc("POST /api/boats", func(w http.ResponseWriter, r *http.Request) {
		var boat Boat
		json.NewDecoder(r.Body).Decode(&boat)
		json.NewEncoder(w).Encode(map[string]any{"data": boat})
	})
}
--- web/package.json
{}
--- web/api.js
import axios from 'axios';
axios.interceptors.response.use((response) => toCamelCase(response.data.data));
export const addBoat = () => axios.post('/api/boats', { seats: 2 });
--- web/view.js
import { addBoat } from './api';
export async function title() {
  const boat = await addBoat();
  return boat.hullName + boat.madeHere;
}
`);

let workspace: TestWorkspace;
afterEach(() => workspace.close());

const run = async (tool: string, input: object) => runTool(workspace.engine, tool, input);
const edit = (key: string, from: string, to: string) => workspace.write({ [key]: files[key].replace(from, to) });
async function alarms(base?: string) {
  const { findings } = (await run('contracts', { action: 'check', base })).data as any;
  return findings.flatMap(({ severity, path, line, field }) =>
    severity === 'info' ? [] : `${severity} ${path}:${line} ${field}`,
  );
}

test('show prints the shapes, and has them as data', async () => {
  workspace = await openWorkspace(files);
  const { text, data } = await run('contracts', { action: 'show', id: 'POST /api/boats' });
  expect(text).toContain('request Boat {hull_name?: string, seats?: number, unread?: number}\nresponse {data: Boat}');
  const { request } = (JSON.parse(JSON.stringify(data)).contracts as any[]).find(({ payloads }) => payloads).payloads;
  expect(request.fields[0]).toMatchObject({
    name: 'hull_name',
    shape: { is: 'scalar', type: 'string' },
    source: { key: 'port/boat.go', line: 4, name: 'HullName' },
  });
});

test('with a base, a field that both sides had is an error once it is gone, though the client rewrites bodies', async () => {
  workspace = await openWorkspace(files, { git: true });
  await edit('port/boat.go', '"hull_name"', '"title"');
  expect(await alarms()).toEqual([]);
  expect(await alarms('HEAD')).toEqual(['error view.js:4 hullName']);
  await edit('port/boat.go', '"seats"', '"places"');
  expect(await alarms('HEAD')).toEqual(['error api.js:3 seats']);
  await edit('port/boat.go', '"seats"', '"-"');
  expect(await alarms('HEAD')).toEqual(['warning api.js:3 seats']);
  await edit(
    'port/boat.go',
    '"seats"`\n\tUnread   int    `json:"unread"`',
    '"-"`\n\tUnread int `json:"unread"`\n\tCrew int',
  );
  expect(await alarms('HEAD')).toEqual(['warning api.js:3 seats']);
  await edit('port/boat.go', '"unread"', '"other"');
  expect(await alarms('HEAD')).toEqual([]);
});

test('with a base, a read that cannot be followed is known by the other fields of its value', async () => {
  const view = `export const title = (state) => [state.boat.hullName, state.boat.seats, state.boat.unread];
export const other = (bus) => [bus.seats, bus.wheels];
`;
  workspace = await openWorkspace({ ...files, 'web/view.js': view }, { git: true });
  await edit('port/boat.go', '"seats"', '"places"');
  expect(await alarms('HEAD')).toEqual(['error api.js:3 seats', 'error view.js:1 data.seats']);
  await workspace.write({
    'web/api.js': files['web/api.js'].replace(
      '{ seats: 2 })',
      '{ places: 2 }).then((boat) => ({ ...boat, seats: boat.places }))',
    ),
  });
  expect(await alarms('HEAD')).toEqual([]);
});

test('an update gives what a rebuild gives', async () => {
  workspace = await openWorkspace(files);
  await edit('web/api.js', 'axios.interceptors.response.use((response) => toCamelCase(response.data.data));', '');
  await edit('web/view.js', 'boat.hullName + boat.madeHere', 'boat.data.data.hull_name');
  expect(await alarms()).toEqual([]);
  await edit('port/boat.go', '"hull_name"', '"title"');
  expect(await alarms()).toEqual(['error view.js:4 data.hull_name']);
  const { findings } = await comparedContractsOf(workspace.engine);
  expect((await comparedContractsOf(await workspace.reopen())).findings).toEqual(findings);
});

test("the usages and the impact of a struct's field reach its readers in another language", async () => {
  workspace = await openWorkspace(files);
  const { usages } = (await run('find_usages', { symbol: 'Boat.HullName' })).data as any;
  expect(usages).toMatchObject([{ repo: 'web', path: 'view.js', line: 4, kind: 'references', via: 'contract' }]);
  expect((await run('change_impact', { symbols: ['Boat.HullName'] })).text).toContain('web/view.js');
  expect((await run('get_call_chain', { symbol: 'title', direction: 'down' })).text).not.toContain('HullName');
});

test("a proto file's field is a symbol, whose usages are those of the fields generated from it", async () => {
  workspace = await openWorkspace(
    filesOf(`
--- port/boats.proto
syntax = "proto3";
// message Old { string hull_name = 1; }
message Boat {
  enum Kind { SAIL = 0; }
  oneof id { string hull_name = 1 [(rules).min = 2]; }
}
--- port/go.mod
module port
--- port/boats.pb.go
package port

type Boat struct{ HullName string }
--- web/boats_pb.ts
export interface Boat { hullName: string }
--- web/view.ts
import type { Boat } from './boats_pb';
export const title = (boat: Boat) => boat.hullName;
`),
  );
  const { graph } = workspace.engine;
  expect([...(graph.file('port/boats.proto')?.symbols ?? [])].slice(1).map((one) => graph.qualifiedName(one))).toEqual([
    'Boat',
    'Boat.hull_name',
  ]);
  for (const symbol of ['Boat.hull_name', 'Boat.HullName'])
    expect((await run('find_usages', { symbol })).data.usages).toMatchObject([
      { repo: 'web', path: 'view.ts', line: 2 },
    ]);
});
