import { expect, onTestFinished, test } from 'vitest';
import { exportRecords } from '../../server/src/tools/graph/export';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { openWorkspace } from '../support/workspace';

async function open(files) {
  const workspace = await openWorkspace(files);
  onTestFinished(() => workspace.close());
  const wired = () =>
    [...exportRecords(workspace.engine)]
      .filter((record: any) => record.via)
      .map(
        ({ site, to, via, confidence }: any) => `${site.path}:${site.line} ${to.split('#')[1]} ${via} ${confidence}`,
      );
  return { workspace, wired };
}

test("a signal reaches its receivers, not a namesake's, and follows their edits", async () => {
  const { workspace, wired } = await open({
    'pier/signals.py': 'from django.dispatch import Signal\nmoored = Signal()',
    'pier/other.py':
      'from django.dispatch import Signal, receiver\nmoored = Signal()\n@receiver(moored)\ndef stray(sender): pass',
    'pier/log.py':
      'from django.dispatch import receiver\nfrom signals import moored\n@receiver([moored])\ndef note(sender): pass',
    'pier/dock.py': 'import signals\ndef tie():\n    signals.moored.send(None)',
  });
  expect(wired()).toEqual(['dock.py:3 note django inferred']);
  const { text } = await runTool(workspace.engine, 'get_callers', { symbol: 'note' });
  expect(text).toContain('pier/dock.py:3 tie [django]');
  expect((await runTool(workspace.engine, 'get_symbol_source', { path: 'log.py' })).text).not.toContain(
    'signal moored',
  );

  await workspace.write({
    'pier/bell.py': 'from signals import moored\ndef ring(sender): pass\nmoored.connect(ring)',
    'pier/log.py': 'def note(sender): pass',
  });
  expect(wired()).toEqual(['dock.py:3 ring django inferred']);
  expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
});

test('an event reaches the listeners of its class and of its bases', async () => {
  const { wired } = await open({
    'pier/Tide.java': 'class Tide {}\nclass Ebb extends Tide {}\nclass Flood extends Tide {}',
    'pier/Watch.java': `class Watch {
      @EventListener void any(Tide tide) {}
      @EventListener void low(Ebb ebb) {}
      @EventListener void high(Flood flood) {}
      void unmarked(Ebb ebb) {}
      void turn(ApplicationEventPublisher events) { events.publishEvent(new Ebb()); }
    }`,
  });
  expect(wired()).toEqual(['Watch.java:6 Watch.low spring inferred', 'Watch.java:6 Watch.any spring inferred']);
});

test("a method of the workspace's own publishes an event only as a wrapper", async () => {
  const { wired } = await open({
    'pier/Relay.java': `class Relay {
      ApplicationEventPublisher events;
      void publishEvent(Object event) { events.publishEvent(event); }
    }`,
    'pier/Diary.java': 'class Diary { void publishEvent(Object event) {} }',
    'pier/Watch.java': `class Ebb {}
    class Watch {
      @EventListener void low(Ebb ebb) {}
      void turn(Relay relay) { relay.publishEvent(new Ebb()); }
      void note(Diary diary) { diary.publishEvent(new Ebb()); }
    }`,
  });
  expect(wired()).toEqual(['Watch.java:4 Watch.low spring inferred']);
});
