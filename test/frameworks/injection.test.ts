import { expect, onTestFinished, test } from 'vitest';
import { exportRecords } from '../../server/src/tools/graph/export';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const parts = `
  export interface Pump { run(): void }
  export class Hand { run() {} }
  export class Steam { run() {} }
  export class Spare { run() {} }
  export abstract class Base { abstract run(): void }
  export const Parts = { Pump: Symbol('Pump'), Alias: Symbol.for('Alias'), All: Symbol(), Made: Symbol(), Named: Symbol(), Swapped: Symbol(), Local: Symbol() };
  export const Others = { Pump: Symbol('Pump') };
  export const PUMP = 'pump';`;
const imports = "import { Pump, Hand, Steam, Spare, Base, Parts, Others, PUMP } from './parts';";

test('Inversify', () =>
  expectEdges({
    'pier/parts.ts': parts,
    'pier/module.ts': `${imports}
      import { Container } from 'inversify';
      export const container = new Container();
      container.bind<Pump>(Parts.Pump).to(Hand).inSingletonScope();
      container.bind(Others.Pump).to(Spare);
      container.bind(Steam).toSelf();
      container.bind(Parts.Local).to(Hand);
      container.bind(Parts.Alias).toService(Steam);
      container.bind(Parts.All).to(Hand);
      container.bind(Parts.All).toConstantValue(new Steam());
      container.bind(Parts.Made).toDynamicValue(() => new Steam());
      container.bind(Parts.Named).to(Hand).inSingletonScope().whenTargetNamed('hand');
      container.bind(Parts.Named).to(Steam).whenTargetNamed('steam');
      container.bind(Parts.Swapped).to(Hand);
      container.rebind(Parts.Swapped).to(Steam);`,
    'pier/harbour/module.ts': `${imports.replace('./', '../')}
      import { container } from '../module';
      container.bind(Parts.Local).to(Spare);
      container.get(Parts.Local).run(); // -> Spare.run (inferred)`,
    'pier/module.test.ts': `${imports}\ncontainer.rebind(Parts.Pump).to(Spare);`,
    'pier/bilge.ts': `${imports}
      import { inject, injectable, multiInject, named } from 'inversify';
      @injectable()
      class Bilge {
        @inject(Parts.Alias) alias: Pump; // => references Parts.Alias, references Parts, references Pump, references Steam (inferred)
        @inject(Parts.Made) made: any;
        @inject(Parts.Named) @named('steam') named: Pump;
        @inject(Parts.Swapped) swapped: Pump;
        @multiInject(Parts.All) all: Pump[];
        kept: Pump;
        constructor(@inject(Parts.Pump) private pump: Pump, @inject(Parts.Pump) kept: Pump) { this.kept = kept; }
        drain(other: Pump) {
          this.pump.run(); // -> ?run, Pump.run, Hand.run (inferred)
          this.kept.run(); // -> ?run, Pump.run, Hand.run (inferred)
          this.alias.run(); // -> ?run, Pump.run, Steam.run (inferred)
          this.made.run(); // -> Steam.run (inferred)
          this.named.run(); // -> ?run, Pump.run, Steam.run (inferred)
          this.swapped.run(); // -> ?run, Pump.run, Steam.run (inferred)
          for (const one of this.all) one.run(); // -> Pump.run, Hand.run (inferred), Steam.run (inferred)
          this.all.forEach((one) => one.run()); // -> Pump.run, Hand.run (inferred), Steam.run (inferred)
          other.run(); // -> Pump.run
        }
      }`,
    'pier/main.ts': `${imports}
      import { container } from './module';
      container.get(Steam).run(); // -> Steam.run (inferred)
      container.get(Parts.Pump).run(); // -> Hand.run (inferred)
      const pump = container.get<Pump>(Parts.Pump);
      pump.run(); // -> ?run, Pump.run (inferred), Hand.run (inferred)`,
  }));

const nest = (bound) => ({
  'pier/parts.ts': parts,
  'pier/module.ts': `${imports}
    export const providers = [
      { provide: PUMP, useClass: ${bound} },
      { provide: 'alias', useExisting: PUMP },
      { provide: 'made', useFactory: async () => new Steam() },
      { provide: 'plain', useValue: new Spare() },
      { provide: Base, useClass: Steam },
    ];`,
  'pier/bilge.ts': `${imports}
    import { forwardRef, Inject, Injectable } from '@nestjs/common';
    import { ModuleRef } from '@nestjs/core';
    @Injectable()
    class Bilge {
      constructor(
        @Inject(PUMP) private pump: Pump,
        @Inject('alias') private alias: Pump,
        @Inject('made') private made,
        @Inject('plain') private plain: Pump,
        @Inject(forwardRef(() => Base)) private late: Pump,
        private base: Base,
        private modules: ModuleRef,
      ) {}
      drain() {
        this.pump.run(); // -> ?run, Pump.run, Hand.run (inferred)
        this.alias.run(); // -> ?run, Pump.run, Hand.run (inferred)
        this.made.run(); // -> Steam.run (inferred)
        this.plain.run(); // -> ?run, Pump.run, Spare.run (inferred)
        this.late.run(); // -> ?run, Pump.run, Steam.run (inferred)
        this.base.run(); // -> ?run, Base.run, Steam.run (inferred)
        this.modules.get(Hand).run(); // -> Hand.run (inferred)
      }
    }`,
  'other/module.ts': "class Stray { run() {} }\nexport const provider = { provide: 'alias', useClass: Stray };",
});

test('NestJS, Angular and tsyringe', () =>
  expectEdges({
    ...nest('Hand'),
    'pier/view.ts': `${imports}
      import { inject } from '@angular/core';
      class View {
        base = inject(Base);
        show() { this.base.run(); } // -> ?run, Base.run (inferred), Steam.run (inferred)
      }`,
    'pier/syringe.ts': `${imports}
      import { container, inject, injectable } from 'tsyringe';
      container.register('a', { useClass: Hand });
      container.registerSingleton<Pump>('b', Steam);
      @injectable()
      class Deck {
        constructor(@inject('a') private a: Pump) {}
        wash() {
          this.a.run(); // -> ?run, Pump.run, Hand.run (inferred)
          container.resolve('b').run(); // -> Steam.run (inferred)
        }
      }`,
    'pier/commands.ts': `
      import { CommandBus, CommandHandler, EventBus, EventsHandler } from '@nestjs/cqrs';
      class Moor {}
      class Moored {}
      @CommandHandler(Moor) class Mooring { execute() {} }
      @EventsHandler(Moored) class Log { handle() {} }
      function arrive(commandBus: CommandBus, eventBus: EventBus, shell: Shell) {
        commandBus.execute(new Moor()); // -> Moor, Mooring.execute (inferred)
        eventBus.publish(new Moored()); // -> Moored, Log.handle (inferred)
        shell.execute(new Moor()); // -> Moor
      }`,
  }));

test('an injection follows an edit of its binding', async () => {
  const workspace = await openWorkspace(nest('Hand'));
  onTestFinished(() => workspace.close());
  const before = graphLines(workspace.engine);
  await workspace.write({ 'pier/module.ts': nest('Spare')['pier/module.ts'] });
  expect(graphLines(workspace.engine)).not.toEqual(before);
  expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
});

test('a call is not dispatched to the implementations that are not bound', async () => {
  const workspace = await openWorkspace({
    'pier/bilge.ts': `import { Container, inject } from 'inversify';
      interface Pump { run(): void }
      class Hand implements Pump { run() {} }
      class Steam implements Pump { run() {} }
      new Container().bind('pump').to(Hand);
      class Bilge {
        @inject('pump') pump: Pump;
        drain() { this.pump.run(); }
        test(any: Pump) { any.run(); }
      }`,
  });
  onTestFinished(() => workspace.close());
  const calledFrom = (name: string) =>
    [...exportRecords(workspace.engine)]
      .filter((edge: any) => edge.kind === 'calls' && edge.from.endsWith(name) && edge.confidence !== 'possible')
      .map((edge: any) => edge.to.split('#')[1])
      .sort();
  expect(calledFrom('Bilge.drain')).toEqual(['Hand.run', 'Pump.run']);
  expect(
    [...exportRecords(workspace.engine)].find(
      (edge: any) => edge.from?.endsWith('drain') && edge.to.endsWith('Hand.run'),
    ),
  ).toMatchObject({ via: 'dispatch', framework: 'inversify' });
  expect(calledFrom('Bilge.test')).toEqual(['Hand.run', 'Pump.run', 'Steam.run']);
});
