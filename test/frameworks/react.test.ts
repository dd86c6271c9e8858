import { test } from 'vitest';
import { expectEdges } from '../support/markers';

test('wrappers stand for the function that they are given', () =>
  expectEdges({
    'pier/own.tsx': `export const timed = (label: string) => <F extends () => void>(run: F): F => run;
      export function guarded(Inner) { return function Guard(props) { return <Inner {...props} />; }; }
      export function retried(run) { const again = (...all) => run(...all); return again; }
      export function sortedBy(compare) { return (list) => list.sort((a, b) => compare(a, b)); }
      export function lazyAgain(load) { return fetch(load); }`,
    'pier/tide.tsx': `import { observer } from 'mobx-react';
      import { connect } from 'react-redux';
      function Tide() { return null; }
      export function Chart() { return null; }
      export default connect(null)(observer(Tide));`,
    'pier/dredge.ts': `import { timed } from './own';
      function dredge() {} // => overrides default (inferred)
      export default timed('a')(dredge);`,
    'pier/buoy.tsx': `import { memo } from 'react';
      export default memo(function Buoy() { return null; });`,
    'pier/page.tsx': `import React, { forwardRef, lazy, useCallback, useMemo } from 'react';
      import dynamic from 'next/dynamic';
      import debounce from 'lodash/debounce';
      import Tide, { Chart } from './tide';
      import Buoy from './buoy';
      import { guarded, lazyAgain, retried, sortedBy, timed } from './own';
      class Boat { sail() {} }
      function moor() {}
      const Late = lazy(() => import('./tide').then((all) => ({ default: all.Chart })));
      const Later = dynamic(() => import('./tide').then((all) => all.Chart));
      const Again = lazyAgain(() => import('./buoy'));
      const Safe = guarded(Chart);
      const Fast = React.memo(Chart);
      const Deck = forwardRef<unknown, { boat: Boat }>(({ boat }) => boat.sail()); // -> Boat.sail
      const calm = debounce(moor), twice = retried(moor), measured = timed('a')(moor), order = sortedBy(moor);
      export function Page() {
        const leave = useCallback(() => moor(), []);
        leave(); // -> Page.leave
        const kept = useMemo(() => debounce(moor), []);
        kept(); // -> moor (inferred)
        calm(); // -> moor (inferred)
        twice(); // -> moor (inferred)
        measured(); // -> moor (inferred)
        order(); // -> order
        return [
          <Tide />, // => references Tide (inferred)
          <Buoy />, // => references Buoy
          <Late />, // => references Chart (inferred)
          <Later />, // => references Chart (inferred)
          <Again />, // => references Buoy (inferred)
          <Safe />, // => references Chart (inferred)
          <Fast />, // => references Chart (inferred)
          <Deck />, // => references Deck
        ];
      }`,
  }));

test("a context gives its provider's value", () =>
  expectEdges({
    'pier/harbour.jsx': `import { createContext, useContext, useMemo } from 'react';
      export const Harbour = createContext({});
      export const Weather = createContext(null);
      export function Port() {
        function moor() {}
        const value = useMemo(() => ({ moor }), []);
        return <Harbour.Provider value={value} />;
      }
      export function useBell() { const ring = () => {}, mute = () => {}; return [ring, mute]; }
      export const useHarbour = () => useContext(Harbour);`,
    'pier/boat.jsx': `import { useContext } from 'react';
      import { useBell, useHarbour, Weather } from './harbour';
      export function Boat() {
        const { moor } = useHarbour();
        moor(); // -> Port.moor (inferred)
        const [, hush] = useBell();
        hush(); // -> useBell.mute (inferred)
        useContext(Weather).moor(); // -> ?moor
      }`,
    'pier/lock.tsx': `import { createContext, useCallback } from 'react';
      interface Gates { open: () => void }
      const Lock = createContext<Gates | null>(null);
      export function Keeper() {
        const open = useCallback(() => {}, []); // => overrides Gates.open (inferred)
        const value = { open };
        return <Lock.Provider value={value} />;
      }`,
  }));

test('Zustand', () =>
  expectEdges({
    'pier/store.js': `import { create } from 'zustand';
      import { persist } from 'zustand/middleware';
      const nets = (set) => ({ cast() {} });
      export const useBoat = create(persist((set, get) => ({
        ...nets(set),
        moor: () => set({}),
        leave() { get().moor(); }, // -> useBoat.moor (inferred)
      }), {}));`,
    'pier/typed.ts': `import { create } from 'zustand';
      import { useShallow } from 'zustand/react/shallow';
      interface Crew { hire(): void }
      const useCrew = create<Crew>()((set) => ({
        hire() {}, // => overrides Crew.hire (inferred)
      }));
      function muster() { const hire = useCrew((crew) => crew.hire); hire(); } // -> useCrew, Crew.hire (inferred)
      useCrew(useShallow((crew) => crew.hire())); // -> useCrew, Crew.hire (inferred)`,
    'pier/use.js': `import { useBoat } from './store';
      function steer() {
        const tie = useBoat((boat) => boat.moor); // => references useBoat.moor (inferred)
        tie(); // -> useBoat.moor (inferred)
        const { leave } = useBoat();
        leave(); // -> useBoat.leave (inferred)
        useBoat.getState().cast(); // -> nets.cast (inferred)
      }`,
  }));

test('Redux Toolkit', () =>
  expectEdges({
    'pier/boats.ts': `import { createAsyncThunk, createSlice } from '@reduxjs/toolkit';
      import { createApi } from '@reduxjs/toolkit/query/react';
      export const boats = createSlice({ reducers: { moored(state) {}, sold: { reducer() {}, prepare() {} } } });
      export const { moored } = boats.actions;
      function load() {}
      export const loadBoats = createAsyncThunk('load', load); // -> load (inferred)
      const base = createApi({ endpoints: (build) => ({ getTide: build.query({}) }) });
      export const api = base.injectEndpoints({ endpoints: (build) => ({ addBoat: build.mutation({}) }) });
      export const { useAddBoatMutation } = api;`,
    'pier/use.ts': `import { api, boats, moored, useAddBoatMutation } from './boats';
      moored(); // -> boats.moored (inferred)
      boats.actions.sold(); // -> boats.sold (inferred)
      useAddBoatMutation(); // -> api.endpoints.addBoat (inferred)
      api.useLazyGetTideQuery(); // -> base.endpoints.getTide (inferred)
      api.endpoints.getTide; // => references api, references ?endpoints, references base.endpoints.getTide (inferred)
      api.useGetWindQuery(); // -> ?useGetWindQuery`,
  }));

test('tRPC', () =>
  expectEdges({
    'pier/base.ts': `import { initTRPC } from '@trpc/server';
      const t = initTRPC.context<object>().create();
      export const makeRouter = t.router, open = t.procedure, { createCallerFactory } = t;`,
    'pier/api.ts': `import { createCallerFactory, makeRouter, open } from './base';
      const sell = open.mutation(() => 1);
      const boats = makeRouter({ list: open.input(1).query(() => []), sell });
      export const all = makeRouter({ boats, tides: { next: open.query(() => 1) } });
      export type All = typeof all;
      const caller = createCallerFactory(all)({});
      caller.boats.list(); // -> boats.list (inferred), ?list`,
    'pier/use.ts': `import { createTRPCReact } from '@trpc/react-query';
      import type { All } from './api';
      const client = createTRPCReact<All>();
      client.boats.list.useQuery(); // -> boats.list (inferred), ?useQuery
      client.boats.sell.useMutation(); // -> sell (inferred), ?useMutation
      client.tides.next.useQuery(); // -> all.next (inferred), ?useQuery
      client.useUtils().boats.list.invalidate(); // -> ?useUtils, ?invalidate
      client.tides.list.useQuery(); // -> ?useQuery`,
  }));

test("bundlers' aliases", () => {
  const uses = (specifier: string, target = 'tide.js#ebb') =>
    `import { ebb } from '${specifier}';\nebb(); // -> ${target}`;
  const tide = 'export function ebb() {}';
  return expectEdges({
    'a/vite.config.ts': `const here = (path) => fileURLToPath(new URL(path, import.meta.url));
      export default () => ({
        resolve: { alias: [{ find: 'sea', replacement: here('./deep/sea') }] },
        test: { alias: { moon: './deep/sea/tide.js' } },
      });`,
    'a/deep/sea/tide.js': tide,
    'a/src/one.js': uses('sea/tide'),
    'a/src/two.js': uses('moon', 'none'),
    'a/src/three.js': uses('seal/tide', 'none'),
    'b/package.json': '{}',
    'b/config/webpack.config.js': `const root = path.join(__dirname, '..');
      module.exports = { resolve: { alias: { Tide$: root + '/deep/tide.js' }, modules: ['deep'] } };`,
    'b/deep/tide.js': tide,
    'b/one.js': uses('Tide'),
    'b/two.js': uses('tide'),
    'c/.babelrc': '{ "plugins": [["module-resolver", { "alias": { "@sea": "./deep" } }]] }',
    'c/deep/tide.js': tide,
    'c/one.js': uses('@sea/tide'),
    'd/vue.config.js': `module.exports = { chainWebpack(config) {
      config.resolve.alias.set('a', 'b').set('@sea', path.resolve(__dirname, 'deep')); } };`,
    'd/package.json': '{}',
    'd/deep/tide.js': tide,
    'd/one.js': uses('@sea/tide'),
    'e/sea/package.json': '{ "name": "ocean", "main": "./dist/index.js" }',
    'e/sea/tsup.config.ts': "export default { entry: ['deep/tide.js'] };",
    'e/sea/src/index.js': tide,
    'e/sea/deep/tide.js': tide,
    'e/one.js': uses('ocean'),
  });
});
