import { expect, onTestFinished, test } from 'vitest';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const emitters = {
  'pier/bells.ts': `
    import { EventEmitter } from 'node:events';
    import mitt from 'mitt';
    export const bell = new EventEmitter();
    export const horn = new EventEmitter();
    export const flags = mitt();
    export default new EventEmitter();
    export enum Signal { Fog = 'fog' }
    export class Boat extends EventEmitter {
      moor() { this.emit('moored'); } // -> note (inferred), Ferry.tie (inferred)
    }
    export class Crane extends EventEmitter {
      lift() { this.emit('moored'); } // -> none
    }`,
  'pier/watch.ts': `
    import lamp, { bell, horn, flags, Boat, Signal } from './bells';
    function note() {}
    function stray() {}
    bell.on('rung', note).once(Signal.Fog, () => {});
    horn.on('rung', stray);
    lamp.on('lit', note);
    flags.on('*', note);
    export function follow(boat: Boat) { boat.on('moored', note); }
    class Ferry extends Boat {
      constructor() { super(); this.on('moored', this.tie.bind(this)); }
      tie() {}
    }`,
  'pier/watch.test.ts': "import { bell } from './bells';\nbell.on('rung', function spy() {});",
  'pier/ring.ts': `
    import light, { bell, flags } from './bells';
    import { io } from 'socket.io-client';
    const alias = bell;
    alias.emit('rung'); // -> note (inferred)
    bell.emit('fog'); // -> once Signal.Fog (inferred)
    bell.emit('lit'); // -> none
    light.emit('lit'); // -> note (inferred)
    flags.emit('raised'); // -> note (inferred)
    const socket = io();
    socket.on('hail', () => {});
    socket.emit('hail'); // -> none`,
};

test('an event reaches the listeners of its own emitter', () =>
  expectEdges({
    ...emitters,
    'pier/hub.js': "const Emitter = require('events');\nmodule.exports = new Emitter();",
    'pier/hub-listener.js': "const hub = require('./hub');\nhub.on('tide', () => {});",
    'pier/hub-sender.js': "const shared = require('./hub');\nshared.emit('tide'); // -> on tide (inferred)",
    'pier/nest.ts': `
      import { EventEmitter2, OnEvent } from '@nestjs/event-emitter';
      class Moored { static key() { return 'boat.moored'; } }
      class Log {
        @OnEvent(Moored.key()) one() {}
        @OnEvent('boat.*') any() {}
        @OnEvent('crane.moored') other() {}
      }
      class Dock {
        constructor(private events: EventEmitter2) {}
        moor() { this.events.emit('boat.moored'); } // -> Log.one (inferred), Log.any (inferred)
      }`,
  }));

test('an event follows an edit of its listeners', async () => {
  const workspace = await openWorkspace(emitters);
  onTestFinished(() => workspace.close());
  for (const [from, to] of [
    ["horn.on('rung'", "bell.on('rung'"],
    ['Signal.Fog', "'lit'"],
    ['boat: Boat', 'boat: any'],
  ]) {
    await workspace.write({ 'pier/watch.ts': emitters['pier/watch.ts'].replace(from, to) });
    expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  }
});

test('a job reaches the processor of its queue', () =>
  expectEdges({
    'pier/bull.ts': `
      import Bull from 'bull';
      const make = (name: string) => new Bull(name);
      let cached;
      const cargoQueue = () => { cached ??= make('cargo'); return cached; };
      const mail = new Bull('post');
      cargoQueue().process(4, async () => {});
      mail.process('letter', sort);
      function sort() {}
      cargoQueue().add({}, {}); // -> cargoQueue, process cargoQueue (inferred)
      mail.add('letter', {}); // -> sort (inferred)
      mail.add('parcel', {}); // -> none
      new Set().add('letter'); // -> none`,
    'pier/bullmq.ts': `
      import { Queue, Worker } from 'bullmq';
      const NAME = 'paint';
      new Worker(NAME, async () => {});
      new Queue('paint').add('hull', {}); // -> Worker NAME (inferred)
      new Queue('scrub').add('hull', {}); // -> none`,
    'pier/nest.ts': `
      import { InjectQueue, Process, Processor } from '@nestjs/bull';
      import * as mq from '@nestjs/bullmq';
      @Processor('fuel') class Fuel { @Process('fill') fill() {} @Process({ name: 'drain' }) drain() {} }
      @mq.Processor('wash') class Wash extends mq.WorkerHost { process() {} }
      class Yard {
        constructor(@InjectQueue('fuel') private fuel: Queue, @InjectQueue('wash') private wash: Queue) {}
        serve(job: string) {
          this.fuel.add(job, {}); // -> Fuel.fill (inferred), Fuel.drain (inferred)
          this.fuel.add('drain', {}); // -> Fuel.drain (inferred)
          this.fuel.addBulk([{ name: 'fill' }]); // -> Fuel.fill (inferred)
          this.wash.add('fill', {}); // -> Wash.process (inferred)
        }
      }`,
    'pier/schedulers.js': `
      const PgBoss = require('pg-boss');
      const Agenda = require('agenda');
      const boss = new PgBoss();
      const jobs = new Agenda();
      function dredge() {}
      boss.work('dredge', { batchSize: 2 }, dredge);
      module.exports = (agenda) => agenda.define('dredge', async () => {});
      boss.send('dredge'); // -> dredge (inferred)
      jobs.every('1 day', 'dredge'); // -> default.define dredge (inferred)
      jobs.now('other'); // -> none`,
  }));
