import { test } from 'vitest';
import { expectEdges } from '../support/markers';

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
      function moor() {}
      </script>
      <template>
        <Buoy /> // => references Buoy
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
      export default new Vuex.Store({ modules: { fleet }, actions: { load({ commit }) {} } });`,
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
