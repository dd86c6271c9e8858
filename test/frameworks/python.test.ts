import { expect, onTestFinished, test } from 'vitest';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { expectWiring, wiringOf } from '../support/wiring';
import { openWorkspace } from '../support/workspace';

const gear = {
  'port/gear/__init__.py': '',
  'port/gear/tools.py': `
class Winch:
    def turn(self): ...
class Crank:
    def turn(self): ...
def oil(): ...
`,
};

test('a fixture is found by scope, and gives its type', () =>
  expectWiring({
    ...gear,
    'port/tests/conftest.py': `
import pytest
from gear.tools import Crank, Winch
from tests.shared import *
pytest_plugins = ["tests.plugin"]

@pytest.fixture
def tool():
    yield Winch()

@pytest.fixture(name="spare")
async def make_spare():
    return Crank()
`,
    'port/tests/shared.py': 'import pytest\n@pytest.fixture\ndef rope(): ...',
    'port/tests/plugin.py': 'import pytest\n@pytest.fixture\ndef chain(): ...',
    'port/tests/aside/conftest.py': 'import pytest\n@pytest.fixture\ndef hook(): ...',
    'port/tests/deck/test_deck.py': `
import pytest
from gear.tools import Crank

@pytest.mark.usefixtures("rope", "hook")  # ~> rope()
def test_one(tool, spare, chain, make_spare, request):  # ~> tool(), make_spare(), chain()
    tool.turn()  # ~> Winch.turn()
    spare.turn()  # ~> Crank.turn()
    request.getfixturevalue("tool").turn()  # ~> tool(), Winch.turn()

@pytest.mark.parametrize("tool, size", [(1, 2)])
def test_two(tool, size): ...  # ~> none

@pytest.mark.parametrize("size, tool", [(1, Crank()), pytest.param(2, Crank(), id="large")])
def test_column(tool, size):
    tool.turn()  # ~> Crank.turn()

@pytest.mark.parametrize("size, tool", [(*sizes, Crank())])
def test_shifted_column(tool, size):
    tool.turn()  # ~> none

def helper(tool): ...  # ~> none

class TestDeck:
    @pytest.fixture
    def tool(self, tool):  # ~> tool()
        return Crank()
    def test_three(self, tool):  # ~> TestDeck.tool()
        tool.turn()  # ~> Crank.turn()
`,
  }));

test('patches and other strings name symbols', () =>
  expectWiring({
    ...gear,
    'port/gear/deck.py': 'import os\nfrom .tools import oil',
    'port/tests/test_patches.py': `
import importlib, logging
from unittest import mock
from gear import tools

@mock.patch("gear.deck.oil")  # ~> oil
def test_one(oil, monkeypatch, client):
    mock.patch("gear.tools.Winch.turn")  # ~> Winch, Winch.turn
    mock.patch.object(tools.Crank, "turn")  # ~> Crank.turn
    monkeypatch.setattr(tools, "oil", None)  # ~> oil
    monkeypatch.setattr("gear.tools.Crank", None)  # ~> Crank
    importlib.import_module("gear.tools")  # ~> tools.py
    handlers = ["gear.tools:Winch"]  # ~> Winch
    mock.patch("gear.deck.os.getcwd")  # ~> none
    logging.getLogger("gear.tools.oil")  # ~> none
    client.get("gear.tools")  # ~> none
`,
  }));

test('queueing a task calls it', () =>
  expectWiring({
    ...gear,
    'port/gear/jobs.py': `
import dramatiq, invoke
from celery import Celery
from rq import Queue
from .tools import oil
app = Celery()

@app.task(name="deck.scrub")
def scrub(): ...
@app.task
def rinse(): ...
@dramatiq.actor
def ring(): ...
@invoke.task
def build(): ...

def work(queue: Queue):
    scrub.delay()  # ~> scrub()
    rinse.s().apply_async()  # ~> rinse()
    app.send_task("deck.scrub")  # ~> scrub()
    app.send_task("gear.jobs.rinse")  # ~> rinse()
    ring.send()  # ~> ring()
    queue.enqueue_in(5, oil)  # ~> oil()
    queue.enqueue("gear.tools.oil")  # ~> oil()
    build.delay()  # ~> none

app.conf.beat_schedule = {"daily": {"task": "deck.scrub", "schedule": 60}}  # ~> scrub()
`,
  }));

test('a dependency is called and gives its type, and an endpoint names its view', () =>
  expectWiring({
    ...gear,
    'port/gear/api.py': `
from typing import Annotated
from fastapi import BackgroundTasks, Depends
from .tools import Crank, Winch, oil

async def winch():
    yield Winch()
Ready = Annotated[Winch, Depends(winch)]

def lift(tasks: BackgroundTasks, tool=Depends(winch)):  # ~> winch()
    tool.turn()  # ~> Winch.turn()
    tasks.add_task(oil)  # ~> oil()
def lower(tool: Ready, other: Crank = Depends()): ...  # ~> winch(), Crank()
`,
    'port/gear/pages.py': `
from blinker import signal
from flask import Blueprint, url_for
pages = Blueprint("deck", __name__)
opened = signal("opened")

@opened.connect
def greet(sender): ...

@pages.route("/")
def show():
    opened.send()  # ~> greet()
    url_for("deck.show")  # ~> show
    url_for("hold.show")  # ~> none
`,
  }));

test('statements and relationships give rows of mapped classes', () =>
  expectWiring({
    'port/store.py': `
from sqlalchemy import Column, ForeignKey, select, update
from sqlalchemy.orm import Session, declarative_base, relationship
Base = declarative_base()

class Hold(Base):
    __tablename__ = "holds"
    crates = relationship("Crate", back_populates="hold")  # ~> Crate, Crate.hold
    def seal(self): ...

class Crate(Base):
    __tablename__ = "crates"
    hold_id = Column(ForeignKey("holds.id"))
    hold = relationship(Hold)
    def seal(self): ...

class Label(Base):
    crate_id = Column(ForeignKey("crates.id"))
    crate = relationship(Crate, backref="labels")
    def seal(self): ...

async def work(db: Session, session, cache: dict):
    db.query(Crate).filter_by(hold_id=1).first().hold.seal()  # ~> Crate.hold_id, Crate.hold, Hold.seal()
    session.get(Hold, 1).crates[0].seal()  # ~> Hold.crates, Crate.seal()
    result = await session.execute(select(Crate).where())
    result.scalars().one().labels[0].seal()  # ~> Label.crate, Label.seal()
    result.first().seal()  # ~> none
    for hold in db.scalars(select(Hold)):
        hold.seal()  # ~> Hold.seal()
    update(Crate).values(hold_id=2)  # ~> Crate.hold_id=
    cache.get(Hold, 1).seal()  # ~> none
`,
  }));

test('an untyped parameter takes the type that all its callers pass', () =>
  expectEdges({
    ...gear,
    'port/gear/use.py': `
def agreed(tool, spare=None):
    tool.turn()  # -> Winch.turn (inferred)
    passed_on(spare)
def passed_on(tool):
    tool.turn()  # -> Crank.turn (inferred)
    passed_on(tool)
def disputed(tool):
    tool.turn()  # -> ?turn
def escaping(tool):
    tool.turn()  # -> ?turn
def spread(tool):
    tool.turn()  # -> ?turn
def renamed(tool):
    tool.turn()  # -> ?turn
@route
def decorated(tool):
    tool.turn()  # -> ?turn
class Deck:
    def __init__(self, tool):
        self.tool = tool
    def work(self, other):
        self.tool.turn()  # -> Winch.turn (inferred)
        other.turn()  # -> ?turn
class Hold:
    def __init__(self, tool):
        tool.turn()  # -> ?turn
class Bilge(Hold): ...
`,
    'port/gear/main.py': `
from .tools import Crank, Winch
from .use import *
from .use import renamed as other_name
class Capstan(Winch): ...
def main(anything):
    agreed(Winch()), agreed(spare=Crank(), tool=Winch())
    disputed(Winch()), disputed(Capstan())
    escaping(Winch()), map(escaping, [])
    spread(Winch()), spread(*anything)
    renamed(Winch()), other_name(Crank())
    decorated(Winch())
    Deck(Winch()).work(Winch()), anything.work(Crank())
    Hold(Winch()), Bilge(Crank())
`,
  }));

test('callers and fixtures in other files are followed through their edits', async () => {
  const workspace = await openWorkspace({
    ...gear,
    'port/gear/use.py': 'def work(tool):\n    tool.turn()',
    'port/tests/test_use.py': 'def test_use(tool):\n    tool.turn()',
  });
  onTestFinished(() => workspace.close());
  const head = 'import pytest\nfrom gear.tools import *\nfrom gear.use import work\n';
  const steps: [key: string, text: string, passed: string | undefined, provided: string[]][] = [
    ['port/a.py', 'def a():\n    tool = Winch()\n    work(tool)', 'Winch.turn', []],
    ['port/a.py', 'def a():\n    tool = Crank()\n    work(tool)', 'Crank.turn', []],
    ['port/b.py', 'work(Winch())', undefined, []],
    ['port/b.py', 'work(Crank())', 'Crank.turn', []],
    ['port/b.py', 'from gear.use import work as toil\ntoil(Winch())', undefined, []],
    ['port/b.py', 'def b():\n    use.work = 1', 'Crank.turn', []],
    ['port/b.py', 'def b():\n    work(Winch())', undefined, []],
    ['port/b.py', '', 'Crank.turn', []],
    ['port/conftest.py', '@pytest.fixture\ndef tool(): return Winch()', 'Crank.turn', ['Winch.turn()']],
    ['port/conftest.py', '@pytest.fixture\ndef tool(): return Crank()', 'Crank.turn', ['Crank.turn()']],
  ];
  for (const [key, text, passed, provided] of steps) {
    await workspace.write({ [key]: head + text });
    const { graph } = workspace.engine;
    const edge = graph.edgesIn(graph.file('port/gear/use.py')!).find(({ to }) => to >= 0);
    expect(edge && graph.qualifiedName(edge.to)).toBe(passed);
    expect(wiringOf(workspace, 'port/tests/test_use.py', 2)).toEqual(provided);
    expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  }
});

test('a call of a local runs the function or class that it holds', () =>
  expectEdges({
    ...gear,
    'port/gear/use.py': `
from .tools import Winch, oil
def maker():
    def made(): ...
    return made
def run(step, kind, other):
    step()  # -> oil (inferred)
    kind()  # -> Winch (inferred)
    other()  # -> none
    held = maker()
    held()  # -> maker.made (inferred)
run(oil, Winch, print)
`,
  }));

test('the callers of a function include the places that it is handed on to', async () => {
  const workspace = await openWorkspace({
    'port/bell.py': `class Clapper: ...
class Bell:
    kind = Clapper
    def on_ring(self, listener):
        self.ringing.setdefault(None, []).append(listener)
        return listener
    def on_crack(self, listener):
        self.cracking = listener
    def ring(self):
        for listener in self.ringing[None]:
            checked(listener)()
    def crack(self):
        checked(self.cracking)()
        self.kind()
def checked(listener):
    return listener
bell = Bell()
@bell.on_ring
def wake(): ...
def mend(): ...
bell.on_crack(mend)`,
  });
  onTestFinished(() => workspace.close());
  const callersOf = async (symbol: string) => {
    const { data }: any = await runTool(workspace.engine, 'get_callers', { symbol });
    return data.callers.map(({ line, confidence }) => `${line} ${confidence}`);
  };
  expect(await callersOf('wake')).toEqual(['11 possible']);
  expect(await callersOf('mend')).toEqual(['13 possible']);
  expect(await callersOf('Clapper')).toEqual(['14 inferred']);
});
