import { expect, onTestFinished, test } from 'vitest';
import { extractFacts } from '../../server/src/extract/extractor';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const boat = 'export class Boat { sail() {} }';

test("a template sees its script's names, with their types", () =>
  expectEdges({
    'pier/boat.ts': boat,
    'pier/Buoy.vue': '<script setup>\nfunction ring() {}\ndefineExpose({ ring });\n</script>',
    'pier/Page.vue': `<script setup lang="ts">
      import { computed, defineAsyncComponent, ref } from 'vue';
      import { Boat } from './boat';
      import Buoy from './Buoy.vue';
      const LateBuoy = defineAsyncComponent(() => import('./Buoy.vue'));
      const props = defineProps<{ own: Boat }>();
      const boats = ref<Boat[]>([]);
      const first = computed(() => boats.value[0]);
      first.value.sail(); // -> Boat.sail (inferred)
      ref<InstanceType<typeof Buoy>>().value.ring(); // -> ring (inferred)
      const marker = ref(null), phase = 1, state = ref({ step: phase });
      marker.value.ring(); // -> ring (inferred)
      state.value.step = 2; // => references state
      function moor() {}
      </script>
      <template>
        <Buoy ref="marker" /> // => references Buoy
        <late-buoy /> // => references Buoy (inferred)
        <a @click="moor" title="a > b" /> // -> moor
        <a v-for="(one, i) in boats" :key="i">{{ one.sail() }}</a> // -> Boat.sail (inferred)
        {{ one.sail() }} // -> ?sail
        {{ own.sail() }} // -> Boat.sail (inferred)
        <Buoy v-slot="{ moor }">{{ moor() }}</Buoy> // -> none
        <!-- {{ moor() }} --> // -> none
      </template>`,
  }));

test('the options of a component make its instance', () =>
  expectEdges({
    'pier/boat.ts': `${boat}\nexport function moor() {}`,
    'pier/Buoy.vue': '<template><i /></template>',
    'pier/Flag.vue': '<template><i /></template>',
    'pier/lights.js': 'export default { methods: { flash() {} } };',
    'pier/main.js': `import Flag from './Flag.vue';
      import { Boat } from './boat';
      app.component('sea-flag', Flag);
      app.config.globalProperties.$boat = new Boat();
      app.provide('tender', new Boat());`,
    'pier/Page.vue': `<template>
        <a @click="moor" /> // -> Page.vue#moor (inferred)
        <a @click="flash(); cast()" /> // -> methods.flash (inferred), setup.cast (inferred)
        <marker-buoy /> // => references Buoy (inferred)
        <SeaFlag /> // => references Flag (inferred)
        {{ own.sail() }} // -> Boat.sail (inferred)
      </template>
      <script lang="ts">
      import { Boat, moor } from './boat';
      import lights from './lights';
      export default defineComponent({
        mixins: [lights],
        inject: ['tender'],
        components: { MarkerBuoy: () => import('./Buoy.vue') },
        props: { own: { type: Object as () => Boat } },
        data: () => ({ spare: new Boat() }),
        setup(props) {
          props.own.sail(); // -> Boat.sail (inferred)
          function cast() {}
          return { cast };
        },
        computed: { best() { return this.spare; } },
        watch: { best() { this.best.sail(); } }, // -> Boat.sail (inferred)
        methods: {
          moor() {
            moor(); // -> boat.ts#moor
            this.$boat.sail(); // -> Boat.sail (inferred)
            this.tender.sail(); // -> Boat.sail (inferred)
            this.mounted(); // -> ?mounted
          },
        },
        mounted() { this.moor(); }, // -> Page.vue#moor (inferred)
      });
      </script>`,
  }));

test('injections and Pinia', () =>
  expectEdges({
    'pier/stores.js': `import { defineStore } from 'pinia';
      import { provide } from 'vue';
      export const useBoats = defineStore('boats', { actions: { moor() {}, leave() { this.moor(); } } }); // -> useBoats.moor (inferred)
      export const useTides = defineStore('tides', () => { function ebb() {} return { ebb }; });
      export const bell = Symbol();
      function ring() {}
      provide(bell, { ring });
      provide('ring', ring);`,
    'pier/use.js': `import { inject } from 'vue';
      import { mapActions } from 'pinia';
      import { bell, useBoats, useTides } from './stores';
      useBoats().moor(); // -> useBoats, useBoats.moor (inferred)
      useTides().ebb(); // -> useTides, useTides.ebb (inferred)
      const { ebb } = useTides();
      ebb(); // -> useTides.ebb (inferred)
      inject(bell).ring(); // -> ring (inferred)
      inject('bell').ring(); // -> ?ring
      function sound() {
        const chime = inject('ring');
        chime(); // -> ring (inferred)
      }
      export default { methods: {
        ...mapActions(useBoats, ['leave']),
        go() { this.leave(); }, // -> useBoats.leave (inferred)
      } };`,
  }));

test('Vuex', () =>
  expectEdges({
    'pier/store/boats.js': `export default { namespaced: true,
      getters: { count: (state) => 1 },
      mutations: { add(state) {}, [types.SELL](state) {} },
      actions: { load({ commit }) {
        commit('add'); // -> boats.js#mutations.add (inferred)
        commit(SELL); // -> mutations.[types.SELL] (inferred)
      } } };`,
    'pier/store/nets.js': `const mutations = { add(state) {} };
      export default { namespaced: true, mutations };`,
    'pier/store/index.js': `import Vuex from 'vuex';
      import fleet from './boats';
      export default new Vuex.Store({ modules: { fleet }, actions: { load() {} } });`,
    'pier/Page.vue': `<script>
      import { mapActions } from 'vuex';
      export default { methods: {
        ...mapActions('fleet', { refresh: 'load' }),
        go() {
          this.refresh(); // -> boats.js#actions.load (inferred)
          this.$store.dispatch('load'); // -> index.js#load (inferred), ?dispatch
          this.$store.commit('nets/add'); // -> mutations.add (inferred), ?commit
          this.$store.commit('oars/add'); // -> ?commit
          this.git.commit('nets/add'); // -> ?commit
          this.$store.getters['fleet/count']; // => references getters.count (inferred), references ?$store, references ?getters
        },
      } };
      </script>`,
  }));

test('automatic imports', () =>
  expectEdges({
    'pier/package.json': '{ "dependencies": { "nuxt": "^4" } }',
    'pier/nuxt.config.ts': 'export default defineNuxtConfig({});',
    'pier/app/components/sea/chart/ChartKey.vue': '<template><i /></template>',
    'pier/app/components/Buoy.client.vue': '<template><i /></template>',
    'pier/app/composables/use-wind.ts': 'export default function () {}',
    'pier/app/utils/tide.ts': 'export function ebb() {}',
    'pier/app/pages/a.vue': `<script setup>
      import { ebb } from '#imports';
      import { ebb as fall } from '~/utils/tide';
      ebb(); // -> ebb (inferred)
      fall(); // -> ebb
      </script>
      <template>
        <SeaChartKey /> // => references ChartKey (inferred)
        <ChartKey /> // => references ?ChartKey
        <lazy-buoy /> // => references Buoy (inferred)
        {{ useWind() }} // -> default (inferred)
      </template>`,
    'pier/app/pages/b.vue': `<script>export default { methods: { ebb() {} } };</script>
      <template>{{ ebb() }}</template> // -> methods.ebb (inferred)`,
    'quay/package.json': '{ "devDependencies": { "unplugin-auto-import": "1", "unplugin-vue-components": "1" } }',
    'quay/vite.config.ts': `import Auto from 'unplugin-auto-import/vite';
      export default { plugins: [Auto({ dirs: ['./src/hooks'] })] };`,
    'quay/src/hooks/wind.ts': 'export function blow() {}',
    'quay/src/other/rain.ts': 'export function pour() {}',
    'quay/src/components/deep/Crane.vue': '<template><i /></template>',
    'quay/src/App.vue': `<template>
        <Crane /> // => references Crane (inferred)
        {{ blow() }} {{ pour() }} // -> blow (inferred), ?pour
      </template>`,
  }));

test('Svelte', () =>
  expectEdges({
    'pier/boat.ts': `import { writable } from 'svelte/store';
      ${boat}
      export const fleet = writable<Boat[]>([]);`,
    'pier/Port.svelte': `<script>
      import { setContext } from 'svelte';
      function moor() {}
      setContext('port', { moor });
      </script>`,
    'pier/Page.svelte': `<script lang="ts">
      import { getContext } from 'svelte';
      import { Boat, fleet } from './boat';
      import Port from './Port.svelte';
      let own = $state(new Boat());
      getContext('port').moor(); // -> moor (inferred)
      async function load() { return new Boat(); }
      function tip() {}
      </script>
      <Port /> // => references Port
      <a use:tip onclick={() => 1 > 0 && own.sail()}>it's</a> // -> tip, Boat.sail (inferred)
      {#each $fleet as one, i (i)}
        <a title="a {one.sail()}" /> // -> Boat.sail (inferred)
      {/each}
      {one.sail()} // -> none
      {#await load() then found}{@const same = found}{same.sail()}{/await} // -> load, Boat.sail (inferred)
      {#snippet row(given: Boat)}{given.sail()}{/snippet} // -> Boat.sail
      <style>a { color: tip(); }</style> // -> none`,
  }));

test('a chain runs through the components that are rendered', async () => {
  const workspace = await openWorkspace({
    'pier/tide.ts': 'export function ebb() {}',
    'pier/Chart.vue': "<script setup>\nimport { ebb } from './tide';\nconst level = ebb();\n</script>",
    'pier/Page.vue': `<script setup>\nconst Chart = defineAsyncComponent(() => import('./Chart.vue'));\n</script>
      <template><Chart /></template>`,
  });
  onTestFinished(() => workspace.close());
  const ask = async (tool: string, input: object) => (await runTool(workspace.engine, tool, input)).text;
  expect(await ask('get_callers', { symbol: 'Chart' })).toMatch(
    /1 render in 1 file[^]*Page\.vue:4 Page \[renders; vue\]/,
  );
  expect(await ask('get_call_chain', { symbol: 'Page', to: 'ebb' })).toContain('in 2 hops');
  expect(await ask('get_call_chain', { symbol: 'ebb', direction: 'up' })).toContain('← Page');
  expect(await ask('find_usages', { symbol: 'Page.vue#Chart' })).toContain('(renders 1)');
});

test('edits to what a framework reads give the graph of a rebuild', async () => {
  const config = (folder: string) => `export default { alias: { sea: './${folder}' } };`;
  const store = (name: string) =>
    `export const useBoats = defineStore('b', () => { function ${name}() {} return { ${name} }; });`;
  const wrapper = (body: string) => `export const twice = (run) => (...all) => { ${body} };`;
  const workspace = await openWorkspace({
    'pier/package.json': '{ "dependencies": { "nuxt": "^3" } }',
    'pier/nuxt.config.ts': config('north'),
    'pier/north/tide.ts': 'export function ebb() {}',
    'pier/south/tide.ts': 'export function ebb() {}',
    'pier/stores/boats.ts': store('moor'),
    'pier/utils/twice.js': wrapper(''),
    'pier/plugin.js': "app.provide('bell', { mute() {} });",
    'pier/store/nets.js': 'export default { mutations: { cast(state) {} } };',
    'pier/pages/a.vue': `<script setup>
      import { ebb } from 'sea/tide';
      const again = twice(ebb);
      again(); useBoats().leave(); inject('bell').ring(); store.commit('cast');
      </script><template><Buoy /></template>`,
  });
  onTestFinished(() => workspace.close());
  for (const edit of [
    { 'pier/nuxt.config.ts': config('south') },
    { 'pier/stores/boats.ts': store('leave') },
    { 'pier/utils/twice.js': wrapper('run(...all);') },
    { 'pier/plugin.js': "app.provide('bell', { ring() {} });" },
    { 'pier/store/nets.js': 'export default { mutations: { cast(state) {} }, namespaced: true };' },
    { 'pier/components/Buoy.vue': '<template><i /></template>' },
  ]) {
    const edgesOfPage = () => JSON.stringify(graphLines(workspace.engine).filter((line) => line.includes('a.vue')));
    const before = edgesOfPage();
    await workspace.write(edit);
    expect(edgesOfPage()).not.toEqual(before);
    expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  }
});

test.each(['vue', 'svelte'])('broken markup in a .%s file is read in linear time', async (ending) => {
  for (const piece of [
    '<a b="',
    '{{ {',
    '<Deep>',
    '</b>',
    "{'\\'",
    '<!--',
    '{#each a as b}',
    '<a v-for="    ',
    '{/* ',
  ]) {
    const started = performance.now();
    await extractFacts(`a.${ending}`, piece.repeat(piece.startsWith('{#') ? 2000 : 30_000));
    expect(performance.now() - started, piece).toBeLessThan(10_000);
  }
});
